package equity

import (
	"cmp"
	"math/bits"

	"github.com/showdown/showdown/engine"
)

// A duel counts the pairs of two stud players' draws that share no card, by inclusion and exclusion. It adds all pairs,
// takes away the pairs that share each card, adds back the pairs that share each two cards, and so on. Draws with
// the same classes are counted together, so the 18 billion deals of third street take a fraction of a second.
type duel struct {
	noLow engine.Class
	// counts is indexed by how the first player's high class compares with the second's, and then by how the low classes do.
	counts [3][4]int64
	lists  [8][2][]draw // the memory of each depth
	groups [2][]group
}

// neitherLow follows the three results of a comparison.
const neitherLow = 3

// A group is some neighbouring draws that have the same classes.
type group struct {
	high, low engine.Class
	draws     int32
}

func (w *worker) tallyDuel(draws [][]draw) {
	var d duel
	if w.game.Low != nil {
		d.noLow = engine.Class(w.game.Low.Classes())
	}
	d.count([2][]draw(draws), 0, 1)
	// Any classes that compare in the same way stand for all of those deals.
	for high, byLow := range d.counts {
		for low, deals := range byLow {
			w.high[0], w.high[1], w.low[0], w.low[1] = engine.Class(1+high), 2, engine.Class(1+low), 2
			if low == neitherLow {
				w.low[0], w.low[1] = d.noLow, d.noLow
			}
			w.add(deals)
		}
	}
}

// count takes draws that all hold the shared cards. The sign says whether to add their pairs or to take them away.
func (d *duel) count(draws [2][]draw, shared uint64, sign int64) {
	d.countAllPairs(draws, sign)
	var held [2]uint64
	for player := range draws {
		for _, one := range draws[player] {
			held[player] |= one.cards
		}
	}
	lists := &d.lists[bits.OnesCount64(shared)]
	// Only later cards are added, so that each set of shared cards comes once.
	for later := held[0] & held[1] >> bits.Len64(shared) << bits.Len64(shared); later != 0; later &= later - 1 {
		card := later & -later
		for player := range draws {
			list := lists[player][:0]
			for _, one := range draws[player] {
				if one.cards&card != 0 {
					list = append(list, one)
				}
			}
			lists[player] = list
		}
		d.count(*lists, shared|card, -sign)
	}
}

func (d *duel) countAllPairs(draws [2][]draw, sign int64) {
	for player := range draws {
		groups := d.groups[player][:0]
		for i, one := range draws[player] {
			if i == 0 || one.classes() != draws[player][i-1].classes() {
				groups = append(groups, group{high: one.high, low: one.low})
			}
			groups[len(groups)-1].draws++
		}
		d.groups[player] = groups
	}
	for _, a := range d.groups[0] {
		for _, b := range d.groups[1] {
			low := 1 + cmp.Compare(a.low, b.low)
			if min(a.low, b.low) == d.noLow {
				low = neitherLow
			}
			d.counts[1+cmp.Compare(a.high, b.high)][low] += sign * int64(a.draws) * int64(b.draws)
		}
	}
}
