package engine

import (
	"cmp"
	"slices"
	"sync"
)

// tables hold the answers of a rule set's judge, for every possible hand.
type tables struct {
	index    *multisetIndex
	byRanks  []Class // by multiset index
	byFlush  []Class // by rankSet; nil where flushes do not count
	omaha    *omahaTable
	byBadugi []Class // by rankSet

	verdicts []verdict // one example of each class; class 1 is first

	build sync.Once
}

func (r *Rules) loadTables() *tables {
	r.tables.build.Do(r.buildTables)
	return r.tables
}

func (r *Rules) buildTables() {
	t, most := r.tables, r.shape.most
	if r.shape.badugi {
		r.classifyBadugis(t)
		return
	}
	if r.shape.omaha {
		most = 5
	}
	t.index = newMultisetIndex(most)
	t.byRanks = make([]Class, t.index.size)
	if r.flushes {
		t.byFlush = make([]Class, 1<<rankCount)
	}
	r.classifyFives(t)
	for count := 6; count <= most; count++ {
		r.extendTo(count, t)
	}
	if r.shape.omaha {
		t.omaha = newOmahaTable(t)
	}
}

// classifyFives judges every five cards, and numbers the different verdicts.
func (r *Rules) classifyFives(t *tables) {
	type judged struct {
		weakness uint64
		hand     fiveCardHand
		class    *Class
	}
	hands := make([]judged, 0, 7462)
	add := func(hand fiveCardHand, class *Class) {
		hands = append(hands, judged{r.weakness(r.judge(hand)), hand, class})
	}
	eachMultiset(r.lowest, Ace, 5, func(ranks []Rank, key rankKey) {
		add(fiveCardHand{ranks: [5]Rank(ranks)}, &t.byRanks[t.index.of(key)])
		if set := rankSetOf(ranks); r.flushes && set.count() == 5 {
			add(fiveCardHand{[5]Rank(ranks), true}, &t.byFlush[set])
		}
	})
	slices.SortFunc(hands, func(a, b judged) int { return cmp.Compare(a.weakness, b.weakness) })
	t.verdicts = make([]verdict, 0, len(hands))
	for i, hand := range hands {
		if i == 0 || hand.weakness != hands[i-1].weakness {
			t.verdicts = append(t.verdicts, r.judge(hand.hand))
		}
		*hand.class = Class(len(t.verdicts))
	}
}

// extendTo fills in the hands of count cards. The class of each is the best class
// among the hands that remain when one card is dropped.
func (r *Rules) extendTo(count int, t *tables) {
	eachMultiset(r.lowest, Ace, count, func(ranks []Rank, key rankKey) {
		best := ^Class(0)
		for _, dropped := range ranks {
			best = min(best, t.byRanks[t.index.of(key-rankKeys[dropped-2])])
		}
		t.byRanks[t.index.of(key)] = best

		if set := rankSetOf(ranks); r.flushes && set.count() == count {
			best = ^Class(0)
			for _, dropped := range ranks {
				best = min(best, t.byFlush[set&^(1<<(dropped-2))])
			}
			t.byFlush[set] = best
		}
	})
}

// weakness orders verdicts: the better hand has the smaller number.
func (r *Rules) weakness(v verdict) uint64 {
	weakness := uint64(slices.Index(r.order, v.category))
	for _, value := range v.values {
		if !r.lowball {
			value = 255 - value
		}
		weakness = weakness<<8 | uint64(value)
	}
	return weakness
}
