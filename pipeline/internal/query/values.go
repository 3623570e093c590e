package query

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
)

// A computedKey names a column that a runner works out: a definition's values, or else the value of a partition.
type computedKey struct {
	*Definition
	asSorted bool // in the form that sorts, and not as text
	input    int
}

// column returns a field's values as text. It computes none of them yet.
func (r *Runner) column(f field) column.Column {
	switch {
	case f.Definition == playerName:
		return r.names
	case f.Definition != ofInput:
		return r.compute(computedKey{Definition: f.Definition})
	case r.in.Columns[record.FirstInput+f.input] != nil:
		return r.in.Columns[record.FirstInput+f.input]
	case r.request.Inputs[f.input].InPath:
		return r.compute(computedKey{input: f.input})
	}
	standIn := r.inputs[f.input].standIn
	if standIn == nil {
		return r.newText()
	}
	if !standIn.ofMessage {
		return r.compute(computedKey{Definition: standIn})
	}
	values := r.extra(standIn.Name)
	if strings.HasPrefix(standIn.Name, record.MessageHeader) && len(r.rows) > 0 {
		r.headers[standIn.Name] = r.headers[standIn.Name] || values.Text(r.rows).Size(r.rows) > 0
	}
	return values
}

// lacks reports whether the input has no such column, not even in its path.
func (r *Runner) lacks(f field) bool {
	return r.in.Columns[record.FirstInput+f.input] == nil && !r.request.Inputs[f.input].InPath
}

func (r *Runner) compute(k computedKey) *column.Computed {
	c := r.computed[k]
	if c != nil {
		return c
	}
	c = &column.Computed{IsClean: k.Definition != nil && k.Plain}
	switch {
	case k.Definition == nil:
		c.Append = func(dst []byte, _ int) []byte { return append(dst, r.partitions.value(r.inputs[k.input].Name)...) }
	case k.Definition == allInputs:
		c.Append = r.appendInputs
	case k.OfClass != nil:
		c.Append = func(dst []byte, row int) []byte {
			rules, class := r.Classes.Judge(r.classes[row])
			return k.OfClass(dst, rules, class)
		}
	case k.show != nil && !k.asSorted:
		c.Append = func(dst []byte, row int) []byte { return k.show(dst, k.OfRow(nil, Row{r, row}), r.Clock) }
	default:
		c.Append = func(dst []byte, row int) []byte { return k.OfRow(dst, Row{r, row}) }
	}
	if k.Definition != nil && k.asRead != nil {
		c.Ready = func(rows column.Selection) *column.Text { return k.asRead(r, rows) }
	}
	r.computed[k] = c
	return c
}

// trimmed returns a field's values without the unseen spaces that would set a cell apart from its like.
func (r *Runner) trimmed(f field) column.Column {
	values := r.column(f)
	if f.Definition != ofInput || values.Clean() {
		return values
	}
	return r.trim(values.Text(r.rows))
}

// trim copies no cell. A null becomes empty text.
func (r *Runner) trim(text *column.Text) *column.Text {
	cells, trimmed := text.Cells(r.rows), r.newText()
	spans := trimmed.Spare(0, len(cells.Spans))
	clear(spans)
	for _, row := range r.rows {
		if cell := record.Trim(cells.At(row)); len(cell) > 0 {
			start := cap(cells.Data) - cap(cell)
			spans[row] = column.SpanOf(start, start+len(cell))
		}
	}
	trimmed.SetCells(column.Cells{Data: cells.Data, Spans: spans})
	return trimmed
}

// EndChunk returns the notes that only a whole chunk can give. Only all messages together can show that a header's name is mistyped.
func (r *Runner) EndChunk() (notes []record.Note) {
	if len(r.headers) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(r.headers)) {
		if !r.headers[name] {
			reason := fmt.Errorf("no message has a header %q with a value", strings.TrimPrefix(name, record.MessageHeader))
			notes = append(notes, record.NoteOf(record.Lacking, reason, []byte(name)))
		}
	}
	clear(r.headers)
	return notes
}
