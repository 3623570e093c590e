package jsonl

import (
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/value"
)

func newEncoder(out format.Output) format.AppendFunc {
	var columns []*column.Text
	keys := make([][]byte, len(out.Columns))
	for i, label := range out.Labels() {
		keys[i] = append(value.AppendQuoted([]byte{','}, label), ':')
	}
	keys[0][0] = '{'
	return func(dst []byte, batch *column.Batch) []byte {
		columns = batch.AppendTexts(columns[:0])
		for _, row := range batch.Rows {
			for i, cells := range columns {
				dst = appendValue(append(dst, keys[i]...), &out.Columns[i], cells.At(row))
			}
			dst = append(dst, "}\n"...)
		}
		return dst
	}
}

func appendValue(dst []byte, heading *column.Heading, cell []byte) []byte {
	switch {
	case heading.IsNull(cell):
		return append(dst, "null"...)
	case heading.IsNumber() && cell[len(cell)-1]-'0' > 9: // JSON has no NaN and no infinity
	case heading.IsNumber() || heading.Type == value.Bool || heading.Type == value.JSON:
		return append(dst, cell...)
	}
	return value.AppendQuoted(dst, cell)
}
