package engine

import "math/rand/v2"

// Deck returns the cards that these rules deal from, lowest rank first.
func (r *Rules) Deck() (deck []Card) {
	for index := range uint8(deckSize) {
		if card := (Card{index}); card.Rank() >= r.lowest {
			deck = append(deck, card)
		}
	}
	return deck
}

// Random deals a full hand from a shuffled deck. The hand depends only on the
// numbers that source yields.
func (r *Rules) Random(source rand.Source) Hand {
	return r.deal(source, r.shape.dealtHole, r.shape.dealtBoard)
}

func (r *Rules) deal(source rand.Source, hole, board uint8) Hand {
	hand := Hand{hole: hole, total: hole + board, suitless: r.suitless}
	var dealt cardSet
	for i := range hand.cards[:hand.total] {
		for {
			card := Card{uint8(source.Uint64() >> 58)}
			if card.index < deckSize && card.Rank() >= r.lowest && dealt&card.bit() == 0 {
				hand.cards[i], dealt = card, dealt|card.bit()
				break
			}
		}
	}
	return hand
}
