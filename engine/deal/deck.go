package deal

import (
	"fmt"
	"math/bits"

	"github.com/showdown/showdown/engine"
)

// A cardSet has a bit for each known card. The bits are in the order 2c, 2d, 2h, 2s, 3c and so on.
type cardSet uint64

var suitOrder = [...]engine.Rank{engine.Clubs: 0, engine.Diamonds: 1, engine.Hearts: 2, engine.Spades: 3}

// setAndRepeats returns the known cards, and the cards that are there more than once.
func (c *Cards) setAndRepeats() (set, repeated cardSet) {
	for i, card := range c.Slice() {
		if !c.hidden[i] {
			bit := cardSet(1) << (4*(card.Rank()-2) + suitOrder[card.Suit()])
			set, repeated = set|bit, repeated|set&bit
		}
	}
	return set, repeated
}

func (c *Cards) set() cardSet {
	set, _ := c.setAndRepeats()
	return set
}

// Glimpse notes cards that the player held and that no action tells, such as the open cards of stud.
func (s *Seat) Glimpse(cards *Cards) { s.glimpsed |= cards.set() }

// A DealtTwiceError reports a card that is in two places at once.
type DealtTwiceError struct {
	cards cardSet // The message names the lowest of these cards.
	where string
}

func (e *DealtTwiceError) Error() string {
	bit := bits.TrailingZeros64(uint64(e.cards))
	return fmt.Sprintf("the card %s%c is %s", engine.Rank(2+bit/4), "cdhs"[bit%4], e.where)
}

// checkDeck returns a [DealtTwiceError] or nil. It looks at every known card, also in hands that were folded.
func (o *Outcome) checkDeck() error {
	onBoards, repeated := o.boardCards()
	if repeated != 0 {
		return &DealtTwiceError{repeated, "on the board twice"}
	}
	// A draw game shuffles folded and discarded cards back in, and so may a game that we do not know.
	reshuffles := o.Game.Draws > 0 || o.Game.Rules == nil
	var inHands cardSet
	for i := range o.Players {
		p := &o.Players[i]
		held, repeated := p.Cards.setAndRepeats()
		if reshuffles && p.folded {
			continue
		}
		if !reshuffles && !p.showed {
			held |= p.glimpsed | p.flashed
		}
		switch {
		case repeated != 0:
			return &DealtTwiceError{repeated, fmt.Sprintf("in the hand of %.40q twice", p.Name)}
		case held&onBoards != 0:
			return &DealtTwiceError{held & onBoards, fmt.Sprintf("in the hand of %.40q and on the board", p.Name)}
		case held&inHands != 0:
			return &DealtTwiceError{held & inHands, "in two hands"}
		}
		inHands |= held
	}
	return nil
}

// boardCards returns the cards of all boards. Where a board begins as an earlier board does, those
// cards count once, because they were dealt before the board was run again.
func (o *Outcome) boardCards() (all, repeated cardSet) {
	for run := range o.Boards {
		board, shared := &o.Boards[run], 0
		for earlier := range run {
			for shared < board.Count() && board.Part(0, shared+1) == o.Boards[earlier].Part(0, shared+1) {
				shared++
			}
		}
		rest := board.Part(shared, maxCards)
		own, twice := rest.setAndRepeats()
		all, repeated = all|own, repeated|twice|all&own
	}
	return all, repeated
}
