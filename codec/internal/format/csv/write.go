package csv

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
)

// A delimiter is the separator that is written.
type delimiter byte

func (d delimiter) encoder(out format.Output) format.AppendFunc {
	var columns []*column.Text
	plain := make([]bool, len(out.Columns))
	return func(dst []byte, batch *column.Batch) []byte {
		columns = batch.AppendTexts(columns[:0])
		for i, cells := range columns {
			plain[i] = out.Columns[i].Plain || isPlain(cells, batch.Rows)
		}
		if len(columns) > 1 && !slices.Contains(plain, false) {
			return column.AppendJoined(dst, columns, batch.Rows, byte(d), '\n')
		}
		for _, row := range batch.Rows {
			start := len(dst)
			for i, cells := range columns {
				if plain[i] {
					dst = append(column.AppendShort(dst, cells.At(row)), byte(d))
				} else {
					dst = append(d.appendCell(dst, cells.At(row), out.FormulaGuard), byte(d))
				}
			}
			dst = endRow(dst, start)
		}
		return dst
	}
}

// isPlain reports whether no cell needs quotes or a guard. It spares a look at each byte of each cell.
func isPlain(cells *column.Text, rows column.Selection) bool {
	return !cells.MayHold(dividers) && !slices.ContainsFunc(rows, func(row int) bool { return isFormula(cells.At(row)) })
}

func (d delimiter) header(out format.Output) (row []byte) {
	for _, label := range out.Labels() {
		row = append(d.appendCell(row, label, out.FormulaGuard), byte(d))
	}
	return endRow(row, 0)
}

// endRow puts a line feed in place of the separator behind the last cell.
func endRow(dst []byte, start int) []byte {
	if dst = dst[:len(dst)-1]; len(dst) == start {
		dst = append(dst, `""`...) // a blank line would be taken for no row
	}
	return append(dst, '\n')
}

func (d delimiter) appendCell(dst, value []byte, guard bool) []byte {
	if guard && isFormula(value) {
		value = append([]byte{'\''}, value...)
	}
	for _, char := range value {
		if mayDivide[char] {
			return d.appendDividing(dst, value, guard)
		}
	}
	return column.AppendShort(dst, value)
}

// dividers are the characters at which some reader begins or ends a cell.
const dividers = ",;\t\n\r\""

var mayDivide = func() (is [256]bool) {
	for _, char := range dividers {
		is[char] = true
	}
	return is
}()

// appendDividing is for a value that holds such a character.
func (d delimiter) appendDividing(dst, value []byte, guard bool) []byte {
	guarded := value
	if guard {
		guarded = d.guardPieces(value)
	}
	if len(guarded) == len(value) && bytes.IndexByte(value, byte(d)) < 0 && !bytes.ContainsAny(value, "\"\n\r") {
		return append(dst, value...)
	}
	dst = append(append(dst, '"'), bytes.ReplaceAll(guarded, []byte(`"`), []byte(`""`))...)
	return append(dst, '"')
}
