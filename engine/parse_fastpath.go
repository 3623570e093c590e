package engine

import (
	"encoding/binary"
	"math/bits"
)

// usualCards maps two characters, such as "As" in any case, to a card's index plus 1, and others to 0.
// It adds notAsWritten unless the rank is in upper case and the suit in lower case.
var usualCards [1 << 16]uint8

const notAsWritten = 64

func init() {
	const lowerCase = 0x20
	for index := range uint8(deckSize) {
		rank, suit := uint16(spellings[index][0]), uint16(spellings[index][1])
		for _, rank := range []uint16{rank, rank | lowerCase} { // a digit has that bit already
			usualCards[suit<<8|rank] = notAsWritten + index + 1
			usualCards[(suit&^lowerCase)<<8|rank] = notAsWritten + index + 1
		}
		usualCards[suit<<8|rank] -= notAsWritten
	}
}

// usualCard reads the first two characters of a text. If they are no card, the result has no bit.
func usualCard(text []byte) Card {
	return Card{(usualCards[binary.LittleEndian.Uint16(text)] - 1) % notAsWritten}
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
		cards[i] = usualCard(text[2*i : 2*i+2])
		seen |= cards[i].bit()
	}
	return seen
}

// addSevens is the first step of ScoreUsual for two cards and a board of five. It gives a flush its class at once.
func (sums *rankSums) addSevens(hands handSet, holes, boards *Column, byFlush, classes []Class) (areAsWritten bool) {
	var marks uint8
	for ; hands != 0; hands &= hands - 1 {
		i := hands.first()
		inHole, onBoard := holes.Spans[i], boards.Spans[i]
		if inHole.End-inHole.Start != 4 || onBoard.End-onBoard.Start != 10 {
			marks |= notAsWritten
			continue
		}
		var sum handKey
		var seen cardSet
		add := func(text []byte) {
			card := usualCards[binary.LittleEndian.Uint16(text)]
			index := (card - 1) % notAsWritten
			sum, seen, marks = sum+cardKeys[index], seen|cardBits[index], marks|card
		}
		hole, board := (*[4]byte)(holes.Data[inHole.Start:inHole.End]), (*[10]byte)(boards.Data[onBoard.Start:onBoard.End])
		add(hole[:])
		add(hole[2:])
		add(board[:])
		add(board[2:])
		add(board[4:])
		add(board[6:])
		add(board[8:])
		switch suits := suitsWith(5, sum); {
		case bits.OnesCount64(uint64(seen)) != 7:
			marks |= notAsWritten
		case suits != 0 && byFlush != nil:
			classes[i] = byFlush[rankSet(seen>>(16*suits.first()))]
		default:
			sums[i] = rankKey(sum)
		}
	}
	return marks < notAsWritten
}
