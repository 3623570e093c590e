package engine

var suitless = newRules(Rules{
	name:    "suitless",
	summary: "five cards, suits do not count; ace is 1; kickers are summed",
	classes: 1899,
	order: []category{
		royalStraight, straight, fourOfAKind, fullHouse, threeOfAKind, twoPair, pair, highCard,
	},
	judge:    judgeSuitless,
	shape:    fiveCards,
	suitless: true,
})

func judgeSuitless(hand fiveCardHand) verdict {
	v := judgeMatches(hand.ranks, Rank.aceLow)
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
