package equity

import (
	"math/bits"

	"github.com/showdown/showdown/engine"
)

const (
	maxClasses = 1 << 13
	maxHands   = 1 << 11
)

// runningSums is the weights of one range on one board, added up from its best class to its worst.
type runningSums struct {
	player  *player
	classes []engine.Class
	// present has a bit for each class that some hand has, and before counts those classes ahead of each word.
	present [maxClasses / 64]uint64
	before  [maxClasses / 64]uint16
	// sums begins with zeros. Then it has, for each present class, the sums of that class and all better classes.
	sums []cardSums

	// The hands of each class form a list, by their numbers from 1. That sorts them without comparing.
	first [maxClasses]uint16
	next  [maxHands]uint16
}

// cardSums has the weight of the hands that hold each card, by the card's bit. The weight of all the hands is at a bit that no card has.
type cardSums [64]uint32

const allHands = 63

func (r *runningSums) fill(p *player, classes []engine.Class) {
	r.player, r.classes, r.present = p, classes, [len(r.present)]uint64{}
	for i, class := range classes {
		class %= maxClasses
		r.next[(i+1)%maxHands], r.first[class] = r.first[class], uint16(i+1)
		r.present[class/64] |= 1 << (class % 64)
	}
	r.first[0], r.present[0] = 0, r.present[0]&^1 // these hands have a card of the board
	r.sums = append(r.sums[:0], cardSums{})
	var total uint32
	for word, present := range &r.present {
		for r.before[word] = uint16(len(r.sums) - 1); present != 0; present &= present - 1 {
			r.sums = append(r.sums, r.sums[len(r.sums)-1])
			sums, first := &r.sums[len(r.sums)-1], &r.first[64*word+bits.TrailingZeros64(present)]
			for number := *first; number != 0; number = r.next[number%maxHands] {
				a, b := bitsOfPair(p.hands[number-1].Bits())
				weight := p.weights[number-1]
				sums[a], sums[b], total = sums[a]+weight, sums[b]+weight, total+weight
			}
			sums[allHands], *first = total, 0
		}
	}
}

// split returns the weight of the hands that beat a class, tie it and lose to it. It leaves out the hands that hold any of some cards.
func (r *runningSums) split(class engine.Class, cards []uint8) (better, tied, worse uint32) {
	word := class % maxClasses / 64
	fromClass := r.present[word] << (63 - class%64) // its top bit is the class's own
	upTo := int(r.before[word]) + bits.OnesCount64(fromClass)
	above, through, all := &r.sums[upTo-int(fromClass>>63)], &r.sums[upTo], &r.sums[len(r.sums)-1]
	better, notWorse, total := above[allHands], through[allHands], all[allHands]
	for i, card := range cards {
		card %= 64
		better, notWorse, total = better-above[card], notWorse-through[card], total-all[card]
		// A hand of two of the cards has been taken away twice.
		for _, other := range cards[:i] {
			if hand := r.player.indexOf(card, other); hand >= 0 {
				weight, own := r.player.weights[hand], r.classes[hand]
				if total += weight; own <= class {
					notWorse += weight
				}
				if own < class {
					better += weight
				}
			}
		}
	}
	return better, notWorse - better, total - notWorse
}
