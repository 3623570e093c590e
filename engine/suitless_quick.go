package engine

import "encoding/binary"

// What a character of a suitless hand adds to the hand's sum, above its
// rankKey: a count of cards, and a flag that survives adding up.
const (
	oneCard   = 1 << 40
	notACard  = 1 << 48
	everyByte = 0x0101010101010101
)

// characterSums counts a ten at its 0 and passes over its 1.
var characterSums = func() (sums [256]uint64) {
	for char := range sums {
		sums[char] = notACard
	}
	for rank := Rank(2); rank <= Ace; rank++ {
		upper := rank.String()[0]
		sums[upper] = oneCard | uint64(rankKeys[rank-2])
		sums[upper|0x20] = sums[upper] // lower case; a digit is its own
	}
	sums['0'], sums['1'] = sums['T'], 0
	return sums
}()

// quickSuitless scores a hand typed the usual way, as five ranks and nothing
// else, without a branch that depends on the cards. It returns 0 for anything
// else, which is then left to the parser.
func (t *tables) quickSuitless(text []byte) Class {
	n := len(text)
	if n < 5 || n > 8 {
		return 0
	}
	// Two overlapping loads fetch the text, and 1s, which add nothing, pad it.
	head, tail := binary.LittleEndian.Uint32(text), binary.LittleEndian.Uint32(text[n-4:])
	word := uint64(head) | uint64(tail)<<(8*uint(n-4)&63)
	if bytesEqual(word, '1')<<8 != bytesEqual(word, '0') || text[n-1] == '1' {
		return 0 // a 1 or a 0 that is no part of a 10
	}
	padding := uint64('1' * everyByte)
	word |= padding << 8 << (8 * uint(n-1) & 63)

	s := &characterSums
	sum := s[byte(word)] + s[byte(word>>8)] + s[byte(word>>16)] + s[byte(word>>24)] +
		s[byte(word>>32)] + s[byte(word>>40)] + s[byte(word>>48)] + s[byte(word>>56)]
	if sum/oneCard != 5 {
		return 0
	}
	// Five of a kind carries into the next digit, where no class is stored.
	return t.byRanks[t.index.of(rankKey(sum))]
}

// bytesEqual sets the top bit of each byte of word that equals char.
func bytesEqual(word uint64, char byte) uint64 {
	const low7 = 0x7f * everyByte
	diff := word ^ uint64(char)*everyByte
	return ^(diff&low7 + low7 | diff | low7)
}
