package marks

import (
	"encoding/binary"
	"math/bits"
)

// findByWords stores the offsets of the marks in text, and returns their count. It also reports whether no byte
// lies beyond the tilde. The length of text must be a multiple of stride. It works on any processor.
func findByWords(text []byte, into *offsets) (count int, isASCII bool) {
	// Each addition carries into a byte's top bit if the byte passes one test, and the multiplication gathers the top bits into one byte.
	const ones, tops, gather = 0x0101010101010101, 0x8080808080808080, 0x0002040810204081
	var beyond uint64
	for base := 0; base < len(text); base += stride {
		var found uint64
		for at := 0; at < stride; at += 8 {
			word := binary.LittleEndian.Uint64(text[base+at:])
			low := word &^ tops
			isBeyondSpace, isNoBar := low+(0x7f-' ')*ones, low^'|'*ones+0x7f*ones
			found, beyond = found|^(isBeyondSpace&isNoBar|word)&tops*gather>>56<<at, beyond|word|(low+ones)
		}
		for ; found != 0; found &= found - 1 {
			into[count] = uint16(base + bits.TrailingZeros64(found))
			count++
		}
	}
	return count, beyond&tops == 0
}
