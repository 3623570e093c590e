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

// shortKey is the size that moveShort copies.
const shortKey = 32

// moveShort copies a short key and whatever follows it. Most keys are short and
// of unpredictable length, and for those, copying too much beats the branches
// inside memmove.
func moveShort(to, from *[shortKey]byte) {
	*(*[16]byte)(to[:16]) = *(*[16]byte)(from[:16])
	*(*[16]byte)(to[16:]) = *(*[16]byte)(from[16:])
}

// appendKey stores a key in dst, which must have room for it.
func appendKey(dst, key []byte) []byte {
	room := dst[len(dst):cap(dst)]
	if len(key) > shortKey || cap(key) < shortKey || len(room) <= shortKey {
		return append(appendLength(dst, len(key)), key...)
	}
	room[0] = byte(len(key))
	moveShort((*[shortKey]byte)(room[1:]), (*[shortKey]byte)(key[:shortKey]))
	return dst[:len(dst)+1+len(key)]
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
