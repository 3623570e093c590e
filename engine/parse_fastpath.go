package engine

import (
	"encoding/binary"
	"math/bits"
)

// usualCards maps two characters, such as "As" in any case, to a card's index plus 1, and others to 0.
var usualCards [1 << 16]uint8

func init() {
	const lowerCase = 0x20
	for index := range uint8(deckSize) {
		rank, suit := uint16(spellings[index][0]), uint16(spellings[index][1])
		for _, rank := range []uint16{rank, rank | lowerCase} { // a digit has that bit already
			usualCards[suit<<8|rank] = index + 1
			usualCards[(suit&^lowerCase)<<8|rank] = index + 1
		}
	}
}

// readUsual reads cards that are joined, each as a rank and a suit. It checks
// them all at the end, and reports whether they make a hand.
func (r *Rules) readUsual(hand *Hand, hole, board []byte) bool {
	inHole, onBoard := len(hole)/2, len(board)/2
	if (len(hole)|len(board))&1 != 0 || !r.shape.allows(inHole, onBoard) {
		return false
	}
	seen := readPairs(hand.cards[:inHole], hole) | readPairs(hand.cards[inHole:][:onBoard], board)
	hand.hole, hand.total = uint8(inHole), uint8(inHole+onBoard)
	const everySuit = 0x0001_0001_0001_0001
	inDeck := seen &^ ((1<<(r.lowest-2) - 1) * everySuit)
	return bits.OnesCount64(uint64(inDeck)) == inHole+onBoard
}

func readPairs(cards []Card, text []byte) (seen cardSet) {
	for i := range cards {
		cards[i] = Card{usualCards[binary.LittleEndian.Uint16(text[2*i:2*i+2])] - 1}
		seen |= cards[i].bit()
	}
	return seen
}

// scoreUsualSeven is Score for two cards and a board of five, which need not be kept.
// It returns 0 for what readUsual would refuse.
func (t *tables) scoreUsualSeven(hole *[4]byte, board *[10]byte) Class {
	var sum handKey
	var seen cardSet
	add := func(text []byte) {
		index := usualCards[binary.LittleEndian.Uint16(text)] - 1
		sum, seen = sum+cardKeys[index], seen|cardBits[index]
	}
	add(hole[:])
	add(hole[2:])
	add(board[:])
	add(board[2:])
	add(board[4:])
	add(board[6:])
	add(board[8:])
	if bits.OnesCount64(uint64(seen)) != 7 {
		return 0
	}
	if suits := suitsWith(5, sum); suits != 0 && t.byFlush != nil {
		return t.byFlush[rankSet(seen>>(16*suits.first()))]
	}
	return t.byRanks[t.index.of(rankKey(sum))]
}
