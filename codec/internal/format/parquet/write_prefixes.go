package parquet

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/showdown/showdown/codec/column"
)

const (
	// maxPrefixed is the longest value that fits one literal of Snappy, and with its length one copy.
	maxPrefixed = 60
	// maxUnshared is the most bytes that a value may have of its own, on average. With so few, no search could save much more.
	maxUnshared = 6
)

// compressPrefixes is Snappy for a page of plain text whose values mostly differ only in their ends, as sorted names do. It copies
// each value's start from the last value of the same length, and searches no further. That takes a fifth of the library's time.
// It reports false, as soon as it can tell, if the values are of another kind. They begin at an offset in the body.
func compressPrefixes(dst, body []byte, start int) (_ []byte, ok bool) {
	const slack, trial = 64, 128 // The first values have little before them, and may take this many more bytes.
	dst = binary.AppendUvarint(slices.Grow(dst[:0], 2*len(body)+slack), uint64(len(body)))
	for levels := range slices.Chunk(body[:start], maxPrefixed) {
		dst = appendLiteral(dst, levels)
	}
	var lastOfLength [maxPrefixed + 1]int // where each begins, plus 1
	spare := trial * maxUnshared
	for at := start; at < len(body); {
		size := lengthSize + int(binary.LittleEndian.Uint32(body[at:]))
		if size > maxPrefixed || spare < 0 {
			return dst, false
		}
		last, shared := lastOfLength[size]-1, 0
		if lastOfLength[size] = at + 1; last >= 0 && at-last < snappyHistory {
			shared = sharedLength(body[at:at+size], body[last:at])
			dst = append(dst, byte(shared-1)<<2|2, byte(at-last), byte((at-last)>>8))
		}
		if shared < size {
			dst = appendLiteral(dst, body[at+shared:at+size])
		}
		at, spare = at+size, spare+maxUnshared-(size-shared)
	}
	return dst, true
}

func appendLiteral(dst, text []byte) []byte {
	return column.AppendShort(append(dst, byte(len(text)-1)<<2), text)
}

// sharedLength returns the length of the longest prefix of a value that an earlier text has too. That text must be no shorter.
func sharedLength(value, earlier []byte) (length int) {
	for ; length < len(value) && length+8 <= cap(value); length += 8 {
		if differs := binary.LittleEndian.Uint64(value[length:length+8]) ^ binary.LittleEndian.Uint64(earlier[length:length+8]); differs != 0 {
			return min(len(value), length+bits.TrailingZeros64(differs)/8)
		}
	}
	for length < len(value) && value[length] == earlier[length] {
		length++
	}
	return min(len(value), length)
}
