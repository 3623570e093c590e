package deal

import (
	"fmt"
	"math/bits"
)

// A CardSet has a bit for each known card.
type CardSet uint64

const ranks, suits = "23456789TJQKA", "cdhs"

// rankBits and suitBits map a character to the cards that have it.
var rankBits, suitBits = func() (ofRank, ofSuit [256]CardSet) {
	for card := range len(ranks) * len(suits) {
		ofRank[ranks[card/len(suits)]] |= 1 << card
		ofSuit[suits[card%len(suits)]] |= 1 << card
	}
	return ofRank, ofSuit
}()

// Add adds the known cards.
func (s *CardSet) Add(cards *Cards) {
	set, _ := setOf(cards.Text())
	*s |= set
}

// setOf also returns the cards that the text has more than once.
func setOf(text []byte) (set, repeated CardSet) {
	for ; len(text) > 1; text = text[2:] {
		card := rankBits[text[0]] & suitBits[text[1]]
		set, repeated = set|card, repeated|set&card
	}
	return set, repeated
}

func (s CardSet) first() string {
	card := bits.TrailingZeros64(uint64(s))
	return string([]byte{ranks[card/len(suits)], suits[card%len(suits)]})
}

// A DealtTwiceError is a card that is in two places at once.
type DealtTwiceError struct{ Card, Where string }

func (e *DealtTwiceError) Error() string { return fmt.Sprintf("the card %s is %s", e.Card, e.Where) }

// checkDeck looks at every known card, also in hands that were folded.
func (o *Outcome) checkDeck() error {
	if o.dealtTwice = o.findDealtTwice(); o.dealtTwice != nil {
		return o.dealtTwice
	}
	return nil
}

func (o *Outcome) findDealtTwice() *DealtTwiceError {
	onBoards, repeated := o.boardCards()
	if repeated != 0 {
		return &DealtTwiceError{repeated.first(), "on the board twice"}
	}
	// A draw game shuffles folded and discarded cards back in, and so may a game that we do not know.
	reshuffles := o.Game.Draws > 0 || o.Game.Rules == nil
	var inHands CardSet
	for i := range o.Players {
		p := &o.Players[i]
		held, repeated := setOf(p.Cards.Text())
		if reshuffles && p.folded {
			continue
		}
		if !reshuffles && !p.showed {
			held |= p.Glimpsed | p.flashed
		}
		switch {
		case repeated != 0:
			return &DealtTwiceError{repeated.first(), fmt.Sprintf("in the hand of %.40q twice", p.Name)}
		case held&onBoards != 0:
			return &DealtTwiceError{(held & onBoards).first(), fmt.Sprintf("in the hand of %.40q and on the board", p.Name)}
		case held&inHands != 0:
			return &DealtTwiceError{(held & inHands).first(), "in two hands"}
		}
		inHands |= held
	}
	return nil
}

// boardCards counts once the cards with which a board begins as an earlier one does: they were dealt before it was run again.
func (o *Outcome) boardCards() (all, repeated CardSet) {
	for run := range o.Boards {
		text, shared := o.Boards[run].Text(), 0
		for earlier := range run {
			other, same := o.Boards[earlier].Text(), 0
			for same < min(len(text), len(other)) && text[same] == other[same] {
				same++
			}
			shared = max(shared, same-same%2)
		}
		own, twice := setOf(text[shared:])
		all, repeated = all|own, repeated|twice|all&own
	}
	return all, repeated
}
