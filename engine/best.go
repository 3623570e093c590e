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
	if cards, ok := r.firstOfRanks(hand, &t.verdicts[class-1].ranks); ok && t.evaluate(cards[:]) == class {
		return hand.appendCards(dst, cards[:])
	}
	return r.appendBestBySearch(dst, hand, class)
}

// firstOfRanks takes the hand's first card of each of five ranks, and if the hand has a flush only cards of that suit.
// They are the cards that appendBestBySearch finds, if they have the hand's class.
func (r *Rules) firstOfRanks(hand *Hand, ranks *[5]Rank) (chosen [5]Card, ok bool) {
	if r.shape.omaha {
		return chosen, false
	}
	cards := hand.cards[:hand.total]
	flush := suitsWith(5, sumKeys(cards))
	var positions [Ace + 1]uint8 // for each rank, a bit for each of its cards
	for i, card := range cards {
		if flush == 0 || !r.flushes || card.Suit() == flush.first() {
			positions[card.Rank()] |= 1 << i
		}
	}
	for i, rank := range ranks {
		if positions[rank] == 0 {
			return chosen, false
		}
		chosen[i] = cards[bits.TrailingZeros8(positions[rank])]
		positions[rank] &= positions[rank] - 1
	}
	return chosen, true
}

func (r *Rules) appendBestBySearch(dst []byte, hand *Hand, class Class) []byte {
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
