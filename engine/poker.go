package engine

import "slices"

var highOrder = []category{
	straightFlush, fourOfAKind, fullHouse, flush, straight, threeOfAKind, twoPair, pair, highCard,
}

var holdem = newRules(Rules{
	name:    "holdem",
	summary: "best five of 5 to 7 cards, so also draw and stud",
	classes: 7462,
	order:   highOrder,
	judge:   func(hand fiveCardHand) verdict { return judgeHigh(hand, 5) },
	shape:   sevenCards,
	flushes: true,
})

var shortDeck = newRules(Rules{
	name:    "shortdeck",
	summary: "hold'em from 6 to ace; a flush beats a full house; A6789 is a straight",
	classes: 1404,
	order:   []category{straightFlush, fourOfAKind, flush, fullHouse, straight, threeOfAKind, twoPair, pair, highCard},
	judge:   func(hand fiveCardHand) verdict { return judgeHigh(hand, 9) },
	shape:   sevenCards,
	lowest:  6,
	flushes: true,
})

var shortDeckTrips = newRules(Rules{
	name:    "shortdeck-trips",
	summary: "shortdeck, and three of a kind beats a straight",
	classes: 1404,
	order:   []category{straightFlush, fourOfAKind, flush, fullHouse, threeOfAKind, straight, twoPair, pair, highCard},
	judge:   shortDeck.judge,
	shape:   sevenCards,
	lowest:  6,
	flushes: true,
})

// judgeHigh applies the usual poker rules. An ace also plays below the four
// ranks up to wheel, unless that is 0.
func judgeHigh(hand fiveCardHand, wheel Rank) verdict {
	v := judgeMatches(hand.ranks, func(rank Rank) int { return int(rank) })
	isStraight := v.inSequence()
	if v.ranks == [5]Rank{Ace, wheel, wheel - 1, wheel - 2, wheel - 3} {
		isStraight = true
		v.ranks = [5]Rank(slices.Concat(v.ranks[1:], v.ranks[:1]))
		v.values = [5]int{int(wheel)}
	}
	switch {
	case isStraight && hand.oneSuit:
		v.category = straightFlush
	case isStraight:
		v.category = straight
	case hand.oneSuit:
		v.category = flush
	}
	return v
}
