package engine

// Deck returns the cards that these rules deal from, lowest rank first.
func (r *Rules) Deck() (deck []Card) {
	for index := range uint8(deckSize) {
		if card := (Card{index}); card.Rank() >= r.lowest {
			deck = append(deck, card)
		}
	}
	return deck
}
