package equity

import "slices"

// A swap renames the suits: it has the new suit of each.
type swap [suitCount]uint8

// allSwaps lists the 23 swaps that change something.
var allSwaps = func() (all []swap) {
	for number := range 1 << (2 * suitCount) {
		s := swap{uint8(number >> 6), uint8(number >> 4 & 3), uint8(number >> 2 & 3), uint8(number & 3)}
		if 1<<s[0]|1<<s[1]|1<<s[2]|1<<s[3] == 0b1111 && s != (swap{0, 1, 2, 3}) {
			all = append(all, s)
		}
	}
	return all
}()

func (s swap) apply(set uint64) (swapped uint64) {
	for suit, to := range s {
		swapped |= uint64(ranksIn(set, suit)) << (suitBits * to % 64)
	}
	return swapped
}

// symmetries are the swaps that leave a spot as it is. Deals that such a swap turns
// into each other have one outcome, so only the least of them needs to be played.
type symmetries []swap

// findSymmetries is for a table that has ranges.
func (t *table) findSymmetries() symmetries {
	return slices.DeleteFunc(slices.Clone(allSwaps), func(s swap) bool {
		return s.apply(t.board.Bits()) != t.board.Bits() || s.apply(t.dead.Bits()) != t.dead.Bits() ||
			slices.ContainsFunc(t.players, func(p player) bool { return p.isChangedBy(s) })
	})
}

func (p *player) isChangedBy(s swap) bool {
	for i, hand := range p.hands {
		if other := p.indexOf(bitsOfPair(s.apply(hand.Bits()))); other < 0 || p.weights[other] != p.weights[i] {
			return true
		}
	}
	return false
}

// count includes the swap that changes nothing.
func (all symmetries) count() int { return len(all) + 1 }

// standsFor returns how many deals are like the deal of these sets of cards, or 0 if it is not the least of them.
func (all symmetries) standsFor(sets ...uint64) int {
	unchanged := 1
swaps:
	for _, s := range all {
		for _, set := range sets {
			switch swapped := s.apply(set); {
			case swapped < set:
				return 0
			case swapped > set:
				continue swaps
			}
		}
		unchanged++
	}
	return all.count() / unchanged
}
