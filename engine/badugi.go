package engine

import (
	"cmp"
	"math/bits"
	"slices"
)

// Badugi has no five cards to judge, so it has a table and an evaluator of its own.
var badugi = newRules(Rules{
	name:    "badugi",
	summary: "most of four cards that differ in rank and suit, then the lowest; ace low",
	classes: 1092,
	order:   []category{fourCardBadugi, threeCardBadugi, twoCardBadugi, oneCardBadugi},
	shape:   shape{least: badugiSize, most: badugiSize, badugi: true, dealtHole: badugiSize},
	lowball: true,
})

const badugiSize = 4

// classifyBadugis numbers every set of one to four ranks.
func (r *Rules) classifyBadugis(t *tables) {
	for set := rankSet(1); set < 1<<rankCount; set++ {
		if set.count() <= badugiSize {
			t.verdicts = append(t.verdicts, judgeBadugi(set))
		}
	}
	slices.SortFunc(t.verdicts, func(a, b verdict) int { return cmp.Compare(r.weakness(a), r.weakness(b)) })
	t.byBadugi = make([]Class, 1<<rankCount)
	for i, v := range t.verdicts {
		t.byBadugi[rankSetOf(v.playing())] = Class(i + 1)
	}
}

func judgeBadugi(set rankSet) verdict {
	v := verdict{category: oneCardBadugi + category(set.count()-1)}
	ranks := v.ranks[:0]
	for ; set != 0; set &= set - 1 {
		ranks = append(ranks, Rank(2+bits.TrailingZeros16(uint16(set))))
	}
	slices.SortFunc(ranks, func(a, b Rank) int { return b.aceLow() - a.aceLow() })
	for i, rank := range ranks {
		v.values[i] = rank.aceLow()
	}
	return v
}

// bestBadugi also returns a bit for each card that plays. Of equal choices it takes the earlier cards.
func (t *tables) bestBadugi(cards []Card) (best Class, playing uint) {
	for choice := uint(1); choice < 1<<len(cards); choice++ {
		var ranks rankSet
		var suits uint
		for i, card := range cards {
			if choice>>i&1 == 1 {
				ranks, suits = ranks|1<<(card.Rank()-2), suits|1<<card.Suit()
			}
		}
		count, class := bits.OnesCount(choice), t.byBadugi[ranks]
		if ranks.count() == count && bits.OnesCount(suits) == count && (best == 0 || class < best) {
			best, playing = class, choice
		}
	}
	return best, playing
}

// badugiCards returns the cards that play, the highest first.
func (t *tables) badugiCards(hand *Hand) (cards []Card) {
	_, playing := t.bestBadugi(hand.cards[:hand.total])
	for ; playing != 0; playing &= playing - 1 {
		cards = append(cards, hand.cards[bits.TrailingZeros(playing)])
	}
	slices.SortFunc(cards, func(a, b Card) int { return b.Rank().aceLow() - a.Rank().aceLow() })
	return cards
}

// countBadugis adds every four cards to their class in byClass.
func (t *tables) countBadugis(held []Card, from uint8, byClass []int64) {
	if len(held) == badugiSize {
		class, _ := t.bestBadugi(held)
		byClass[class]++
		return
	}
	for index := from; index < deckSize; index++ {
		t.countBadugis(append(held, Card{index}), index+1, byClass)
	}
}
