package sorter

import (
	"encoding/binary"
	"math/bits"
)

// Keys are stored one after another, in memory and on disk alike, each behind
// its length: one byte, or the byte longKey and four more.
const longKey = 255

// storedSize is the room that a key of some length takes.
func storedSize(length int) int {
	if length < longKey {
		return 1 + length
	}
	return 5 + length
}

func appendLength(dst []byte, length int) []byte {
	if length < longKey {
		return append(dst, byte(length))
	}
	return binary.LittleEndian.AppendUint32(append(dst, longKey), uint32(length))
}

// keyBounds locates the key stored at an offset. The next is stored at its end.
func keyBounds(keys []byte, offset int) (start, end int) {
	if length := int(keys[offset]); length < longKey {
		return offset + 1, offset + 1 + length
	}
	return offset + 5, offset + 5 + int(binary.LittleEndian.Uint32(keys[offset+1:]))
}

func keyAt(keys []byte, offset int) []byte {
	start, end := keyBounds(keys, offset)
	return keys[start:end]
}

// shortKey is the size that appendShort copies.
const shortKey = 32

// appendShort is append, for bytes that are mostly few. Their number is
// unpredictable, so copying too much beats the branches inside memmove.
func appendShort(dst, src []byte) []byte {
	at := len(dst)
	if len(src) > shortKey || min(cap(src), cap(dst)-at) < shortKey {
		return append(dst, src...)
	}
	// The compiler moves 16 bytes in line, but calls memmove for more.
	*(*[16]byte)(dst[at : at+16]) = *(*[16]byte)(src[:16])
	*(*[16]byte)(dst[at+16 : at+32]) = *(*[16]byte)(src[16:32])
	return dst[:at+len(src)]
}

// sharedLength returns the length of the longest prefix of both a and b.
func sharedLength(a, b []byte) int {
	n, limit := 0, min(len(a), len(b))
	for ; n+8 <= limit; n += 8 {
		if diff := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); diff != 0 {
			return n + bits.TrailingZeros64(diff)/8
		}
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

// load measures some keys.
type load struct {
	bytes int // as stored
	count int
}

// cost is the room that sorting the keys takes: they, and two refs for each.
func (l load) cost() int { return l.bytes + 16*l.count }

func (l load) plus(more load) load { return load{l.bytes + more.bytes, l.count + more.count} }
