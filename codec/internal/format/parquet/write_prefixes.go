package parquet

import (
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/showdown/showdown/codec/column"
)

// maxPrefixed is the longest value that, with its own length and the first byte of the next, fits one literal of Snappy.
const maxPrefixed = 59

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

// compressPrefixes is Snappy that copies each value's start from the value before it, and searches no further.
// The last value may be cut short. It reports false if a value is too long.
func compressPrefixes(dst, body []byte, start int) (_ []byte, ok bool) {
	dst = binary.AppendUvarint(slices.Grow(dst[:0], s2.MaxEncodedLen(len(body))+column.ShortSize), uint64(len(body)))
	for levels := range slices.Chunk(body[:start], maxPrefixed) {
		dst = appendLiteral(dst, levels)
	}
	done := start // all before it is in dst
	for at, before := start, 0; at+lengthSize <= len(body); {
		size := lengthSize + int(binary.LittleEndian.Uint32(body[at:]))
		if size > maxPrefixed {
			return dst, false
		}
		if at+size > len(body) {
			break
		}
		if before > 0 {
			// Two lengths can differ only in their first byte, which then joins the literal. So at least three bytes are shared.
			from := at + min(1, size^before)
			shared := column.SharedLength(body[from:at+size], body[from-before:at])
			dst, done = appendCopy(appendLiteral(dst, body[done:from]), before, shared), from+shared
		}
		at, before = at+size, size
	}
	for rest := range slices.Chunk(body[done:], maxPrefixed) {
		dst = appendLiteral(dst, rest)
	}
	return dst, true
}

// appendCopy takes a distance below 256, and a length from 1 to 64. A copy of 4 to 11 bytes has a shorter form.
func appendCopy(dst []byte, distance, length int) []byte {
	tag, size := byte(length-1)<<2|2, 3
	if uint(length-4) < 8 {
		tag, size = byte(length-4)<<2|1, 2
	}
	return append(dst, tag, byte(distance), 0)[:len(dst)+size]
}

func appendLiteral(dst, text []byte) []byte {
	if len(text) == 0 {
		return dst
	}
	return column.AppendShort(append(dst, byte(len(text)-1)<<2), text)
}
