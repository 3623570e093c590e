package engine

// Beat returns the different held cards that beat the lead, lowest first: those
// of its suit with a higher rank, the ace being highest.
func Beat(lead Card, held []Card) []Card {
	var holds cardSet
	for _, card := range held {
		holds |= card.bit()
	}
	var winners []Card
	for rank := lead.Rank() + 1; rank <= Ace; rank++ {
		if card := NewCard(rank, lead.Suit()); holds&card.bit() != 0 {
			winners = append(winners, card)
		}
	}
	return winners
}
