package equity

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/showdown/showdown/engine"
)

// Before the flop, there are up to 1,712,304 boards. But a board matters only by its ranks, unless it gives someone a flush.
//
// So tallyByRanks scores each of the 6,175 multisets of five ranks once, and counts the boards that have those ranks. It then moves
// the boards that give someone a flush. Such a board is three to five cards of one suit, and a multiset of ranks in
// the other suits. A player's class is the better of two: the class by the ranks, and the class with just the suited cards.

// A multiset is some ranks, of which up to four may be equal.
type multiset struct {
	ranks engine.Pile
	// factors has an index of a [waysTable] for each different rank. The rest are 0, where the table has 1.
	factors [boardSize]uint8
}

// A waysTable has, for each rank and each count from 0 to 4, the ways to draw that many cards of the rank.
type waysTable [256]int32

const countsOfRank = suitCount + 1

// fill takes the cards that can be drawn.
func (ways *waysTable) fill(cards uint64) {
	for rank := range rankCount {
		left := bits.OnesCount64(cards >> rank & 0x0001_0001_0001_0001)
		for count := range countsOfRank {
			ways[rank*countsOfRank+count] = int32(choose(left, count))
		}
	}
}

// appendWays appends the ways to draw each multiset.
func (ways *waysTable) appendWays(dst []int32, multisets []multiset) []int32 {
	dst = slices.Grow(dst, len(multisets))
	for i := range multisets {
		f := &multisets[i].factors
		dst = append(dst, ways[f[0]]*ways[f[1]]*ways[f[2]]*ways[f[3]]*ways[f[4]])
	}
	return dst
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

const leastSuited = 3

type boardTables struct {
	multisets []multiset
	suited    [boardSize + 1]suitedParts // by the number of suited cards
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

// preflop is the memory of tallyByRanks.
type preflop struct {
	table waysTable
	// unmoved counts, for each multiset, its boards that have not been moved.
	unmoved  []int32
	restWays []int32
	// These have a row for each suited part that can be dealt.
	parts   []engine.Pile
	indexes []int32
	classes [][]engine.Class
	leaders []leader
}

func (w *worker) tallyByRanks() {
	p, tables := &w.preflop, loadBoardTables()
	var deck uint64
	for _, card := range w.deck {
		deck |= card.Bits()
	}
	p.table.fill(deck)
	p.unmoved, w.piles = p.table.appendWays(p.unmoved[:0], tables.multisets), resize(w.piles, len(tables.multisets))
	for i, ways := range p.unmoved {
		if w.piles[i] = tables.multisets[i].ranks; ways == 0 {
			w.piles[i] = engine.Pile{} // with a hand, it might make five of a kind
		}
	}
	for player, hand := range w.hands {
		w.score(player, hand, w.piles)
	}
	if w.byOutcome == nil {
		w.leaders = findLeaders(w.leaders, w.columns.high)
	}
	for suit := range suitCount {
		p.table.fill(deck &^ ((1<<suitBits - 1) << (suitBits * suit)))
		for count := w.fewestForFlush(suit); count <= boardSize; count++ {
			w.moveFlushes(&tables.suited[count], suit, deck)
		}
	}
	for i, boards := range p.unmoved {
		if w.byOutcome == nil {
			w.byWinners[w.leaders[i].seats()] += int64(boards)
		} else if boards > 0 {
			w.load(i)
			w.add(int64(boards))
		}
	}
}

// fewestForFlush returns how many cards of a suit the board needs for someone to have a flush. That may be more than a board has.
func (w *worker) fewestForFlush(suit int) int {
	held := 0
	for _, hand := range w.hands {
		held = max(held, bits.OnesCount16(ranksIn(hand.Bits(), suit)))
	}
	if isOmaha(w.game) && held < 2 {
		return boardSize + 1
	}
	return max(leastSuited, boardSize-held)
}

// moveFlushes counts the boards that have one of the parts in that suit, and takes them from their multisets.
func (w *worker) moveFlushes(all *suitedParts, suit int, deck uint64) {
	p := &w.preflop
	parts, indexes, count := resize(p.parts, len(all.cards[suit])), resize(p.indexes, len(all.cards[suit])), 0
	for i, part := range all.cards[suit] {
		if parts[count], indexes[count] = part, int32(i); part.Bits()&^deck == 0 {
			count++
		}
	}
	p.restWays, p.parts, p.indexes = p.table.appendWays(p.restWays[:0], all.rests), parts[:count], indexes[:count]
	p.classes = resize(p.classes, len(w.hands))
	for player, hand := range w.hands {
		p.classes[player] = resize(p.classes[player], len(p.parts))
		w.game.Rules.ScorePiles(p.classes[player], hand, p.parts)
	}
	if w.byOutcome == nil {
		w.moveToLeaders(all)
		return
	}
	for row, index := range p.indexes {
		for rest, board := range all.boards[int(index)*len(all.rests):][:len(all.rests)] {
			if ways := p.restWays[rest]; ways > 0 {
				w.load(int(board))
				for player, classes := range p.classes {
					w.high[player] = min(w.high[player], classes[row])
				}
				w.add(int64(ways))
				p.unmoved[board] -= ways
			}
		}
	}
}

// moveToLeaders is for a table with one contest. The best flush either takes the pot or changes
// nothing, so a board costs one comparison, however many players there are.
func (w *worker) moveToLeaders(all *suitedParts) {
	p := &w.preflop
	p.leaders = findLeaders(p.leaders, p.classes)
	restWays, unmoved, byRanks := p.restWays, p.unmoved, w.leaders[:len(p.unmoved)]
	for row, flush := range p.leaders {
		var moved int32
		for rest, board := range all.boards[int(p.indexes[row])*len(restWays):][:len(restWays)] {
			if flush < byRanks[board] {
				moved += restWays[rest]
				unmoved[board] -= restWays[rest]
			}
		}
		w.byWinners[flush.seats()] += int64(moved)
	}
}
