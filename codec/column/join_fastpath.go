package column

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// A cell of up to this many bytes is copied by one move, whatever its length.
const short = 16

// AppendJoined appends, for each row, its cells with a separator between them and an end behind them.
func AppendJoined(dst []byte, columns []*Text, rows Selection, separator, end byte) []byte {
	return appendJoined(dst, columns, rows, separator, end, nil)
}

// Join makes the cells of some rows from the cells of other columns, with a separator between them.
func (t *Text) Join(columns []*Text, rows Selection, separator byte) *Text {
	t.cover(rows)
	t.own, t.doubtful, t.checked = appendJoined(t.own, columns, rows, separator, separator, t.spans), true, 0
	return t
}

// appendJoined also notes where each row lies, unless joined is nil.
func appendJoined(dst []byte, columns []*Text, rows Selection, separator, end byte, joined []span) []byte {
	at, room := len(dst), dst[:cap(dst)]
	for _, row := range rows {
		start := at
		for _, t := range columns {
			if cell := t.At(row); len(cell) <= short && cap(cell) >= short && at+short < len(room) {
				*(*[short]byte)(room[at : at+short]) = [short]byte(cell[:short])
				at += len(cell) + 1
			} else {
				room = append(AppendShort(room[:at], cell), separator)
				at, room = len(room), room[:cap(room)]
			}
			room[at-1] = separator
		}
		if room[at-1] = end; joined != nil {
			joined[row] = span{^int32(start), int32(at - 1)}
		}
	}
	return room[:at]
}

// Split is the inverse of AppendJoined, for a separator of 1 and an end of 0. The cells stay in the text.
// Each row has a cell for each column, and may have more. It is told where the rows end.
func Split(text []byte, ends []int32, columns []Text) {
	text = slices.Grow(text, short)
	noMore := bytes.Count(text, []byte{1}) == len(ends)*(len(columns)-1)
	for i := range columns {
		t := &columns[i]
		t.SetChunk(text)
		t.doubtful, t.spans = true, slices.Grow(t.spans, len(ends))[:len(ends)]
		start, endsRow := int32(0), noMore && i == len(columns)-1
		for row, end := range ends {
			if i > 0 {
				start = min(columns[i-1].spans[row].end+1, end)
			}
			if t.spans[row] = (span{start, end}); !endsRow {
				t.spans[row].end = start + int32(cellLength(text[start:cap(text)]))
			}
			start = end + 1
		}
	}
}

// cellLength counts the bytes before the first 0 or 1. It has no branch on the length of a short cell to mispredict.
func cellLength(text []byte) (length int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for step := short; step == short; length += step {
		low, high := binary.LittleEndian.Uint64(text[length:]), binary.LittleEndian.Uint64(text[length+8:])
		first, second := bits.TrailingZeros64((low-2*ones)&^low&tops), bits.TrailingZeros64((high-2*ones)&^high&tops)
		step = (first + second*(first/64)) / 8
	}
	return length
}
