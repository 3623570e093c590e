package parquet

import (
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/showdown/showdown/codec/column"
)

// maxPrefixed is the longest value that fits one literal of Snappy, and with its length one copy.
const maxPrefixed = 60

// compressText compresses a page of plain text, whose values begin at an offset. It copies only the values' prefixes,
// if that does about as well as the library on the start of the page. So it does on sorted names, in less time.
func (e *pageEncoder) compressText(body []byte, start int) {
	const sampleSize, tolerance = 8 << 10, 32
	if start+2*sampleSize < len(body) {
		sample := body[start:][:sampleSize]
		e.compress(sample)
		size, ok := len(e.compressed), false
		if e.compressed, ok = compressPrefixes(e.compressed, sample, 0); ok && len(e.compressed) <= size+size/tolerance {
			if e.compressed, ok = compressPrefixes(e.compressed, body, start); ok {
				return
			}
		}
	}
	e.compress(body)
}

// compressPrefixes is Snappy that copies each value's start from the last value of the same length, and searches no further.
// The last value may be cut short. It reports false if a value is too long.
func compressPrefixes(dst, body []byte, start int) (_ []byte, ok bool) {
	dst = binary.AppendUvarint(slices.Grow(dst[:0], s2.MaxEncodedLen(len(body))), uint64(len(body)))
	for levels := range slices.Chunk(body[:start], maxPrefixed) {
		dst = appendLiteral(dst, levels)
	}
	var lastOfLength [maxPrefixed + 1]int // where each begins, plus 1
	at := start
	for at+lengthSize <= len(body) {
		size := lengthSize + int(binary.LittleEndian.Uint32(body[at:]))
		if size > maxPrefixed {
			return dst, false
		}
		if at+size > len(body) {
			break
		}
		last, shared := lastOfLength[size]-1, 0
		if lastOfLength[size] = at + 1; last >= 0 && at-last < snappyHistory {
			shared = column.SharedLength(body[at:at+size], body[last:at])
			dst = append(dst, byte(shared-1)<<2|2, byte(at-last), byte((at-last)>>8))
		}
		dst, at = appendLiteral(dst, body[at+shared:at+size]), at+size
	}
	return appendLiteral(dst, body[at:]), true
}

func appendLiteral(dst, text []byte) []byte {
	if len(text) == 0 {
		return dst
	}
	return column.AppendShort(append(dst, byte(len(text)-1)<<2), text)
}
