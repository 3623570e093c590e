package csv

import (
	"bytes"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/lockstep"
	"github.com/showdown/showdown/codec/record"
)

// appendForms appends the usual ways to write a cell that has one of some endings. They have no escape and no line break.
func (d dialect) appendForms(forms []lockstep.Form, endings ...string) []lockstep.Form {
	for _, ending := range endings {
		forms = append(forms, lockstep.Text("", d.separator, ending))
		if d.quotes != record.NoQuotes {
			forms = append(forms, lockstep.Text(`"`, '\\', `"`+ending))
		}
	}
	return forms
}

// readUsual reads the lines of a window that have every cell, each in a usual form, and returns their numbers.
// The window then has the cells of each column of the table that the match names, by the column's index.
func (t *table) readUsual(w *lockstep.Window, lines column.Selection) column.Selection {
	if !w.Reserve(len(t.match.Columns) + 1) {
		return nil
	}
	var inner, last [4]lockstep.Form
	forms, hasSpaces := t.appendForms(inner[:0], string(t.separator)), bytes.IndexByte(w.Covered(), ' ') >= 0
	for at := 0; at < t.width && len(lines) > 0; at++ {
		if at == t.width-1 {
			forms = t.appendForms(last[:0], "\n", "\r\n")
		}
		index := t.stores[at]
		if lines = w.Read(lines, w.Cells(index), forms, nil); hasSpaces && index < len(t.match.Columns) {
			trimBareCells(w.Text, w.Cells(index), lines)
		}
	}
	// A row of blank cells is no record, and a row with cards is not blank. A table that has no cards has names.
	needed := t.match.Columns[record.Hand]
	if needed < 0 {
		needed = t.match.Columns[record.Name]
	}
	text, cells := w.Text, w.Cells(t.stores[needed])
	return lines.Keep(func(line int) bool { return cells[line].Start < cells[line].End && text[cells[line].Start]-'!' < 94 })
}

// trimBareCells leaves out the spaces around the cells that have no quotes, as row.read does.
func trimBareCells(text []byte, cells []column.Span, lines column.Selection) {
	for _, line := range lines {
		cell := &cells[line]
		for cell.Start < cell.End && text[cell.Start] == ' ' && text[cell.End] != '"' {
			cell.Start++
		}
		for isBare := text[cell.End] != '"'; isBare && cell.Start < cell.End && text[cell.End-1] == ' '; {
			cell.End--
		}
	}
}

// addUsual adds some consecutive lines that readUsual has read. It takes the position of the first.
func (t *table) addUsual(b *record.Batcher, from, to int, position int64) {
	w := &b.Window
	for from < to {
		end := min(to, from+b.Room())
		columns, origins := b.Texts()
		for i, at := range t.match.Columns {
			if at >= 0 {
				columns[i].AppendSpans(b.Len(), w.Cells(t.stores[at])[from:end])
			}
		}
		origins.AppendSpans(b.Len(), w.Records[from:end])
		b.AddRows(position, end-from, int(w.Records[end-1].End-w.Records[from].Start))
		from, position = end, position+int64(end-from)
	}
}
