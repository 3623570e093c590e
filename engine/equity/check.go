package equity

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// A HandError is a fault of one of a spot's hands.
type HandError struct {
	// Hand is an index of the spot's Hands.
	Hand int
	Err  error
}

func (e *HandError) Error() string { return fmt.Sprintf("hand %d: %v", e.Hand+1, e.Err) }

func (e *HandError) Unwrap() error { return e.Err }

// ErrHandSize is wrapped by the error for a hand that has too few or too many cards.
var ErrHandSize = errors.New("it does not fit the game")

// newTable checks a spot.
func newTable(given *Spot) (*table, error) {
	spot, err := settleGame(*given)
	if err != nil {
		return nil, err
	}
	t := &table{game: spot.Game, players: make([]player, len(spot.Hands))}
	if err := cmp.Or(checkGame(t.game), t.checkSizes(spot), t.setPots(spot.Pots)); err != nil {
		return nil, err
	}
	if err := t.takeKnownCards(spot); err != nil {
		return nil, err
	}
	needed := t.boardToCome
	for i, r := range spot.Hands {
		if needed += t.players[i].toCome; r.cards != nil {
			continue
		}
		if needed += t.game.Hole; !t.players[i].setRange(r, t.deck) {
			return nil, &HandError{i, t.whyNothingIsLeft(r)}
		}
	}
	if needed > len(t.deck) {
		return nil, fmt.Errorf("%d cards are still to be dealt, and only %d are left", needed, len(t.deck))
	}
	if t.fit = 1; !t.hasRanges() {
		return t, nil
	}
	for i := range t.players {
		t.players[i].numberHands()
	}
	t.fit = t.estimateFit()
	return t, t.checkFit()
}

func (t *table) checkSizes(spot *Spot) error {
	name := t.game.Name
	switch t.boardToCome = t.game.Board - len(spot.Board); {
	case len(spot.Hands) < 2 || len(spot.Hands) > deal.MaxSeats:
		return fmt.Errorf("a spot needs 2 to %d hands, not %d", deal.MaxSeats, len(spot.Hands))
	case t.game.IsStud() && len(spot.Board) > 0:
		return fmt.Errorf("%s has no board", name)
	case t.boardToCome < 0:
		return fmt.Errorf("the board has %d cards, and %s has at most %d", len(spot.Board), name, t.game.Board)
	}
	fewest, most := holeSizes(t.game)
	for i, r := range spot.Hands {
		switch count := len(r.cards); {
		case r.Len() == 0:
			return &HandError{i, errors.New("it is empty")}
		case r.cards == nil && most != 2:
			return &HandError{i, fmt.Errorf("ranges are for hold'em and short deck, and %s needs each card with its suit", name)}
		case r.cards == nil || fewest <= count && count <= most:
		case fewest == most:
			return &HandError{i, fmt.Errorf("%w: %s takes %d cards, not %d", ErrHandSize, name, most, count)}
		default:
			return &HandError{i, fmt.Errorf("%w: %s takes %d to %d cards, not %d", ErrHandSize, name, fewest, most, count)}
		}
	}
	return nil
}

func (t *table) setPots(pots []Pot) error {
	if len(pots) == 0 {
		t.pots = []pot{{1, 1<<len(t.players) - 1}}
	}
	for i, p := range pots {
		if len(p.Players) == 0 || slices.Min(p.Players) < 0 || slices.Max(p.Players) >= len(t.players) {
			return fmt.Errorf("the players of pot %d must be one or more indexes of the hands", i+1)
		}
		t.pots = append(t.pots, pot{amount: p.Amount})
		for _, player := range p.Players {
			t.pots[i].players |= 1 << player
		}
	}
	return nil
}

// decks has the cards of each game's deck, by the game's rules.
var decks = func() map[*engine.Rules][]engine.Pile {
	all := make(map[*engine.Rules][]engine.Pile)
	for _, rules := range engine.All() {
		for _, card := range rules.Deck() {
			all[rules] = append(all[rules], engine.PileOf(card))
		}
	}
	return all
}()

var onlyWeight = []uint32{1}

// takeKnownCards fills the board, the dead cards and the known hands, and leaves the other cards in the deck.
func (t *table) takeKnownCards(spot *Spot) (err error) {
	deck := decks[t.game.Rules]
	var taken engine.Pile
	take := func(cards []engine.Card) (pile engine.Pile, _ error) {
		for _, card := range cards {
			one := engine.PileOf(card)
			switch {
			case int(card.Rank()) <= int(engine.Ace)-len(deck)/suitCount:
				return pile, fmt.Errorf("the card %s is not in a short deck", card)
			case pile.Overlaps(one):
				return pile, fmt.Errorf("the card %s appears twice", card)
			case taken.Overlaps(one):
				return pile, fmt.Errorf("the card %s is also %s", card, t.placesOf(one))
			}
			pile, taken = pile.With(one), taken.With(one)
		}
		return pile, nil
	}
	if t.board, err = take(spot.Board); err != nil {
		return fmt.Errorf("the board: %w", err)
	}
	if t.dead, err = take(spot.Dead); err != nil {
		return fmt.Errorf("the dead cards: %w", err)
	}
	for i, r := range spot.Hands {
		if r.cards == nil {
			continue
		}
		hand, err := take(r.cards)
		if err != nil {
			return &HandError{i, err}
		}
		if t.players[i] = (player{hands: []engine.Pile{hand}, weights: onlyWeight, known: true}); t.game.IsStud() {
			t.players[i].toCome = t.game.Hole - len(r.cards)
		}
	}
	t.deck = without(nil, deck, taken)
	return nil
}

// placesOf says where some known cards are.
func (t *table) placesOf(cards ...engine.Pile) string {
	var places []string
	note := func(pile engine.Pile, place string) {
		if slices.ContainsFunc(cards, pile.Overlaps) {
			places = append(places, place)
		}
	}
	note(t.board, "on the board")
	note(t.dead, "dead")
	for i := range t.players {
		if p := &t.players[i]; p.known {
			note(p.hands[0], fmt.Sprint("in hand ", i+1))
		}
	}
	return strings.Join(places, " or ")
}

func (t *table) whyNothingIsLeft(r Range) error {
	places := t.placesOf(r.hands...)
	if lowest := decks[t.game.Rules][0].Bits(); slices.ContainsFunc(r.hands, func(hand engine.Pile) bool { return hand.Bits()&((lowest-1)*0x0001_0001_0001_0001) != 0 }) {
		places = strings.TrimPrefix(places+" or not in a short deck", " or ")
	}
	return fmt.Errorf("nothing is left of the range: each of its hands has a card that is %s", places)
}
