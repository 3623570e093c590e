package text

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/showdown/showdown/codec/internal/record"
)

// addUsualLine adds the first line of data if it is a good record made of two
// ASCII words, and returns its length. It returns 0 for any other line, which
// is left to addLine. One scan both finds the name's end and checks the name.
func addUsualLine(b *record.Builder, data []byte) int {
	data = data[:cap(data)]
	// Most lines end within one window, which then gives both places at once.
	breaks := invisibleIn(data)
	gap, end := bits.TrailingZeros32(breaks), bits.TrailingZeros32(breaks&(breaks-1))
	if end >= window {
		if gap = wordEnd(data, 0); data[gap] == '\n' {
			return 0
		}
		end = wordEnd(data, gap+1)
	}
	if gap == 0 || gap > record.MaxName || data[gap] != ' ' && data[gap] != '\t' {
		return 0
	}
	length := end + 1
	if data[end] != '\n' {
		if data[end] != '\r' || data[end+1] != '\n' {
			return 0
		}
		length++
	}
	hole, board := data[gap+1:end], []byte(nil)
	if len(hole) > 10 { // too long for bare ranks, so worth a look for a board
		hole, board, _ = bytes.Cut(hole, []byte{'|'})
	}
	if b.AddNamed(data[:gap], hole, board, nil) != nil {
		return 0
	}
	return length
}

// window is how many bytes are scanned at a time.
const window = 24

// wordEnd finds the first byte from start on that is not visible ASCII.
func wordEnd(data []byte, start int) int {
	for ; ; start += window {
		if breaks := invisibleIn(data[start:]); breaks != 0 {
			return start + bits.TrailingZeros32(breaks)
		}
	}
}

// invisibleIn has a bit for each byte of a window that is not visible ASCII.
func invisibleIn(data []byte) uint32 {
	data = data[:window]
	return invisible(data) | invisible(data[8:])<<8 | invisible(data[16:])<<16
}

// invisible does that for eight bytes. Two sums carry into a byte's top bit if
// it is at least '!', and if it is beyond '~'; a product gathers the top bits.
func invisible(data []byte) uint32 {
	const ones, tops, gather = 0x0101010101010101, 0x8080808080808080, 0x0002040810204081
	word := binary.LittleEndian.Uint64(data)
	low := word &^ tops
	return uint32((^(low + (0x80-'!')*ones) | (low + ones) | word) & tops * gather >> 56)
}
