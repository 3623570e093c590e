package census

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/showdown/showdown/engine"
)

// A cardSet has a bit for each card.
type cardSet uint64

func setOf(card engine.Card) cardSet { return 1 << (4*uint8(card.Rank()) + uint8(card.Suit())) }

// placeOf has, for the letter of a rank or a suit, what it adds to the number of a card's bit.
var placeOf = func() (places [256]uint8) {
	for rank := engine.Rank(2); rank <= engine.Ace; rank++ {
		places[rank.String()[0]] = 4 * uint8(rank)
	}
	for suit := engine.Clubs; suit <= engine.Hearts; suit++ {
		places[suit.String()[0]] = uint8(suit)
	}
	return places
}()

// parseSet takes cards as a record spells them.
func parseSet(cards []byte) (set cardSet) {
	for ; len(cards) >= 2; cards = cards[2:] {
		set |= 1 << (placeOf[cards[0]] + placeOf[cards[1]])
	}
	return set
}

// isPair reports whether two cards have one rank.
func (s cardSet) isPair() bool {
	return bits.TrailingZeros64(uint64(s))/4 == (bits.Len64(uint64(s))-1)/4
}

// The categories hardly show the faults below: a deck of 51 cards has almost their usual odds, and
// the luck of the boards drowns a surplus of pocket pairs. Each check words its fault, and gives
// at most the chance of that in fair deals. Its bar is so low that it adds no false alarms to speak of.

// missingCard finds a card that no hand has. Only hole cards count as chances to be dealt, since a board may be shared.
func (c *Counter) missingCard(rules *engine.Rules) (fault string, p float64) {
	deck := rules.Deck()
	p = float64(len(deck))
	for hole := range c.shapes {
		for _, hands := range c.shapes[hole] {
			p *= math.Pow(1-float64(hole)/float64(len(deck)), float64(hands))
		}
	}
	for _, card := range deck {
		if c.seen&setOf(card) == 0 && p < 1e-9 {
			return fmt.Sprintf("The card %s is in none of the hands", card), p
		}
	}
	return "", 1
}

// pocketPairs finds too many or too few among the hands of two hole cards, by Chernoff's bound.
func (c *Counter) pocketPairs(rules *engine.Rules) (fault string, p float64) {
	var hands, divergence float64
	for _, count := range c.shapes[2] {
		hands += float64(count)
	}
	pairs, expected := float64(c.pairs), hands*3/float64(len(rules.Deck())-1)
	if pairs > 0 {
		divergence += pairs * math.Log(pairs/expected)
	}
	if others := hands - pairs; others > 0 {
		divergence += others * math.Log(others/(hands-expected))
	}
	if p = 2 * math.Exp(-divergence); p >= 1e-4 {
		return "", 1
	}
	return fmt.Sprintf("Pocket pairs: %d observed and %.1f expected", c.pairs, expected), p
}
