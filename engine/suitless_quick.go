package engine

import "encoding/binary"

// What a character of a suitless hand adds to the hand's sum, above its rankKey.
const (
	oneCard      = 1 << 32
	oneCharacter = 1 << 40
	openTen      = 1 << 48 // shifted by the place of its 1
)

// characterSums is by place and character. What is no card adds nothing. A 0
// takes away what a 1 just before it adds, so only whole tens leave no trace.
var characterSums = func() (sums [8][256]uint64) {
	for place := range sums {
		at := &sums[place]
		for rank := Rank(2); rank <= Ace; rank++ {
			upper := rank.String()[0]
			at[upper] = oneCharacter | oneCard | uint64(rankKeys[rank-2])
			at[upper|0x20] = at[upper] // lower case; a digit is its own
		}
		at['1'] = at['T'] + openTen<<place
		if place > 0 {
			at['0'] = oneCharacter - openTen<<(place-1)
		}
	}
	return sums
}()

// quickSuitless scores hands typed the usual way, as five ranks and nothing else,
// without a branch that depends on the cards. It stops at any other, which is
// left to the parser, and returns how many it has scored.
func (t *tables) quickSuitless(classes []Class, hands [][]byte) int {
	s, index, byRanks := &characterSums, t.index, t.byRanks
	classes = classes[:len(hands)]
	for i, text := range hands {
		n := len(text)
		if n < 5 || n > 8 {
			return i
		}
		// The characters from the fifth on, padded with zeros.
		tail := binary.LittleEndian.Uint32(text[n-4:]) >> (8 * uint(8-n) & 31)
		sum := s[0][text[0]] + s[1][text[1]] + s[2][text[2]] + s[3][text[3]] +
			s[4][text[4]] + s[5][byte(tail>>8)] + s[6][byte(tail>>16)] + s[7][tail>>24]
		if sum/oneCard != uint64(n)*(oneCharacter/oneCard)+5 {
			return i
		}
		// Five of a kind carries into the next digit, where no class is stored.
		if classes[i] = byRanks[index.of(rankKey(sum))]; classes[i] == 0 {
			return i
		}
	}
	return len(hands)
}
