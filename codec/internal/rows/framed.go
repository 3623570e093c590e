package rows

import (
	"encoding/binary"
	"iter"

	"github.com/showdown/showdown/codec/internal/record"
)

// Framed encodes each value behind its length. It serves formats that must see
// rows one after another, whose writers read them back with [Unframe].
func Framed(out Output) AppendFunc {
	cells := newCells(out)
	return func(dst []byte, records []record.Record) []byte {
		for i := range records {
			dst = AppendFramed(dst, cells.of(&records[i]))
		}
		return dst
	}
}

// AppendFramed frames one row.
func AppendFramed(dst []byte, row [][]byte) []byte {
	for _, value := range row {
		dst = append(binary.AppendUvarint(dst, uint64(len(value))), value...)
	}
	return dst
}

// Unframe yields whole framed rows, each valid until the next.
func Unframe(data []byte, columns int) iter.Seq[[][]byte] {
	return func(yield func([][]byte) bool) {
		row := make([][]byte, columns)
		for len(data) > 0 {
			for i := range row {
				length, n := binary.Uvarint(data)
				row[i], data = data[n:][:length], data[n:][length:]
			}
			if !yield(row) {
				return
			}
		}
	}
}
