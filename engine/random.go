package engine

import "math/rand/v2"

// Random deals a hand from a shuffled deck. The hand depends only on the
// numbers that source yields.
func (r *Rules) Random(source rand.Source) Hand {
	hand := Hand{hole: 5, total: 5, suitless: r.suitless}
	var dealt cardSet
	for i := range hand.cards[:hand.total] {
		for {
			card := Card{uint8(source.Uint64() >> 58)}
			if card.index < deckSize && dealt&card.bit() == 0 {
				hand.cards[i], dealt = card, dealt|card.bit()
				break
			}
		}
	}
	return hand
}
