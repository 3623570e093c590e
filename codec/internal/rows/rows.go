// Package rows writes ranked records in the text formats.
package rows

import (
	"bytes"
	"io"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/engine"
)

// Output is what a format needs to know of the ranking it writes.
type Output struct {
	Layout       *record.Layout
	Columns      []record.Column
	FormulaGuard bool
}

// AppendFunc encodes records. It may keep scratch space, so each worker needs
// its own.
type AppendFunc func(dst []byte, records []record.Record) []byte

// Numeric reports whether a column holds numbers of ours.
func Numeric(column record.Column) bool {
	return column.Kind == record.Place || column.Kind == record.Class || column.Kind == record.Block
}

// cells unpacks records into the values of the output's columns.
type cells struct {
	Output
	values [][]byte
	fields [][]byte // the name, then the carried fields
	field  []int    // by column: its index in fields, or -1

	// Sorted rows mostly repeat these, so their text is kept.
	class engine.Class
	place int64
}

func newCells(out Output) *cells {
	c := &cells{
		Output: out,
		values: make([][]byte, len(out.Columns)),
		fields: make([][]byte, 1+len(out.Layout.Carried)),
		place:  -1,
	}
	fields := append([]record.Field{{Kind: record.Name}}, out.Layout.Carried...)
	for _, column := range out.Columns {
		c.field = append(c.field, slices.Index(fields, column.Field))
	}
	return c
}

// of returns a record's values, which are valid until the next call.
func (c *cells) of(r *record.Record) [][]byte {
	rest, last := r.Fields, len(c.fields)-1
	for i := range last {
		end := bytes.IndexByte(rest, record.Separator)
		c.fields[i], rest = rest[:end], rest[end+1:]
	}
	c.fields[last] = rest

	for i := range c.Columns {
		switch column := &c.Columns[i]; {
		case c.field[i] >= 0 && column.Kind == record.Input:
			c.values[i] = record.Unpack(c.fields[c.field[i]])
		case c.field[i] >= 0:
			c.values[i] = c.fields[c.field[i]]
		case column.Kind == record.Place:
			if r.Place != c.place {
				c.values[i] = strconv.AppendInt(c.values[i][:0], r.Place, 10)
			}
		case column.Kind == record.Block:
			c.values[i] = r.Group[1:]
		case c.Layout.IsGroup(column.Field):
			c.values[i] = record.Unpack(r.Group)
		case r.Class != c.class:
			c.values[i] = c.Layout.AppendOfClass(c.values[i][:0], column.Kind, r.Class)
		}
	}
	c.class, c.place = r.Class, r.Place
	return c.values
}

// passThrough is the writer of formats whose rows need no further work.
type passThrough struct{ io.Writer }

func (passThrough) Close() error { return nil }

// NoHeader returns the writer of a format that is nothing but its rows.
func NoHeader(_ Output, w io.Writer) (io.WriteCloser, error) { return passThrough{w}, nil }
