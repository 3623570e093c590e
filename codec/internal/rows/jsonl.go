package rows

import (
	"fmt"

	"github.com/showdown/showdown/codec/internal/record"
)

// JSONLines encodes one object a line.
func JSONLines(out Output) AppendFunc {
	cells := newCells(out)
	keys := make([][]byte, len(out.Columns))
	for i, label := range labels(out) {
		keys[i] = append(appendJSONString([]byte{','}, label), ':')
	}
	keys[0][0] = '{'
	return func(dst []byte, records []record.Record) []byte {
		for r := range records {
			for i, value := range cells.of(&records[r]) {
				if dst = append(dst, keys[i]...); Numeric(out.Columns[i]) {
					dst = append(dst, value...)
				} else {
					dst = appendJSONString(dst, value)
				}
			}
			dst = append(dst, "}\n"...)
		}
		return dst
	}
}

// appendJSONString quotes valid UTF-8. Unlike json.Marshal it does not allocate.
func appendJSONString(dst, text []byte) []byte {
	dst = append(dst, '"')
	for _, char := range text {
		switch {
		case char == '"' || char == '\\':
			dst = append(dst, '\\', char)
		case char == '\n':
			dst = append(dst, `\n`...)
		case char < ' ':
			dst = fmt.Appendf(dst, `\u%04x`, char)
		default:
			dst = append(dst, char)
		}
	}
	return append(dst, '"')
}
