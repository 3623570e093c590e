package column

import "encoding/binary"

// AppendShort is append, for text that is mostly short. Two moves of a fixed width
// have no branch on the length to mispredict.
func AppendShort(dst, text []byte) []byte {
	at := len(dst)
	if len(text) > 2*short || cap(text) < 2*short || cap(dst)-at < 2*short {
		return append(dst, text...)
	}
	to, from := (*[2 * short]byte)(dst[at:at+2*short]), (*[2 * short]byte)(text[:2*short])
	*(*[short]byte)(to[:]), *(*[short]byte)(to[short:]) = [short]byte(from[:]), [short]byte(from[short:])
	return dst[:at+len(text)]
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
