package sorter

import (
	"bytes"
	"cmp"
	"encoding/binary"

	"github.com/showdown/showdown/codec/column"
)

// Keys are stored one after another, in memory and on disk alike. Each follows its
// length, which is one byte, or the byte longKey and four more.
const longKey = 255

// storedSize returns the bytes that a key takes, together with its length.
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

// keyBounds locates the key stored at an offset. The next key is stored at end.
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

// shortKey is the room that is kept behind keys, so that [column.AppendShort] can move the last one too.
const shortKey = column.ShortSize

// A footprint is the size of a set of keys.
type footprint struct {
	bytes int // as stored
	count int
}

// cost returns the bytes needed to sort the keys: the keys and two refs for each.
func (f footprint) cost() int { return f.bytes + 16*f.count }

func (f footprint) plus(more footprint) footprint {
	return footprint{f.bytes + more.bytes, f.count + more.count}
}

// A position is a point in the sort order: a bucket and a key.
type position struct {
	bucket int
	key    []byte
}

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.bucket, other.bucket), bytes.Compare(p.key, other.key))
}

// A ref stands for a key while it is sorted. Its low bits are the key's offset
// in the batch, and its high bits a word: five bytes of the key, big-endian and
// padded with zeros, so that most comparisons never touch the key itself.
type ref uint64

const (
	offsetBits = 24
	offsetMask = 1<<offsetBits - 1
	wordSize   = (64 - offsetBits) / 8
)
