package engine

import (
	"errors"
	"fmt"
)

var suitless = &Rules{
	name:    "suitless",
	summary: "five cards, suits do not count; ace is 1; kickers are summed",
	order: []category{
		royalStraight, straight, fourOfAKind, fullHouse, threeOfAKind, twoPair, pair, highCard,
	},
	judge:    judgeSuitless,
	shape:    fiveCards,
	lowest:   2,
	suitless: true,
	tables:   new(lazyTables),
}

func judgeSuitless(hand five) verdict {
	v := byMatches(hand.ranks, Rank.aceLow)
	a, b, c, d, e := v.values[0], v.values[1], v.values[2], v.values[3], v.values[4]
	switch {
	case v.ranks == [5]Rank{King, Queen, Jack, 10, Ace}:
		return verdict{category: royalStraight, ranks: [5]Rank{Ace, King, Queen, Jack, 10}}
	case v.inSequence():
		v.category = straight
	case v.category == threeOfAKind:
		v.values = [5]int{a, d + e}
	case v.category == pair:
		v.values = [5]int{a, c + d + e}
	case v.category == highCard:
		v.values = [5]int{a + b + c + d + e}
	}
	return v
}

func (r *Rules) parseSuitless(hand *Hand, hole, board []byte) error {
	*hand = Hand{hole: 5, total: 5, suitless: true}
	count, anySuited := 0, false
	err := scanCards(hole, func(card Card, suited bool) error {
		anySuited = anySuited || suited
		if count < 5 {
			hand.cards[count] = NewCard(card.Rank(), Clubs)
		}
		count++
		return nil
	})
	first := hand.cards[0]
	switch {
	case err != nil:
		return err
	case anySuited && !r.ignoresSuits:
		return ErrSuited
	case len(board) > 0:
		return errors.New("a suitless hand has no board")
	case count != 5:
		return fmt.Errorf("a suitless hand has 5 cards, not %d", count)
	case [5]Card(hand.cards[:5]) == [5]Card{first, first, first, first, first}:
		return fmt.Errorf("five cards of rank %s: a deck has four", first.Rank())
	}
	return nil
}
