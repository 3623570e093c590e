package engine

var razz = newRules(Rules{
	name:    "razz",
	summary: "lowest five of 5 to 7 cards; ace low; straights and flushes do not count",
	classes: 6175,
	order:   []category{highCard, pair, twoPair, threeOfAKind, fullHouse, fourOfAKind},
	judge:   func(hand fiveCardHand) verdict { return judgeMatches(hand.ranks, Rank.aceLow) },
	shape:   shape{least: 5, most: 7, dealtHole: 7},
	lowball: true,
})

var deuceSeven = newRules(Rules{
	name:    "deuce-seven",
	summary: "lowest five cards; ace high; straights and flushes count against",
	classes: 7462,
	order:   []category{highCard, pair, twoPair, threeOfAKind, straight, flush, fullHouse, fourOfAKind, straightFlush},
	judge:   func(hand fiveCardHand) verdict { return judgeHigh(hand, 0) },
	shape:   fiveCards,
	lowball: true,
	flushes: true,
})

var eightLow = newRules(Rules{
	name:    "eight-low",
	summary: "lowest five of 5 to 7 cards, eight or better; hands with no low tie for last",
	classes: 57,
	order:   []category{low, noLow},
	judge:   judgeEightOrBetter,
	shape:   razz.shape,
	lowball: true,
})

func judgeEightOrBetter(hand fiveCardHand) verdict {
	v := judgeMatches(hand.ranks, Rank.aceLow)
	if v.category != highCard || v.values[0] > 8 {
		return verdict{category: noLow}
	}
	v.category = low
	return v
}
