package equity

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/showdown/showdown/engine"
)

// A multiset is some ranks, of which up to four may be equal.
type multiset struct {
	ranks engine.Pile
	// factors has an index of a [waysTable] for each different rank. The rest are 0, where the table has 1.
	factors [boardSize]uint8
}

// A waysTable has, for each rank and each count from 0 to 4, the ways to draw that many cards of the rank.
type waysTable [256]int16

const countsOfRank = suitCount + 1

// fill takes the cards that can be drawn.
func (ways *waysTable) fill(cards uint64) {
	for rank := range rankCount {
		left := bits.OnesCount64(cards >> rank & 0x0001_0001_0001_0001)
		for count := range countsOfRank {
			ways[rank*countsOfRank+count] = int16(choose(left, count))
		}
	}
}

// of returns the ways to draw a multiset, which are at most 4⁵.
func (ways *waysTable) of(m *multiset) int16 {
	f := &m.factors
	return ways[f[0]] * ways[f[1]] * ways[f[2]] * ways[f[3]] * ways[f[4]]
}

// suitedParts is all ways to have a certain number of cards of one suit on a board.
type suitedParts struct {
	// cards has each part in each suit.
	cards [suitCount][]engine.Pile
	// rests are the multisets of the board's other cards.
	rests []multiset
	// boards has, for each part and then each rest, the index of the whole board's multiset.
	boards []uint16
}

func (s *suitedParts) boardsWith(part int32) []uint16 {
	return s.boards[int(part)*len(s.rests):][:len(s.rests)]
}

const leastSuited = 3

type boardTables struct {
	multisets []multiset
	suited    [boardSize + 1]suitedParts // by the number of suited cards
	// pairs has the column of scoreByRanks for each two ranks that have been held. A rule set has 91 of them.
	pairs sync.Map
}

type heldRanks struct {
	rules *engine.Rules
	ranks engine.Pile
}

var loadBoardTables = sync.OnceValue(func() *boardTables {
	t := &boardTables{multisets: multisetsOf(boardSize)}
	indexes := make(map[engine.Pile]uint16, len(t.multisets))
	for i, m := range t.multisets {
		indexes[m.ranks] = uint16(i)
	}
	for count := leastSuited; count <= boardSize; count++ {
		parts := &t.suited[count]
		for suit := range parts.cards {
			var cards []engine.Pile
			for rank := range rankCount {
				cards = append(cards, engine.PileOf(fullDeck[rank*suitCount+suit]))
			}
			eachDraw(new([]engine.Pile), engine.Pile{}, cards, count, func(some []engine.Pile) { parts.cards[suit] = append(parts.cards[suit], some...) })
		}
		parts.rests = multisetsOf(boardSize - count)
		for _, part := range parts.cards[0] {
			for _, rest := range parts.rests {
				parts.boards = append(parts.boards, indexes[part.WithoutSuits().With(rest.ranks)])
			}
		}
	}
	return t
})

func multisetsOf(size int) (all []multiset) {
	var extend func(m multiset, factors, belowRank, left int)
	extend = func(m multiset, factors, belowRank, left int) {
		if left == 0 {
			all = append(all, m)
			return
		}
		for rank := range belowRank {
			longer, card := m, engine.PileOf(fullDeck[rank*suitCount]).WithoutSuits()
			for count := 1; count <= min(left, suitCount); count++ {
				longer.ranks, longer.factors[factors] = longer.ranks.With(card), uint8(rank*countsOfRank+count)
				extend(longer, factors+1, rank, left-count)
			}
		}
	}
	extend(multiset{}, 0, rankCount, size)
	return all
}

// scoreByRanks fills a column with a hand's class beside each multiset, as if there were no flush.
func (w *worker) scoreByRanks(column []engine.Class, rules *engine.Rules, hand engine.Pile) []engine.Class {
	t, key := loadBoardTables(), heldRanks{rules, hand.WithoutSuits()}
	if known, found := t.pairs.Load(key); found {
		return append(column[:0], known.([]engine.Class)...)
	}
	var ways waysTable
	ways.fill(^hand.Bits())
	w.piles = resize(w.piles, len(t.multisets))
	boards := w.piles
	clear(boards)
	for i := range boards {
		if ways.of(&t.multisets[i]) > 0 { // or else the board and the hand would have five of a kind
			boards[i] = t.multisets[i].ranks
		}
	}
	column = resize(column, len(boards))
	if rules.ScorePiles(column, hand, boards); bits.OnesCount64(hand.Bits()) == 2 {
		t.pairs.Store(key, slices.Clone(column))
	}
	return column
}
