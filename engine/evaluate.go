package engine

import (
	"math/bits"
	"slices"
)

// A handKey is the sum of some cards' keys: their rankKey in the low half, and
// above it how many there are of each suit, four bits a suit.
type handKey uint64

var cardKeys = func() (keys [256]handKey) {
	for index := range deckSize {
		keys[index] = handKey(rankKeys[index/4]) | 1<<(32+4*(index%4))
	}
	return keys
}()

func sumKeys(cards []Card) (sum handKey) {
	for _, card := range cards {
		sum += cardKeys[card.index]
	}
	return sum
}

// A suitSet has the top bit of a suit's four set.
type suitSet uint16

func (s suitSet) first() Suit { return Suit(bits.TrailingZeros16(uint16(s)) / 4) }

// suitsWith finds the suits that have at least count of up to seven cards. It adds
// 8-count to each suit's four-bit counter, which sets the top bit of only such a suit.
func suitsWith(count int, sum handKey) suitSet {
	return (suitSet(sum>>32) + suitSet(8-count)*0x1111) & 0x8888
}

func ranksIn(suit Suit, cards []Card) rankSet {
	var set cardSet
	for _, card := range cards {
		set |= card.bit()
	}
	return rankSet(set >> (16 * suit))
}

// Evaluate returns the class of a hand. It does not allocate.
func (r *Rules) Evaluate(hand *Hand) Class {
	t := r.loadTables()
	switch {
	case t.omaha != nil:
		return t.evaluateOmaha(hand)
	case t.byBadugi != nil:
		class, _ := t.bestBadugi(hand.cards[:hand.total])
		return class
	}
	return t.evaluate(hand.cards[:hand.total])
}

// AppendClasses appends what [Rules.Evaluate] returns for each hand, and is faster
// than that for many.
func (r *Rules) AppendClasses(classes []Class, hands []Hand) []Class {
	classes = slices.Grow(classes, len(hands))
	t, added := r.loadTables(), classes[len(classes):][:len(hands)]
	for i := 0; i < len(hands); i++ {
		if t.omaha != nil {
			added[i] = t.evaluateOmaha(&hands[i])
		} else if t.byBadugi != nil {
			added[i] = r.Evaluate(&hands[i])
		} else if i += t.evaluateSevens(added[i:], hands[i:]); i < len(hands) {
			added[i] = t.evaluate(hands[i].cards[:hands[i].total])
		}
	}
	return classes[:len(classes)+len(hands)]
}

// evaluateSevens stops at the first hand that is a flush or has fewer cards, and returns
// its index. With no call in the loop, all that it needs stays in registers.
func (t *tables) evaluateSevens(classes []Class, hands []Hand) int {
	keys, index, byRanks, classes := &cardKeys, t.index, t.byRanks, classes[:len(hands)]
	for i := range hands {
		c := &hands[i].cards
		sum := keys[c[0].index] + keys[c[1].index] + keys[c[2].index] + keys[c[3].index] + keys[c[4].index] + keys[c[5].index] + keys[c[6].index]
		if hands[i].total != 7 || suitsWith(5, sum) != 0 {
			return i
		}
		classes[i] = byRanks[index.of(rankKey(sum))]
	}
	return len(hands)
}

// evaluate finds the best five of five to seven cards in one look-up. Seven cards
// cannot hold both a flush and a full house or four of a kind, so for a flush only
// the cards of that suit matter.
func (t *tables) evaluate(cards []Card) Class {
	sum := sumKeys(cards)
	if suits := suitsWith(5, sum); suits != 0 && t.byFlush != nil {
		return t.byFlush[ranksIn(suits.first(), cards)]
	}
	return t.byRanks[t.index.of(rankKey(sum))]
}
