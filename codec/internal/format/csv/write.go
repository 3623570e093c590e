package csv

import (
	"bytes"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/rows"
)

// A delimiter is the separator that is written.
type delimiter byte

func (d delimiter) encoder(out rows.Output) rows.AppendFunc { return d.newEncoder(out).appendRows }

type rowEncoder struct {
	delimiter
	*rows.Cells
	plain    []bool // by column
	template template
}

func (d delimiter) newEncoder(out rows.Output) *rowEncoder {
	e := &rowEncoder{delimiter: d, Cells: rows.NewCells(out)}
	for _, column := range out.Columns {
		e.plain = append(e.plain, column.Plain)
	}
	e.template = e.findTemplate()
	return e
}

func (e *rowEncoder) appendRows(dst []byte, records []record.Record) []byte {
	for len(records) > 0 {
		tied := records[:countTied(records)]
		if len(tied) >= minTied && e.template.to > 0 {
			dst = e.appendTied(dst, tied)
		} else {
			for i := range tied {
				dst = e.appendRecord(dst, &tied[i])
			}
		}
		records = records[len(tied):]
	}
	return dst
}

// appendRecord is the definition of the format.
func (e *rowEncoder) appendRecord(dst []byte, r *record.Record) []byte {
	return e.appendRow(dst, e.Of(r), e.plain, e.FormulaGuard)
}

func (d delimiter) header(out rows.Output) []byte {
	return d.appendRow(nil, out.Labels(), make([]bool, len(out.Columns)), out.FormulaGuard)
}

func (d delimiter) appendRow(dst []byte, values [][]byte, plain []bool, guard bool) []byte {
	if len(values) == 1 && len(values[0]) == 0 {
		return append(dst, "\"\"\n"...) // a blank line would be taken for no row
	}
	dst = d.appendCells(dst, values, plain, guard)
	dst[len(dst)-1] = '\n'
	return dst
}

// appendCells puts a separator after each.
func (d delimiter) appendCells(dst []byte, values [][]byte, plain []bool, guard bool) []byte {
	for i, value := range values {
		if plain[i] {
			dst = append(rows.AppendShort(dst, value), byte(d))
		} else {
			dst = append(d.appendCell(dst, value, guard), byte(d))
		}
	}
	return dst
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
	return rows.AppendShort(dst, value)
}

// mayDivide has the characters at which some reader begins or ends a cell.
var mayDivide = [256]bool{',': true, ';': true, '\t': true, '\n': true, '\r': true, '"': true}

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
