package engine

import (
	"encoding/binary"
	"math"
)

// The fast path adds up one number for each character of a hand. The low 32 bits of
// the sum are the rankKey, and these are the units of the counters above it.
const (
	oneCard      = 1 << 32
	oneCharacter = 1 << 40
	pendingTen   = 1 << 48 // shifted left by the position of the "1"
)

// characterSums gives that number by position and character. An invalid character
// adds nothing, so the character count comes out short. A "1" adds a pendingTen bit
// and a "0" right after it subtracts that bit, so the bits cancel only for "10".
var characterSums = func() (sums [8][256]uint64) {
	for position := range sums {
		at := &sums[position]
		for rank := Rank(2); rank <= Ace; rank++ {
			upper := rank.String()[0]
			at[upper] = oneCharacter | oneCard | uint64(rankKeys[rank-2])
			at[upper|0x20] = at[upper] // lower case; a digit is its own
		}
		at['1'] = at['T'] + pendingTen<<position
		if position > 0 {
			at['0'] = oneCharacter - pendingTen<<(position-1)
		}
	}
	return sums
}()

// addSuitless is the first step of ScoreUsual for five ranks and nothing else. It has no branch that depends on the cards.
func (sums *rankSums) addSuitless(hands handSet, holes *Column) {
	s, data := &characterSums, holes.Data[:cap(holes.Data)]
	for ; hands != 0; hands &= hands - 1 {
		i := hands.first()
		hole := holes.Spans[i]
		start, n := int(hole.Start), uint(hole.End-hole.Start)
		if n-5 > 3 || start+8 > len(data) {
			continue
		}
		text := binary.LittleEndian.Uint64(data[start:start+8:start+8]) & (math.MaxUint64 >> (8 * (8 - n) % 64)) // padded with zeros
		sum := s[0][byte(text)] + s[1][byte(text>>8)] + s[2][byte(text>>16)] + s[3][byte(text>>24)] +
			s[4][byte(text>>32)] + s[5][byte(text>>40)] + s[6][byte(text>>48)] + s[7][text>>56]
		if sum/oneCard == uint64(n)*(oneCharacter/oneCard)+5 {
			sums[i] = rankKey(sum) // five of a kind carries into the next digit, where no class is stored
		}
	}
}

// dropBoards takes back the sums of the suitless hands that have a board.
func (sums *rankSums) dropBoards(boards *Column) {
	for i, board := range boards.Spans {
		if board.End > board.Start {
			sums[i] = 0
		}
	}
}
