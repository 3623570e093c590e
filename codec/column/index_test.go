package column

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// randomCells has no spare capacity, so that its last cells cannot be loaded by whole words.
func randomCells(random *rand.Rand, count int, pieces ...string) (c Cells) {
	for len(c.Spans) < count {
		start := len(c.Data)
		for range random.IntN(4) {
			c.Data = append(c.Data, pieces[random.IntN(len(pieces))]...)
		}
		s := SpanOf(start, len(c.Data))
		if random.IntN(20) == 0 {
			s = Null
		}
		c.Spans = append(c.Spans, slices.Repeat([]Span{s}, 1+random.IntN(6)/4*random.IntN(3))...)
	}
	c.Data = slices.Clip(c.Data)
	return c
}

var alikePieces = []string{"a", "b", "\x00", "\x01", "1234567", "12345678", strings.Repeat("z", 14), strings.Repeat("z", 31)}

func TestIndexNumbersAsAMapDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var index Index
	for range 50 {
		index.Reset()
		known := make(map[string]uint32)
		for range 10 {
			cells := randomCells(random, 1+random.IntN(300), alikePieces...)
			rows := Selection{}.All(len(cells.Spans)).Keep(func(int) bool { return random.IntN(5) > 0 })
			numbers, runs, run := index.AppendNumbers([]uint32{7}, cells, rows), cells.AppendRunNumbers(nil, rows), uint32(0)
			for i, row := range rows {
				cell := string(cells.At(row))
				if _, isKnown := known[cell]; !isKnown {
					known[cell] = uint32(len(known))
				}
				if i > 0 && cell != string(cells.At(rows[i-1])) {
					run++
				}
				if numbers[i+1] != known[cell] || string(index.At(int(known[cell]))) != cell || runs[i] != run {
					t.Fatalf("%q has the number %d and the run %d, want %d and %d", cell, numbers[i+1], runs[i], known[cell], run)
				}
			}
			if index.Len() != len(known) || numbers[0] != 7 {
				t.Fatalf("the index has %d cells, want %d", index.Len(), len(known))
			}
		}
	}
}

func TestLargeIndexKeepsItsNumbers(t *testing.T) {
	var index Index
	var text Text
	for number := range 30_000 {
		text.Append(fmt.Append(nil, strings.Repeat("x", number%20), number)[:min(number, number%20+len(fmt.Sprint(number)))])
	}
	rows := Selection{}.All(text.Len())
	for range 2 {
		for some := range slices.Chunk(rows, 1000) {
			for i, number := range index.AppendNumbers(nil, text.Cells(rows), some) {
				if int(number) != some[i] {
					t.Fatalf("%q has the number %d, want %d", text.At(some[i]), number, some[i])
				}
			}
		}
	}
}

func TestCopiesHaveTheirPrefix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range 200 {
		from, prefix := randomCells(random, 30, alikePieces...), strings.Repeat("p", size%40)
		from.Spans = slices.DeleteFunc(from.Spans, func(s Span) bool { return s == Null })
		copies := Cells{[]byte("old"), []Span{{0, 3}}}
		copies.AppendCopies([]byte(prefix), from)
		for row := range from.Spans {
			if got, want := string(copies.At(row+1)), prefix+string(from.At(row)); got != want || string(copies.At(0)) != "old" {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
}

func BenchmarkIndex(b *testing.B) {
	var text Text
	for row := range MaxRows {
		text.Append(fmt.Append(nil, "room_", row*7919%1000))
	}
	rows, numbers := Selection{}.All(MaxRows), make([]uint32, MaxRows)
	var index Index
	known := make(map[string]uint32)
	for name, number := range map[string]func(){
		"index": func() { index.AppendNumbers(numbers[:0], text.Cells(rows), rows) },
		"map": func() {
			for _, row := range rows {
				var isKnown bool
				if numbers[row], isKnown = known[string(text.At(row))]; !isKnown {
					known[string(text.At(row))] = uint32(len(known))
				}
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				number()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*MaxRows), "ns/row")
		})
	}
}
