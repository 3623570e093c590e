package engine

import (
	"math/bits"
	"slices"
)

// eachBestFive visits each five cards that give a hand its class, earlier cards first,
// until visit returns false. The first fromHole of them are the player's own.
func (r *Rules) eachBestFive(hand *Hand, class Class, visit func(cards [5]Card, fromHole int) bool) {
	t, cards := r.loadTables(), hand.cards[:hand.total]
	// Each mask is the next larger number with five bits set.
	for mask := uint(0b11111); mask < 1<<len(cards); {
		if fromHole := bits.OnesCount(mask & (1<<hand.hole - 1)); !r.shape.omaha || fromHole == 2 {
			var chosen [5]Card
			for i, rest := 0, mask; rest != 0; i, rest = i+1, rest&(rest-1) {
				chosen[i] = cards[bits.TrailingZeros(rest)]
			}
			if t.evaluate(chosen[:]) == class && !visit(chosen, fromHole) {
				return
			}
		}
		carried := mask + mask&-mask
		mask = carried | (mask^carried)>>(2+bits.TrailingZeros(mask))
	}
}

// AppendBest appends the five cards that make the best hand, with no separator and
// the deciding cards first. It appends nothing for a hand with no low, and in
// badugi the cards that play.
func (r *Rules) AppendBest(dst []byte, hand *Hand) []byte {
	t, class := r.loadTables(), r.Evaluate(hand)
	if !r.has(class) || t.verdicts[class-1].category == noLow {
		return dst
	}
	if r.shape.badugi {
		return hand.appendCards(dst, t.badugiCards(hand))
	}
	r.eachBestFive(hand, class, func(cards [5]Card, _ int) bool {
		deciding := r.judge(newFiveCardHand(cards)).ranks
		slices.SortStableFunc(cards[:], func(a, b Card) int {
			return slices.Index(deciding[:], a.Rank()) - slices.Index(deciding[:], b.Rank())
		})
		dst = hand.appendCards(dst, cards[:])
		return false
	})
	return dst
}
