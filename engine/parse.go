package engine

import (
	"errors"
	"fmt"
)

// Parse reads a player's cards and the board, which may be empty, and checks
// that they make a hand under these rules. See [ParseCards] for the spellings.
func (r *Rules) Parse(hole, board []byte) (hand Hand, err error) {
	if r.suitless {
		err = r.parseSuitless(&hand, hole, board)
		return hand, err
	}
	if r.readUsual(&hand, hole, board) {
		return hand, nil
	}
	return r.parseAny(hole, board)
}

// parseAny is the definition of a hand with suits.
func (r *Rules) parseAny(hole, board []byte) (hand Hand, err error) {
	builder := handBuilder{hand: &hand}
	if err := builder.read(hole); err != nil {
		return hand, err
	}
	inHole := builder.count
	if err := builder.read(board); err != nil {
		return hand, err
	}
	err = r.finish(&hand, inHole, builder.count-inHole)
	return hand, err
}

// NewHand checks that cards make a hand under these rules. The board may be empty.
func (r *Rules) NewHand(hole, board []Card) (hand Hand, err error) {
	if r.suitless {
		spelled := func(cards []Card) []byte { return new(Hand).appendCards(nil, cards) }
		return r.Parse(spelled(hole), spelled(board))
	}
	builder := handBuilder{hand: &hand}
	for _, cards := range [...][]Card{hole, board} {
		for _, card := range cards {
			if err := builder.add(card, true); err != nil {
				return hand, err
			}
		}
	}
	err = r.finish(&hand, len(hole), len(board))
	return hand, err
}

// finish checks a hand whose cards are all added.
func (r *Rules) finish(hand *Hand, hole, board int) error {
	if err := r.checkShape(hole, board); err != nil {
		return err
	}
	hand.hole, hand.total = uint8(hole), uint8(hole+board)
	if r.lowest > 2 {
		for _, card := range hand.cards[:hand.total] {
			if card.Rank() < r.lowest {
				return fmt.Errorf("the card %s is not in a short deck, which starts at %s", card, r.lowest)
			}
		}
	}
	return nil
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

func (s *shape) allows(hole, board int) bool {
	if s.omaha {
		return 4 <= hole && hole <= 6 && 3 <= board && board <= 5
	}
	if s.badugi {
		return hole == badugiSize && board == 0
	}
	return s.least <= hole+board && hole+board <= s.most && hole > 0 && board <= 5
}

func (r *Rules) checkShape(hole, board int) error {
	switch s, total := r.shape, hole+board; {
	case s.allows(hole, board):
		return nil
	case s.omaha:
		return fmt.Errorf("%s takes 4 to 6 hole cards and, behind a | or in a column, 3 to 5 on the board, not %d and %d", r.name, hole, board)
	case s.badugi && board > 0:
		return errors.New("a badugi hand has no board")
	case total != s.most && s.least == s.most:
		return fmt.Errorf("%s takes %d cards, not %d", r.name, s.most, total)
	case total < s.least || total > s.most:
		return fmt.Errorf("%s takes %d to %d cards, not %d", r.name, s.least, s.most, total)
	}
	return fmt.Errorf("%s takes hole cards and at most 5 on the board, not %d and %d", r.name, hole, board)
}

// A handBuilder adds cards to a hand and rejects duplicates. Cards beyond maxCards
// are counted but not stored, so that the error can give their number.
type handBuilder struct {
	hand  *Hand
	seen  cardSet
	count int
}

// read adds the cards in text. It decodes the usual spelling, such as "As", by
// table, and passes the text from the first other spelling on to scanCards.
func (b *handBuilder) read(text []byte) error {
	cards, seen, count, at := &b.hand.cards, b.seen, uint(b.count), 0
	for at < len(text)-1 && count < maxCards {
		if card := usualCard(text[at:]); card.bit()&^seen != 0 {
			cards[count] = card
			seen, count, at = seen|card.bit(), count+1, at+2
		} else if text[at] == ' ' {
			at++
		} else {
			break
		}
	}
	b.seen, b.count = seen, int(count)
	if at == len(text) {
		return nil
	}
	return scanCards(text[at:], b.add)
}

func (b *handBuilder) add(card Card, suited bool) error {
	if !suited {
		return noSuitError(card)
	}
	if b.seen&card.bit() != 0 {
		return fmt.Errorf("the card %s appears twice", card)
	}
	if b.count < maxCards {
		b.hand.cards[b.count] = card
	}
	b.seen |= card.bit()
	b.count++
	return nil
}
