package engine

import (
	"math/bits"
	"slices"
)

// eachFive visits the five cards that a hand may play, earlier cards first,
// until visit returns false.
func (r *Rules) eachFive(hand *Hand, visit func([5]Card) bool) {
	cards := hand.cards[:hand.total]
	// Each mask is the next larger number with five bits set.
	for mask := uint(0b11111); mask < 1<<len(cards); {
		if !r.shape.omaha || bits.OnesCount(mask&(1<<hand.hole-1)) == 2 {
			var chosen [5]Card
			for i, rest := 0, mask; rest != 0; i, rest = i+1, rest&(rest-1) {
				chosen[i] = cards[bits.TrailingZeros(rest)]
			}
			if !visit(chosen) {
				return
			}
		}
		carried := mask + mask&-mask
		mask = carried | (mask^carried)>>(2+bits.TrailingZeros(mask))
	}
}

// AppendBest appends the five cards that play, joined, the deciding ones first.
// A hand with no low has none.
func (r *Rules) AppendBest(dst []byte, hand *Hand) []byte {
	t, class := r.lookUp(), r.Evaluate(hand)
	if t.verdicts[class-1].category == noLow {
		return dst
	}
	r.eachFive(hand, func(cards [5]Card) bool {
		if t.evaluate(cards[:]) != class {
			return true
		}
		deciding := r.judge(fiveOf(cards)).ranks
		slices.SortStableFunc(cards[:], func(a, b Card) int {
			return slices.Index(deciding[:], a.Rank()) - slices.Index(deciding[:], b.Rank())
		})
		dst = hand.appendCards(dst, cards[:])
		return false
	})
	return dst
}

func fiveOf(cards [5]Card) five {
	hand := five{oneSuit: true}
	for i, card := range cards {
		hand.ranks[i] = card.Rank()
		hand.oneSuit = hand.oneSuit && card.Suit() == cards[0].Suit()
	}
	return hand
}
