package marks

import (
	"encoding/binary"
	"math/bits"
)

// findByWords lists the marks of whole blocks on any processor, and counts them.
func findByWords(text []byte, set *Set, into *offsets) (count int) {
	for block := 0; block < len(text); block += blockSize {
		var found uint64
		for at := 0; at < blockSize; at += 8 {
			found |= set.inWord(binary.LittleEndian.Uint64(text[block+at:])) << at
		}
		for ; found != 0; found &= found - 1 {
			into[count] = uint16(block + bits.TrailingZeros64(found))
			count++
		}
	}
	return count
}

// inWord has a bit for each of eight bytes that is in the set. Each sum carries
// into a byte's top bit if the byte passes one test; a product gathers those bits.
func (s *Set) inWord(word uint64) uint64 {
	const ones, tops, gather = 0x0101010101010101, 0x8080808080808080, 0x0002040810204081
	low := word &^ tops
	highEnough := low + uint64(0x80-s.Lowest)*ones
	neither := (low ^ uint64(s.Also[0])*ones + 0x7f*ones) & (low ^ uint64(s.Also[1])*ones + 0x7f*ones)
	return (^(highEnough & neither) | (low + ones) | word) & tops * gather >> 56
}
