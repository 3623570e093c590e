package key

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine"
)

// nullField stands for a cell with no value. [Pack] never gives these bytes.
const nullField = "\x02\x05"

// A Flattener packs records that are never sorted or stored, once the columns of the output are known. Each
// column is then a field of its own, which is far quicker to pack and to unpack than the list of input.*.
type Flattener struct {
	fields  Packed
	marked  []column.Text // for each column, its cells with their nulls marked
	records Ranked
}

// Flatten returns a record for each of the rows. The records are valid until the next call.
func (f *Flattener) Flatten(rows column.Selection, classes []engine.Class, columns []column.Column) *Ranked {
	f.fields.Reset()
	f.marked = slices.Grow(f.marked[:0], len(columns)+2)[:len(columns)+2]
	for i, c := range columns {
		if cells := c.Text(rows); cells.HasNulls(rows) {
			f.fields.AddPacked(markNulls(&f.marked[i], cells, rows))
		} else {
			f.fields.Add(c)
		}
	}
	for i := len(columns); i < 2; i++ { // A single column would not be copied, and the records must lie in order.
		f.fields.AddPacked(&f.marked[i])
	}
	r, fields := &f.records, f.fields.Text(rows).Cells(rows)
	r.Keep(nil)
	for _, row := range rows {
		r.Classes, r.Fields.Spans = append(r.Classes, classes[row]), append(r.Fields.Spans, fields.Spans[row])
	}
	r.Places, r.Fields.Data = slices.Grow(r.Places, len(rows))[:len(rows)], fields.Data
	return r
}

func markNulls(marked, cells *column.Text, rows column.Selection) *column.Text {
	marked.Reset()
	return marked.Fill(rows, func(dst []byte, row int) []byte {
		if cell := cells.At(row); cell != nil {
			return Pack(dst, cell)
		}
		return append(dst, nullField...)
	})
}
