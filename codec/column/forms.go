package column

import (
	"slices"
	"strconv"
	"time"

	"github.com/showdown/showdown/codec/value"
)

// A Kind says what Go values of type T stand for, and how to spell them. The spelling must be clean.
type Kind[T any] struct {
	Type  value.Type
	Spell func(dst []byte, v T) []byte
}

// The kinds that several formats share.
var (
	Integers = Kind[int64]{value.Number, func(dst []byte, n int64) []byte { return strconv.AppendInt(dst, n, 10) }}
	Bools    = Kind[bool]{value.Bool, strconv.AppendBool}
	// Times are spelled in the zone that each of them has.
	Times = Kind[time.Time]{value.Time, func(dst []byte, at time.Time) []byte { return at.AppendFormat(dst, time.RFC3339Nano) }}
)

// A Vector is a column of Go values.
type Vector[T any] struct {
	Kind[T]
	Values []T
	// Known is false for each row whose value is null.
	Known []bool

	text  Text
	known Selection
	runs  []int // These are the ends of the runs of one value, if all rows came in such runs.
}

// Append adds a value, which is null unless it is known.
func (v *Vector[T]) Append(next T, known bool) {
	v.Values, v.Known = append(v.Values, next), append(v.Known, known)
}

// Grow adds count rows, and returns them for the caller to fill.
func (v *Vector[T]) Grow(count int) (values []T, known []bool) {
	first := len(v.Values)
	v.Values, v.Known = slices.Grow(v.Values, count)[:first+count], slices.Grow(v.Known, count)[:first+count]
	return v.Values[first:], v.Known[first:]
}

// AppendRun adds count rows with one value, which is then spelled only once. A vector takes all of its rows in this way, or none.
func (v *Vector[T]) AppendRun(next T, known bool, count int) {
	for range count {
		v.Append(next, known)
	}
	v.runs = append(v.runs, len(v.Values))
}

// Text implements [Column].
func (v *Vector[T]) Text(rows Selection) *Text {
	if v.text.Type = v.Type; len(v.runs) > 0 {
		return v.spellRuns(rows)
	}
	v.known = append(v.known[:0], rows...).Keep(func(row int) bool { return v.Known[row] })
	return v.text.Fill(v.known, func(dst []byte, row int) []byte { return v.Spell(dst, v.Values[row]) })
}

func (v *Vector[T]) spellRuns(rows Selection) *Text {
	t, runs, shared := &v.text, v.runs, Null
	t.cover(rows)
	for _, row := range rows {
		for row >= runs[0] {
			runs, shared = runs[1:], Null
		}
		if t.spans[row] != Null || !v.Known[row] {
			continue
		}
		if shared == Null {
			shared = t.claim(v.Spell(t.own, v.Values[row]))
		}
		t.spans[row] = shared
	}
	return t
}

// Clean implements [Column].
func (v *Vector[T]) Clean() bool { return true }

// Reset implements [Column].
func (v *Vector[T]) Reset() {
	v.Values, v.Known, v.runs = v.Values[:0], v.Known[:0], v.runs[:0]
	v.text.Reset()
}

// Coded is a column whose cells are entries of a dictionary. The dictionary outlasts the batch, so
// what is learned of an entry serves many rows.
type Coded struct {
	Dictionary *Text
	Codes      []uint32

	text Text
}

// Text implements [Column].
func (c *Coded) Text(Selection) *Text {
	if c.text.Len() == 0 {
		entries, spans := c.Dictionary.Cells(nil), c.text.Spare(0, len(c.Codes))
		for row, code := range c.Codes {
			spans[row] = entries.Spans[code]
		}
		c.text.SetCells(Cells{entries.Data, spans})
		c.text.Type = c.Dictionary.Type
	}
	return &c.text
}

// Clean implements [Column].
func (c *Coded) Clean() bool { return c.Dictionary.Clean() }

// Reset implements [Column].
func (c *Coded) Reset() { c.text.SetChunk(nil) }

// Lists is a column whose cells are shown in one way, and whose items a filter tests in another.
type Lists struct {
	Column
	// Arrays has each cell as an array of JSON.
	Arrays Text
}

// Reset implements [Column].
func (l *Lists) Reset() {
	l.Column.Reset()
	l.Arrays.Reset()
}

// Computed is a column whose cells are worked out when they are first needed.
type Computed struct {
	Append func(dst []byte, row int) []byte
	// Ready, if not nil, may return a column that has the cells of these rows already.
	Ready func(rows Selection) *Text
	// IsClean is the promise that every cell will be clean.
	IsClean bool

	text Text
}

// Text implements [Column].
func (c *Computed) Text(rows Selection) *Text {
	if c.Ready != nil {
		if ready := c.Ready(rows); ready != nil {
			return ready
		}
	}
	return c.text.Fill(rows, c.Append)
}

// Clean implements [Column].
func (c *Computed) Clean() bool { return c.IsClean }

// Reset implements [Column].
func (c *Computed) Reset() { c.text.Reset() }
