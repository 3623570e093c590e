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
	gap := wordEnd(data, 0)
	if gap == 0 || gap > record.MaxName || data[gap] != ' ' && data[gap] != '\t' {
		return 0
	}
	end := wordEnd(data, gap+1)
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

// wordEnd finds the first byte from start on that is not visible ASCII. It
// takes 16 bytes a step, so that it seldom branches on a word's length.
func wordEnd(data []byte, start int) int {
	for ; ; start += 16 {
		window := data[start : start+16]
		first := bits.TrailingZeros64(invisible(binary.LittleEndian.Uint64(window)))
		second := bits.TrailingZeros64(invisible(binary.LittleEndian.Uint64(window[8:])))
		if n := (first + second&-(first>>6)) / 8; n < 16 {
			return start + n
		}
	}
}

// invisible sets the top bit of the first byte outside '!' to '~', and of no
// byte before it.
func invisible(word uint64) uint64 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	return ((word - '!'*ones) | (word + ones) | word) & tops
}
