// Package lockstep reads many records of text that have one layout, a column at a time: first the first
// cell of every record, then the second, and so on.
//
// Within one record, each cell can be found only after the cell before it, and the processor would wait for
// each. The cells of one column do not depend on each other, so it works on several at once.
//
// A text must end with a line feed, and have [Slack] bytes of spare capacity.
//
// Read lockstep.go, form.go, escapes.go and lines.go, and then the AVX2 versions in vectors_amd64.go and vectors_amd64.s.
package lockstep

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
)

const (
	// Slack is the capacity that a text needs beyond its end.
	Slack = 2 * vectorSize
	// WindowSize is how many bytes of records to read together. They then stay in the fastest cache.
	WindowSize = 16 << 10

	vectorSize = 32
	// maxCells bounds the memory of a window. Each cell takes a byte of text, so only a window of mostly blank or short records gets near it.
	maxCells = 8 * WindowSize
)

// A Window is some records of a text, which are numbered as rows. The zero value is ready for [Window.Reset].
type Window struct {
	Text []byte
	// Records is where each record lies, and At how far it has been read.
	Records []column.Span
	At      []int32
	// Unescaped has the cells that had escapes. Their spans count as if it followed the text.
	Unescaped []byte

	rows    column.Selection
	cells   [][]column.Span
	columns int // the most that were reserved for these records
}

// Reset empties the window, for records of a text.
func (w *Window) Reset(text []byte) {
	w.Text, w.Records, w.At, w.Unescaped, w.columns = text, w.Records[:0], w.At[:0], w.Unescaped[:0], 0
}

// Add adds a record.
func (w *Window) Add(record column.Span) {
	w.Records, w.At = append(w.Records, record), append(w.At, record.Start)
}

// Extend adds some records for the caller to fill in, and returns the row of the first.
func (w *Window) Extend(count int) (first int) {
	first = len(w.Records)
	w.Records, w.At = slices.Grow(w.Records, count)[:first+count], slices.Grow(w.At, count)[:first+count]
	return first
}

// Covered returns the text from the first record to the last. There must be a record.
func (w *Window) Covered() []byte { return w.Text[w.Records[0].Start:w.Records[len(w.Records)-1].End] }

// AllRows returns a selection that is valid until the next call.
func (w *Window) AllRows() column.Selection {
	w.rows = w.rows.All(len(w.Records))
	return w.rows
}

// Reserve reports whether each record can have that many cells. If not, the caller must read the records in another way.
func (w *Window) Reserve(columns int) bool {
	if columns = max(columns, w.columns); columns*len(w.Records) > maxCells {
		return false
	}
	w.columns = columns
	return true
}

// Cells returns the memory of a column, with a span for each record. It keeps the spans that were stored before.
func (w *Window) Cells(index int) []column.Span {
	for len(w.cells) <= index {
		w.cells = append(w.cells, nil)
	}
	cells := w.cells[index]
	w.cells[index] = slices.Grow(cells, max(0, len(w.Records)-len(cells)))[:len(w.Records)]
	return w.cells[index]
}

// Read reads the next cell of some rows into cells, and moves past it. It narrows the rows, in place, to those whose cell was read.
// A cell that has none of the forms goes to readOther, unless that is nil. That function must also accept cells in those forms.
func (w *Window) Read(rows column.Selection, cells []column.Span, forms []Form, readOther func(row int) bool) column.Selection {
	kept, cells := rows[:0], cells[:len(w.At)]
	failed, others := 0, 0 // the forms that the next row does not have, and the rows that last went to readOther
	for form := 0; len(rows) > 0; form = (form + 1) % len(forms) {
		if done := w.read(&forms[form], rows, cells); done > 0 {
			kept, rows = append(kept, rows[:done]...), rows[done:]
			failed, others = 0, 0
		}
		failed++
		if failed < len(forms) || len(rows) == 0 {
			continue
		}
		failed = 0
		if readOther == nil {
			rows = rows[1:]
			continue
		}
		// After each miss, about twice as many rows go straight to readOther.
		others = min(2*others+1, len(rows))
		kept, rows = append(kept, rows[:others].Keep(readOther)...), rows[others:]
	}
	return kept
}

// Expect moves past some text, and narrows the rows to those that have it.
func (w *Window) Expect(rows column.Selection, text string) column.Selection {
	if text == "" {
		return rows
	}
	return rows.Keep(func(row int) bool { return w.Skip(row, text) })
}

// Skip is Expect for one row.
func (w *Window) Skip(row int, text string) bool {
	if !hasAt(w.Text, int(w.At[row]), text) {
		return false
	}
	w.At[row] += int32(len(text))
	return true
}

func hasAt(text []byte, at int, wanted string) bool {
	return at+len(wanted) <= len(text) && string(text[at:at+len(wanted)]) == wanted
}
