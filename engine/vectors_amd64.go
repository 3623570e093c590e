//go:build !purego

package engine

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2

// handsAtOnce is how many hands fill a vector.
const handsAtOnce = 4

// addUsualSevens is addSevens, four hands at a time, for the hands that are spelled as we write them and are no flush. It returns the other hands.
func (sums *rankSums) addUsualSevens(holes, boards *Column) (rest handSet) {
	count := len(boards.Spans) &^ (handsAtOnce - 1)
	if !hasVectors || count == 0 {
		return firstHands(len(boards.Spans))
	}
	_ = holes.Spans[count-1]
	return firstHands(len(boards.Spans)) &^ addSevensByVectors(sums, holes, boards, count, &cardVectors)
}

// addUsualSuitless is addSuitless, four hands at a time, for the hands of up to seven characters in upper case. It returns the other hands.
func (sums *rankSums) addUsualSuitless(holes *Column) (rest handSet) {
	count := len(holes.Spans) &^ (handsAtOnce - 1)
	if !hasVectors || count == 0 {
		return firstHands(len(holes.Spans))
	}
	return firstHands(len(holes.Spans)) &^ addSuitlessByVectors(sums, holes, count, &cardVectors)
}

//go:noescape
func addSevensByVectors(sums *rankSums, holes, boards *Column, count int, tables *vectorTables) (added handSet)

//go:noescape
func addSuitlessByVectors(sums *rankSums, holes *Column, count int, tables *vectorTables) (added handSet)

// vectorTables are the tables in which one instruction looks up 32 characters. Each has 16 entries, so a character
// is first turned into a slot: see rankSlot and suitSlot.
type vectorTables struct {
	ranks, suits [16]byte // the character that has the slot, which tells it from others with the same slot
	keyBytes     [4][16]byte
	// The sum of a rank's number and a suit's number tells all cards apart, and is not 0.
	rankNumbers, suitNumbers [16]byte
	// Each of these counts two suits, in four bits each.
	suitCounts [2][16]byte
	// Each of these moves the seven cards of a hand round by one more place, so that each card meets every other.
	turns [3][16]byte
}

// The last four bits of a character are its slot. Two ranks and one suit are moved to slots that are free.
const lastRankInPlace, rankShift, lastSuitSlot = 'P', 11, 'o'

func rankSlot(char byte) byte {
	if char > lastRankInPlace {
		char += rankShift
	}
	return char % 16
}

func suitSlot(char byte) byte { return min(char, lastSuitSlot) % 16 }

var cardVectors = func() (t vectorTables) {
	t.ranks[0], t.suits[0] = 1, 1 // or the character 0 would pass for a card
	for index := range uint8(deckSize) {
		card := Card{index}
		rankChar, suitChar := card.Rank().String()[0], card.Suit().String()[0]
		rank, suit := rankSlot(rankChar), suitSlot(suitChar)
		t.ranks[rank], t.rankNumbers[rank] = rankChar, byte(card.Rank())
		t.suits[suit], t.suitNumbers[suit] = suitChar, 16*byte(card.Suit())
		t.suitCounts[card.Suit()/2][suit] = 1 << (card.Suit() % 2 * 4)
		for i := range t.keyBytes {
			t.keyBytes[i][rank] = byte(rankKeys[card.Rank()-2] >> (8 * i))
		}
	}
	const cards, giveZero = 7, 0x80
	for i := range t.turns {
		for at := range 16 {
			if t.turns[i][at] = giveZero; at%8 < cards {
				t.turns[i][at] = byte(at/8*8 + (at%8+i+1)%cards)
			}
		}
	}
	return t
}()
