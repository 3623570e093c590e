package csv

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
)

// cellByCell is encoder without its shortcut for plain columns.
func (d delimiter) cellByCell(out format.Output) format.AppendFunc {
	return func(dst []byte, batch *column.Batch) []byte {
		columns := batch.AppendTexts(nil)
		for _, row := range batch.Rows {
			for _, cells := range columns {
				dst = append(d.appendCell(dst, cells.At(row), []byte(dividers), out.FormulaGuard, len(out.Columns) == 1), byte(d))
			}
			dst[len(dst)-1] = '\n'
		}
		return dst
	}
}

// randomColumn has cells of up to four pieces, and some nulls. It keeps them in a chunk, as copies, or in a dictionary.
func randomColumn(random *rand.Rand, rows int, pieces []string) column.Column {
	cells, chunk, form := new(column.Text), make([]byte, 16*rows), random.IntN(4)
	if form == 0 {
		cells.SetChunk(chunk)
	}
	for row := range rows {
		cell := chunk[16*row:][:0]
		for range random.IntN(5) {
			cell = append(cell, pieces[random.IntN(len(pieces))]...)
		}
		if random.IntN(10) == 0 {
			cell = nil
		}
		cells.Append(cell)
	}
	if form != 1 {
		return cells
	}
	coded := &column.Coded{Dictionary: cells}
	for range rows {
		coded.Codes = append(coded.Codes, random.Uint32N(uint32(rows)))
	}
	return coded
}

func TestPlainColumnsAgreeWithDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	oddities := []string{"", "é", "¬", "¢", " ", "-", "+", "=", "@", ",", ";", "\"", "\t", "\r", "\n"}
	shortcuts := map[bool]int{}
	for range 1000 {
		out := format.Output{Columns: make([]column.Heading, 1+random.IntN(4)), FormulaGuard: random.IntN(2) == 0}
		d := delimiter(",\t"[random.IntN(2)])
		encode := d.encoder(out)
		for _, rows := range []int{1, 3, 40} { // what holds for one batch may not hold for the next
			batch := &column.Batch{Rows: column.Selection{}.All(rows).Keep(func(int) bool { return random.IntN(5) > 0 })}
			for range out.Columns {
				cells := randomColumn(random, rows, []string{"a", "7", oddities[random.IntN(len(oddities))], oddities[random.IntN(len(oddities))]})
				batch.Columns = append(batch.Columns, cells)
				all := cells.Text(batch.Rows).Cells(batch.Rows)
				shortcuts[appendDividers(nil, all.Data) == nil && !hasFormula(all, batch.Rows)]++
			}
			if got, want := encode(nil, batch), d.cellByCell(out)(nil, batch); string(got) != string(want) {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
	if shortcuts[true] < 1000 || shortcuts[false] < 1000 {
		t.Errorf("%d columns were plain, and %d were not", shortcuts[true], shortcuts[false])
	}
}

func BenchmarkEncode(b *testing.B) {
	random, out := rand.New(rand.NewPCG(1, 1)), format.Output{Columns: make([]column.Heading, 3), FormulaGuard: true}
	batch := &column.Batch{Rows: column.Selection{}.All(column.MaxRows)}
	for range out.Columns {
		cells := new(column.Text)
		for range batch.Rows {
			cells.Append([]byte(strings.Repeat("n", 4+random.IntN(7))))
		}
		batch.Columns = append(batch.Columns, cells)
	}
	for name, encode := range map[string]format.AppendFunc{"shortcut": delimiter(',').encoder(out), "cell-by-cell": delimiter(',').cellByCell(out)} {
		b.Run(name, func(b *testing.B) {
			var dst []byte
			for b.Loop() {
				dst = encode(dst[:0], batch)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(batch.Rows)), "ns/row")
		})
	}
}
