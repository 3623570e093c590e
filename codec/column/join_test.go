package column

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
)

func joinByCells(dst []byte, columns []*Text, rows Selection, separator, end byte) []byte {
	for _, row := range rows {
		for _, cells := range columns {
			dst = append(append(dst, cells.At(row)...), separator)
		}
		dst[len(dst)-1] = end
	}
	return dst
}

// randomColumns has cells in a chunk, copied cells and nulls. A column may end before its last row.
func randomColumns(random *rand.Rand, width, rows, longest int) (columns []*Text) {
	chunk := make([]byte, 4*longest)
	for i := range chunk {
		chunk[i] = byte(2 + random.IntN(254))
	}
	for range width {
		cells := new(Text)
		if random.IntN(2) == 0 {
			cells.SetChunk(chunk)
		}
		for range rows - random.IntN(2) {
			length := random.IntN(longest)
			if start := random.IntN(len(chunk) - length + 1); random.IntN(10) > 0 {
				cells.Append(chunk[start : start+length])
			} else {
				cells.Append(nil)
			}
		}
		columns = append(columns, cells)
	}
	return columns
}

func TestJoinAndCutAgreeWithDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		width, count := 1+random.IntN(4), 1+random.IntN(20)
		columns := randomColumns(random, width, count, 1+random.IntN(70))
		rows := Selection{}.All(count).Keep(func(row int) bool { return row == 0 || random.IntN(4) > 0 })
		text := joinByCells(nil, columns, rows, 1, 0)
		memory := bytes.Repeat([]byte("."), 400)
		room := random.IntN(300)
		if got := AppendJoined(memory[:0:room], columns, rows, 1, 0); !bytes.Equal(got, text) || len(bytes.Trim(memory[room:], ".")) > 0 {
			t.Fatalf("with room for %d, joined %q and left %q; want %q", room, got, memory, text)
		}
		joined := new(Text).Join(columns, rows, 1)
		if got := joinByCells(nil, []*Text{joined}, rows, 0, 0); !bytes.Equal(got, text) {
			t.Fatalf("the joined column is %q, want %q", got, text)
		}
		all := joined.Cells(rows)
		rest := Cells{Data: all.Data[: len(all.Data) : len(all.Data)+random.IntN(20)]}
		for _, row := range rows {
			rest.Spans = append(rest.Spans, all.Spans[row])
		}
		for _, want := range append(columns, new(Text)) { // a cut beyond the last cell gives nothing
			got := Cells{rest.Data, rest.Cut(nil, 1)}
			for i, row := range rows {
				if !bytes.Equal(got.At(i), want.At(row)) {
					t.Fatalf("row %d of %q gives %q, want %q", i, text, got.At(i), want.At(row))
				}
			}
		}
	}
}

func benchmarkColumns() (columns []*Text, rows Selection) {
	random := rand.New(rand.NewPCG(1, 1))
	rows = rows.All(MaxRows)
	for range 3 {
		cells := new(Text)
		for range rows {
			cells.Append([]byte(strings.Repeat("n", 2+random.IntN(13))))
		}
		columns = append(columns, cells)
	}
	return columns, rows
}

func BenchmarkJoin(b *testing.B) {
	columns, rows := benchmarkColumns()
	for name, join := range map[string]func([]byte, []*Text, Selection, byte, byte) []byte{"moves": AppendJoined, "plain": joinByCells} {
		b.Run(name, func(b *testing.B) {
			var dst []byte
			for b.Loop() {
				dst = join(dst[:0], columns, rows, 1, 0)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(rows)), "ns/row")
		})
	}
}

// BenchmarkCut measures the plain loop if it is built with -tags purego.
func BenchmarkCut(b *testing.B) {
	columns, rows := benchmarkColumns()
	joined := new(Text).Join(columns, rows, 1).Cells(rows)
	rest, firsts := Cells{Data: joined.Data}, []Span(nil)
	for b.Loop() {
		rest.Spans = append(rest.Spans[:0], joined.Spans...)
		for range columns {
			firsts = rest.Cut(firsts, 1)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(rows)), "ns/row")
}
