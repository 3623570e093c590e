package jsonl

import (
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/rows"
	"github.com/showdown/showdown/codec/internal/value"
)

func newEncoder(out rows.Output) rows.AppendFunc {
	cells := rows.NewCells(out)
	keys := make([][]byte, len(out.Columns))
	for i, label := range out.Labels() {
		keys[i] = append(value.AppendQuoted([]byte{','}, label), ':')
	}
	keys[0][0] = '{'
	return func(dst []byte, records []record.Record) []byte {
		for r := range records {
			for i, cell := range cells.Of(&records[r]) {
				dst = append(dst, keys[i]...)
				dst = appendValue(dst, &out.Columns[i], cell)
			}
			dst = append(dst, "}\n"...)
		}
		return dst
	}
}

func appendValue(dst []byte, column *record.Column, cell []byte) []byte {
	switch {
	case column.IsNull(cell):
		return append(dst, "null"...)
	case column.IsNumber() && cell[len(cell)-1]-'0' > 9: // JSON has no NaN and no infinity
	case column.IsNumber() || column.Type == value.Bool || column.Type == value.JSON:
		return append(dst, cell...)
	}
	return value.AppendQuoted(dst, cell)
}
