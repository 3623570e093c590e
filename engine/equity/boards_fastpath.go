package equity

import (
	"math/bits"

	"github.com/showdown/showdown/engine"
)

// Before the flop, there are up to 1,712,304 boards. But a board matters only by its ranks, unless it gives someone a flush.
//
// So tallyByRanks scores each of the 6,175 multisets of five ranks once, and counts the boards that have those ranks. It then moves
// the boards that give someone a flush. Such a board is three to five cards of one suit, and a multiset of ranks in
// the other suits. A player's class is the better of two: the class by the ranks, and the class with just the suited cards.

// preflop is the memory of tallyByRanks.
type preflop struct {
	ways waysTable
	// unmoved has an entry for each multiset. Its size is a power of two, so that an index needs no check.
	unmoved  [1 << 13]unmovedBoards
	restWays []int16
	// These have a row for each suited part that can be dealt.
	parts   []engine.Pile
	indexes []int32
	classes [][]engine.Class
	leaders []leader
}

// unmovedBoards is small so that all of them fit the processor's first cache.
type unmovedBoards struct {
	count int16
	best  engine.Class // of all players, by the ranks
}

func (w *worker) tallyByRanks() {
	p, tables := &w.preflop, loadBoardTables()
	for player, hand := range w.hands {
		if w.columns.high[player] = w.scoreByRanks(w.columns.high[player], w.game.Rules, hand); w.game.Low != nil {
			w.columns.low[player] = w.scoreByRanks(w.columns.low[player], w.game.Low, hand)
		}
	}
	var deck uint64
	for _, card := range w.deck {
		deck |= card.Bits()
	}
	p.ways.fill(deck)
	w.leaders = findLeaders(w.leaders, w.columns.high)
	unmoved := p.unmoved[:len(tables.multisets)]
	for i, l := range w.leaders[:len(unmoved)] {
		unmoved[i] = unmovedBoards{p.ways.of(&tables.multisets[i]), l.class()}
	}
	for suit := range suitCount {
		p.ways.fill(deck &^ ((1<<suitBits - 1) << (suitBits * suit)))
		for count := w.fewestForFlush(suit); count <= boardSize; count++ {
			parts := &tables.suited[count]
			if w.scoreParts(parts, suit, deck); w.byOutcome == nil {
				w.moveToLeaders(parts)
			} else {
				w.moveEach(parts)
			}
		}
	}
	w.tallyUnmoved(unmoved)
}

func (w *worker) tallyUnmoved(unmoved []unmovedBoards) {
	if w.byOutcome == nil {
		byWinners := w.byWinners
		for i, l := range w.leaders[:len(unmoved)] {
			byWinners[l.seats()] += int64(unmoved[i].count)
		}
		return
	}
	for i, boards := range unmoved {
		if boards.count > 0 {
			w.load(i)
			w.add(int64(boards.count))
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

// scoreParts finds the parts in one suit that the deck can give, and each player's class with just those cards.
func (w *worker) scoreParts(all *suitedParts, suit int, deck uint64) {
	p := &w.preflop
	parts, indexes, count := resize(p.parts, len(all.cards[suit])), resize(p.indexes, len(all.cards[suit])), 0
	for i, part := range all.cards[suit] {
		if parts[count], indexes[count] = part, int32(i); part.Bits()&^deck == 0 {
			count++
		}
	}
	p.parts, p.indexes, p.restWays, p.classes = parts[:count], indexes[:count], p.restWays[:0], resize(p.classes, len(w.hands))
	for i := range all.rests {
		p.restWays = append(p.restWays, p.ways.of(&all.rests[i]))
	}
	for player, hand := range w.hands {
		p.classes[player] = resize(p.classes[player], count)
		w.game.Rules.ScorePiles(p.classes[player], hand, p.parts)
	}
}

// moveEach counts the boards that have one of the parts, and takes them from their multisets.
func (w *worker) moveEach(all *suitedParts) {
	p := &w.preflop
	for row, index := range p.indexes {
		for rest, board := range all.boardsWith(index) {
			if ways := p.restWays[rest]; ways > 0 {
				w.load(int(board))
				for player, classes := range p.classes {
					w.high[player] = min(w.high[player], classes[row])
				}
				w.add(int64(ways))
				p.unmoved[board].count -= ways
			}
		}
	}
}

// moveToLeaders is moveEach for a table with one contest. The best flush either takes the pot or
// changes nothing, so a board costs one comparison, however many players there are.
func (w *worker) moveToLeaders(all *suitedParts) {
	p := &w.preflop
	p.leaders = findLeaders(p.leaders, p.classes)
	for row, flush := range p.leaders {
		w.byWinners[flush.seats()] += p.move(flush.class(), all.boardsWith(p.indexes[row]))
	}
}

// move takes away the boards on which a flush is the best hand, and returns their number.
func (p *preflop) move(flush engine.Class, boards []uint16) (moved int64) {
	for rest, ways := range p.restWays[:len(boards)] {
		if from := &p.unmoved[boards[rest]%uint16(len(p.unmoved))]; flush < from.best {
			from.count -= ways
			moved += int64(ways)
		}
	}
	return moved
}
