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
	NoHeader     bool
}

// AppendFunc encodes records. It may keep scratch space, so each worker needs
// its own.
type AppendFunc func(dst []byte, records []record.Record) []byte

// Numeric reports whether a column holds numbers of ours.
func Numeric(column record.Column) bool {
	return column.Kind == record.Place || column.Kind == record.Class || column.Kind == record.Block
}

// isPlain reports whether a column's values never need quoting or escaping.
func isPlain(column record.Column) bool {
	return column.Kind != record.Name && column.Kind != record.Input && column.Kind != record.Description
}

// appendShort is append, for text that is mostly short. One fixed-width move
// has no branch on the length to mispredict.
func appendShort(dst, text []byte) []byte {
	const short = 16
	at := len(dst)
	if len(text) > short || cap(text) < short || cap(dst)-at < short {
		return append(dst, text...)
	}
	*(*[short]byte)(dst[at : at+short]) = *(*[short]byte)(text[:short])
	return dst[:at+len(text)]
}

// cells unpacks records into the values of the output's columns.
type cells struct {
	Output
	values [][]byte
	// columnOf is the column of each of a record's fields, or one past the last.
	columnOf []int
	// The columns that are made from something else than a field.
	place, group    int // or -1
	inputs, ofClass []int

	// Sorted rows mostly repeat these, so their text is kept.
	lastClass engine.Class
	lastPlace int64
}

func newCells(out Output) *cells {
	c := &cells{Output: out, values: make([][]byte, len(out.Columns)+1), place: -1, group: -1, lastPlace: -1}
	fields := append([]record.Field{{Kind: record.Name}}, out.Layout.Carried...)
	c.columnOf = slices.Repeat([]int{len(out.Columns)}, len(fields))
	for i, column := range out.Columns {
		c.values[i] = make([]byte, 0, 64)
		switch field := slices.Index(fields, column.Field); {
		case field >= 0:
			if c.columnOf[field] = i; column.Kind == record.Input {
				c.inputs = append(c.inputs, i)
			}
		case column.Kind == record.Place:
			c.place = i
		case out.Layout.IsGroup(column.Field):
			c.group = i
		default:
			c.ofClass = append(c.ofClass, i)
		}
	}
	return c
}

// of returns a record's values, which are valid until the next call.
func (c *cells) of(r *record.Record) [][]byte {
	values, rest, last := c.values, r.Fields, len(c.columnOf)-1
	for _, column := range c.columnOf[:last] {
		end := bytes.IndexByte(rest, record.Separator)
		values[column], rest = rest[:end], rest[end+1:]
	}
	values[c.columnOf[last]] = rest
	for _, column := range c.inputs {
		values[column] = record.Unpack(values[column])
	}
	if c.group >= 0 {
		if values[c.group] = record.Unpack(r.Group); c.Columns[c.group].Kind == record.Block {
			values[c.group] = r.Group[1:] // without its count of digits
		}
	}
	if c.place >= 0 && r.Place != c.lastPlace {
		c.lastPlace, values[c.place] = r.Place, strconv.AppendInt(values[c.place][:0], r.Place, 10)
	}
	if r.Class != c.lastClass {
		c.lastClass = r.Class
		for _, column := range c.ofClass {
			values[column] = c.Layout.AppendOfClass(values[column][:0], c.Columns[column].Kind, r.Class)
		}
	}
	return values[:len(c.Columns)]
}

// passThrough is the writer of formats whose rows need no further work.
type passThrough struct{ io.Writer }

func (passThrough) Close() error { return nil }

// NoHeader returns the writer of a format that is nothing but its rows.
func NoHeader(_ Output, w io.Writer) (io.WriteCloser, error) { return passThrough{w}, nil }
