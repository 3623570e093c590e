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

func splitByCuts(text []byte, _ []int32, columns []Text) {
	for i := range columns {
		columns[i].SetChunk(text)
	}
	for row := range bytes.SplitSeq(text[:len(text)-1], []byte{0}) {
		for i := range columns {
			var cell []byte
			cell, row, _ = bytes.Cut(row, []byte{1})
			columns[i].Append(cell)
		}
	}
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

func endsOf(text []byte) (ends []int32) {
	for at, char := range text {
		if char == 0 {
			ends = append(ends, int32(at))
		}
	}
	return ends
}

func TestJoinAndSplitAgreeWithDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		width, count := 1+random.IntN(4), 1+random.IntN(20)
		columns := randomColumns(random, width, count, 1+random.IntN(70))
		rows := Selection{}.All(count).Keep(func(row int) bool { return row == 0 || random.IntN(4) > 0 })
		text := joinByCells(nil, columns, rows, 1, 0)
		if got := AppendJoined(make([]byte, 0, random.IntN(100)), columns, rows, 1, 0); !bytes.Equal(got, text) {
			t.Fatalf("joined %q, want %q", got, text)
		}
		if got := joinByCells(nil, []*Text{new(Text).Join(columns, rows, 1)}, rows, 0, 0); !bytes.Equal(got, text) {
			t.Fatalf("the joined column is %q, want %q", got, text)
		}
		wanted := 1 + random.IntN(width)
		got, want := make([]Text, wanted), make([]Text, wanted)
		Split(text, endsOf(text), got)
		splitByCuts(text, nil, want)
		for i := range got {
			for row := range rows {
				if !bytes.Equal(got[i].At(row), want[i].At(row)) {
					t.Fatalf("cell %d of row %d of %q is %q", i, row, text, got[i].At(row))
				}
			}
		}
	}
}

func TestRangesOfATableKeepTheirCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		count := 1 + random.IntN(20)
		cells, rows := randomColumns(random, 1, count, 1+random.IntN(6))[0], Selection{}.All(count)
		var whole, copied Table
		whole.AppendBatch(&Batch{Rows: rows, Columns: []Column{cells}})
		for rest := rows; len(rest) > 0; {
			some := 1 + random.IntN(len(rest))
			copied.AppendTable(&whole, rest[:some])
			rest = rest[some:]
		}
		for _, row := range rows {
			if got, want := copied.Columns[0].At(row), cells.At(row); !bytes.Equal(got, want) || (got == nil) != (want == nil) {
				t.Fatalf("row %d is %q, want %q", row, got, want)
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

func BenchmarkSplit(b *testing.B) {
	columns, rows := benchmarkColumns()
	text := AppendJoined(make([]byte, 0, 64*len(rows)), columns, rows, 1, 0)
	ends, cells := endsOf(text), make([]Text, len(columns))
	for name, split := range map[string]func([]byte, []int32, []Text){"words": Split, "plain": splitByCuts} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				split(text, ends, cells)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(rows)), "ns/row")
		})
	}
}
