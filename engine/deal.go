package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Seat is one of the four positions at a table.
type Seat uint8

// The seats, clockwise.
const (
	North Seat = iota
	East
	South
	West
)

// String returns the seat's name, such as "North", or "?" if it is no seat.
func (s Seat) String() string {
	return [...]string{"North", "East", "South", "West", "?"}[min(s, West+1)]
}

// Deal hands out a full deck one card at a time, clockwise from the seat after
// the dealer. The hands are indexed by [Seat], and sorted by suit, then rank.
func Deal(dealer Seat, deck []Card) (hands [4][13]Card, err error) {
	if err := checkDeck(deck); err != nil {
		return hands, err
	}
	for i, card := range deck {
		hands[(int(dealer)+1+i)%4][i/4] = card
	}
	for seat := range hands {
		slices.SortFunc(hands[seat][:], func(a, b Card) int { return cmp.Compare(a.bit(), b.bit()) })
	}
	return hands, nil
}

// checkDeck names the cards that are repeated or missing, suit first as decks
// are written.
func checkDeck(deck []Card) error {
	var count [deckSize]int
	for _, card := range deck {
		count[card.index]++
	}
	var repeated, missing, faults []string
	for index, n := range count {
		card := Card{uint8(index)}
		name := strings.ToUpper(card.Suit().String()) + card.Rank().String()
		if n > 1 {
			repeated = append(repeated, name)
		} else if n == 0 {
			missing = append(missing, name)
		}
	}
	if repeated != nil {
		faults = append(faults, "repeats "+strings.Join(repeated, " "))
	}
	if missing != nil {
		faults = append(faults, "is missing "+strings.Join(missing, " "))
	}
	if faults != nil {
		return fmt.Errorf("the deck %s", strings.Join(faults, " and "))
	}
	return nil
}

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
