package csv

import (
	"bytes"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
)

// A delimiter is the separator that is written.
type delimiter byte

func (d delimiter) encoder(out format.Output) format.AppendFunc {
	var columns []*column.Text
	var held []byte
	encoded := make([]column.Text, len(out.Columns))
	return func(dst []byte, batch *column.Batch) []byte {
		columns = batch.AppendTexts(columns[:0])
		for i, text := range columns {
			isAlone := len(columns) == 1
			if out.Columns[i].Plain && !isAlone {
				continue
			}
			cells := text.Cells(batch.Rows)
			if held = appendDividers(held[:0], cells.Data); len(held) > 0 || isAlone || hasFormula(cells, batch.Rows) {
				encoded[i].Reset()
				columns[i] = encoded[i].Fill(batch.Rows, func(dst []byte, row int) []byte {
					return d.appendCell(dst, cells.At(row), held, out.FormulaGuard, isAlone)
				})
			}
		}
		return column.AppendJoined(dst, columns, batch.Rows, byte(d), '\n')
	}
}

// appendDividers appends the dividers that some text holds. One search of a whole column for each is far quicker than a look at each byte.
func appendDividers(dst, text []byte) []byte {
	for _, char := range []byte(dividers) {
		if bytes.IndexByte(text, char) >= 0 {
			dst = append(dst, char)
		}
	}
	return dst
}

func hasFormula(cells column.Cells, rows column.Selection) bool {
	for _, row := range rows {
		if s := cells.Spans[row]; s.Start < s.End && startsFormula[cells.Data[s.Start]] && isFormula(cells.At(row)) {
			return true
		}
	}
	return false
}

func (d delimiter) header(out format.Output) (row []byte) {
	for _, label := range out.Labels() {
		row = append(d.appendCell(row, label, []byte(dividers), out.FormulaGuard, len(out.Columns) == 1), byte(d))
	}
	row[len(row)-1] = '\n'
	return row
}

// appendCell takes the dividers that the cell may hold, whether to guard formulas, and whether the cell is alone in its row.
func (d delimiter) appendCell(dst, value, held []byte, guard, isAlone bool) []byte {
	if guard && isFormula(value) {
		value = append([]byte{'\''}, value...)
	}
	var found uint8
	for _, char := range held {
		if bytes.IndexByte(value, char) >= 0 {
			found |= dividerBits[char]
		}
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
	dst = append(dst, '"')
	for {
		quote := bytes.IndexByte(value, '"')
		if quote < 0 {
			return append(column.AppendShort(dst, value), '"')
		}
		dst, value = append(column.AppendShort(dst, value[:quote+1]), '"'), value[quote+1:]
	}
}

// dividers are the characters at which some reader begins or ends a cell.
const dividers = "\",;\t\n\r"

// dividerBits gives each of them a bit of its own.
var dividerBits = func() (bits [256]uint8) {
	for i, char := range dividers {
		bits[char] = 1 << i
	}
	return bits
}()
