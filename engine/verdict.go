package engine

import "slices"

// A category is the kind of a five-card hand.
type category uint8

const (
	highCard category = iota
	pair
	twoPair
	threeOfAKind
	straight
	flush
	fullHouse
	fourOfAKind
	straightFlush
	royalStraight
	low
	noLow
	oneCardBadugi
	twoCardBadugi
	threeCardBadugi
	fourCardBadugi
)

var categoryNames = [...]string{
	"high-card", "pair", "two-pair", "three-of-a-kind", "straight", "flush", "full-house",
	"four-of-a-kind", "straight-flush", "royal-straight", "low", "no-low",
	"one-card", "two-card", "three-card", "four-card",
}

// A fiveCardHand is what a judge needs to know about five cards.
type fiveCardHand struct {
	ranks   [5]Rank
	oneSuit bool
}

func newFiveCardHand(cards [5]Card) fiveCardHand {
	hand := fiveCardHand{oneSuit: true}
	for i, card := range cards {
		hand.ranks[i] = card.Rank()
		hand.oneSuit = hand.oneSuit && card.Suit() == cards[0].Suit()
	}
	return hand
}

// A verdict is a judge's result for five cards.
type verdict struct {
	category category
	values   [5]int  // compared in turn between hands of one category
	ranks    [5]Rank // the deciding ranks first
}

// playing returns the ranks, of which a badugi has fewer than five.
func (v *verdict) playing() []Rank {
	if count := slices.Index(v.ranks[:], 0); count >= 0 {
		return v.ranks[:count]
	}
	return v.ranks[:]
}

// judgeMatches judges ranks by their pairs, threes and fours alone. It puts larger
// sets before smaller ones, and higher values before lower ones.
func judgeMatches(ranks [5]Rank, value func(Rank) int) verdict {
	var count [Ace + 1]int
	for _, rank := range ranks {
		count[rank]++
	}
	var weights [5]int
	for i, rank := range ranks {
		weights[i] = count[rank]<<16 | value(rank)<<8 | int(rank)
	}
	slices.Sort(weights[:])

	var v verdict
	for i, weight := range weights {
		ranks[4-i], v.values[4-i] = Rank(weight), weight>>8&0xff
	}
	v.ranks = ranks
	switch largest := count[ranks[0]]; {
	case largest == 4:
		v.category = fourOfAKind
	case largest == 3 && count[ranks[3]] == 2:
		v.category = fullHouse
	case largest == 3:
		v.category = threeOfAKind
	case largest == 2 && count[ranks[2]] == 2:
		v.category = twoPair
	case largest == 2:
		v.category = pair
	}
	return v
}

// inSequence reports whether five unmatched values follow one another.
func (v verdict) inSequence() bool {
	return v.category == highCard && v.values[0]-v.values[4] == 4
}
