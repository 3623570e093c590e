package column

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"
)

// The compiler moves up to this many bytes at once, and calls memmove for more.
const short = 16

// ShortSize is how many bytes [AppendShort] moves, and so the capacity that it needs on both sides.
const ShortSize = 2 * short

// AppendShort is append, for text that is mostly short. Two moves of a fixed width have no branch on the
// length to mispredict. It may read the spare capacity of the text, and write the spare capacity of dst.
func AppendShort(dst, text []byte) []byte {
	if len(text) > ShortSize || min(cap(text), cap(dst)-len(dst)) < ShortSize {
		return append(dst, text...)
	}
	to, from := (*[2][short]byte)(pointerAt(dst, len(dst))), (*[2][short]byte)(pointerAt(text, 0))
	to[0] = from[0]
	to[1] = from[1]
	return dst[:len(dst)+len(text)]
}

// pointerAt is for a caller that has checked the bounds. To check them again would take as long as a move.
func pointerAt(bytes []byte, offset int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(bytes)), offset)
}

// IsPrintable reports whether all of a text is printable ASCII.
func IsPrintable(text []byte) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	// A byte below the space borrows, and one beyond the tilde has or gets its top bit.
	outside := func(word uint64) uint64 { return (word - ' '*ones) | (word + ones) | word }
	var found uint64
	switch last := len(text) - 8; {
	case last >= 0:
		for at := 0; at < last; at += 8 {
			found |= outside(binary.LittleEndian.Uint64(text[at:]))
		}
		found |= outside(binary.LittleEndian.Uint64(text[last:]))
	case last >= -4:
		found = outside(uint64(binary.LittleEndian.Uint32(text))<<32 | uint64(binary.LittleEndian.Uint32(text[last+4:])))
	default:
		for _, char := range text {
			found |= outside(uint64(char) * ones)
		}
	}
	return found&tops == 0
}

// SharedLength returns the length of the longest prefix of both texts. It may read their spare capacity.
func SharedLength(a, b []byte) (length int) {
	most, room := min(len(a), len(b)), min(cap(a), cap(b))
	for ; length < most && length+8 <= room; length += 8 {
		if differs := binary.LittleEndian.Uint64(a[length:length+8]) ^ binary.LittleEndian.Uint64(b[length:length+8]); differs != 0 {
			return min(most, length+bits.TrailingZeros64(differs)/8)
		}
	}
	for length < most && a[length] == b[length] {
		length++
	}
	return min(most, length)
}

// HasPrefix is [bytes.HasPrefix] for a prefix that is mostly short, with no branch on its length to mispredict. It may read spare capacity.
func HasPrefix(text, prefix []byte) bool {
	if len(prefix) >= longCell || len(prefix) > len(text) || min(cap(text), cap(prefix)) < longCell {
		return bytes.HasPrefix(text, prefix)
	}
	return shortDigest((*[longCell]byte)(pointerAt(text, 0)), len(prefix)) == shortDigest((*[longCell]byte)(pointerAt(prefix, 0)), len(prefix))
}

// AppendCopies appends a copy of each of some other cells, with a prefix before it. No cell may be null.
func (c *Cells) AppendCopies(prefix []byte, from Cells) {
	size := len(from.Spans)*len(prefix) + ShortSize
	for _, s := range from.Spans {
		size += int(s.End - s.Start)
	}
	var shortPrefix [short]byte
	copy(shortPrefix[:], prefix)
	at, text, known := len(c.Data), slices.Grow(c.Data, size), len(c.Spans)
	c.Spans = slices.Grow(c.Spans, len(from.Spans))[:known+len(from.Spans)]
	spans, lastStart := c.Spans[known:][:len(from.Spans)], uint(max(0, cap(from.Data)-ShortSize))
	if len(prefix) > short {
		lastStart = 0
	}
	for i, s := range from.Spans {
		length := int(s.End - s.Start)
		if length <= ShortSize && uint(s.Start) < lastStart {
			*(*[short]byte)(pointerAt(text, at)) = shortPrefix
			to, cell := (*[2][short]byte)(pointerAt(text, at+len(prefix))), (*[2][short]byte)(pointerAt(from.Data, int(s.Start)))
			to[0] = cell[0]
			to[1] = cell[1]
		} else {
			_ = append(append(text[:at], prefix...), from.Data[s.Start:s.End]...)
		}
		spans[i], at = SpanOf(at, at+len(prefix)+length), at+len(prefix)+length
	}
	c.Data = text[:at]
}

// AppendSized appends the cells of some rows, each behind its length in four bytes, little-endian.
func (c *Cells) AppendSized(dst []byte, rows Selection) []byte {
	data, spans := c.Data, c.Spans
	for _, row := range rows {
		s := spans[row]
		dst = AppendShort(binary.LittleEndian.AppendUint32(dst, uint32(Length(s))), data[s.Start:max(s.End, 0)])
	}
	return dst
}
