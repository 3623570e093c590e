package engine

import (
	"cmp"
	"slices"
	"sync"
)

// tables hold the answers of a rule set's judge, for every possible hand.
type tables struct {
	index    *multisetIndex
	byRanks  []Class   // by multiset index
	verdicts []verdict // one example of each class; class 1 is first
}

type lazyTables struct {
	once sync.Once
	tables
}

func (r *Rules) lookUp() *tables {
	r.tables.once.Do(r.buildTables)
	return &r.tables.tables
}

func (r *Rules) buildTables() {
	t := &r.tables.tables
	t.index = newMultisetIndex(5)
	t.byRanks = make([]Class, t.index.size)

	type judged struct {
		weakness uint64
		hand     five
		class    *Class
	}
	hands := make([]judged, 0, 7462)
	eachMultiset(2, Ace, 5, func(ranks []Rank, key rankKey) {
		hand := five{ranks: [5]Rank(ranks)}
		hands = append(hands, judged{r.weakness(r.judge(hand)), hand, &t.byRanks[t.index.of(key)]})
	})
	slices.SortFunc(hands, func(a, b judged) int { return cmp.Compare(a.weakness, b.weakness) })
	for i, hand := range hands {
		if i == 0 || hand.weakness != hands[i-1].weakness {
			t.verdicts = append(t.verdicts, r.judge(hand.hand))
		}
		*hand.class = Class(len(t.verdicts))
	}
}

// weakness orders verdicts: the better hand has the smaller number.
func (r *Rules) weakness(v verdict) uint64 {
	weakness := uint64(slices.Index(r.order, v.category))
	for _, value := range v.values {
		weakness = weakness<<8 | uint64(255-value)
	}
	return weakness
}
