package csv

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
)

// A delimiter is the separator that is written.
type delimiter byte

func (d delimiter) encoder(out format.Output) format.AppendFunc {
	var columns []*column.Text
	encoded := make([]column.Text, len(out.Columns))
	return func(dst []byte, batch *column.Batch) []byte {
		columns = batch.AppendTexts(columns[:0])
		for i, text := range columns {
			if isAlone := len(columns) == 1; isAlone || !out.Columns[i].Plain && !isPlain(text, batch.Rows) {
				cells := text.Cells(batch.Rows)
				encoded[i].Reset()
				columns[i] = encoded[i].Fill(batch.Rows, func(dst []byte, row int) []byte {
					return d.appendCell(dst, cells.At(row), out.FormulaGuard, isAlone)
				})
			}
		}
		return column.AppendJoined(dst, columns, batch.Rows, byte(d), '\n')
	}
}

// isPlain reports whether no cell needs quotes or a guard. It spares a look at each byte of each cell.
func isPlain(text *column.Text, rows column.Selection) bool {
	cells := text.Cells(rows)
	for _, row := range rows {
		if s := cells.Spans[row]; s.Start < s.End && startsFormula[cells.Data[s.Start]] && isFormula(cells.At(row)) {
			return false
		}
	}
	return !text.MayHold(dividers)
}

func (d delimiter) header(out format.Output) (row []byte) {
	for _, label := range out.Labels() {
		row = append(d.appendCell(row, label, out.FormulaGuard, len(out.Columns) == 1), byte(d))
	}
	row[len(row)-1] = '\n'
	return row
}

// appendCell takes whether to guard formulas, and whether the cell is alone in its row.
func (d delimiter) appendCell(dst, value []byte, guard, isAlone bool) []byte {
	if guard && isFormula(value) {
		value = append([]byte{'\''}, value...)
	}
	var found uint8
	for _, char := range value {
		found |= dividerBits[char]
	}
	needsQuotes := found&(dividerBits[d]|dividerBits['"']|dividerBits['\n']|dividerBits['\r']) != 0
	if guard && found&^(dividerBits[d]|dividerBits['"']) != 0 {
		guarded := d.guardPieces(value)
		value, needsQuotes = guarded, needsQuotes || len(guarded) > len(value)
	}
	if !needsQuotes && (len(value) > 0 || !isAlone) { // a blank line would be taken for no row
		return column.AppendShort(dst, value)
	}
	return appendQuoted(dst, value)
}

func appendQuoted(dst, value []byte) []byte {
	dst = slices.Grow(append(dst, '"'), 2*len(value)+1)
	at, room := 0, dst[len(dst):cap(dst)]
	for _, char := range value {
		room[at], room[at+1] = char, '"'
		at += 1 + int(dividerBits[char]&1) // the next character overwrites the quote, unless it doubles one
	}
	return append(dst[:len(dst)+at], '"')
}

// dividers are the characters at which some reader begins or ends a cell.
const dividers = "\",;\t\n\r"

// dividerBits gives each of them a bit of its own, and the quote the lowest.
var dividerBits = func() (bits [256]uint8) {
	for i, char := range dividers {
		bits[char] = 1 << i
	}
	return bits
}()
