package column

import (
	"encoding/binary"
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
