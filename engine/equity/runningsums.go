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
	numbers *[64][64]uint16
	// hands is indexed by the hands' numbers from 1. The hand 0 weighs nothing, and stands for any hand that the range lacks.
	hands [maxHands]scoredHand
	// first begins a list of the hands of each class, which sorts them without comparing.
	first [maxClasses]uint16
	// present has a bit for each class that some hand has, and before counts those classes ahead of each word.
	present [maxClasses / 64]uint64
	before  [maxClasses / 64]uint16
	// sums begins with zeros. Then it has, for each present class, the sums of that class and all better classes.
	sums []cardSums
}

type scoredHand struct {
	weight uint32
	class  engine.Class
	next   uint16 // in the list of its class
}

// cardSums has the weight of the hands that hold each card, by the card's bit. The weight of all the hands is at a bit that no card has.
type cardSums [64]uint32

const allHands = 63

func (r *runningSums) fill(p *player, classes []engine.Class) {
	r.numbers, r.present = p.numbers, [len(r.present)]uint64{}
	for i, class := range classes {
		if class %= maxClasses; class > 0 { // or else the hand has a card of the board
			r.hands[(i+1)%maxHands], r.first[class] = scoredHand{p.weights[i], class, r.first[class]}, uint16(i+1)
			r.present[class/64] |= 1 << (class % 64)
		}
	}
	r.sums = append(r.sums[:0], cardSums{})
	var total uint32
	for word, present := range &r.present {
		for r.before[word] = uint16(len(r.sums) - 1); present != 0; present &= present - 1 {
			r.sums = append(r.sums, r.sums[len(r.sums)-1])
			sums, first := &r.sums[len(r.sums)-1], &r.first[64*word+bits.TrailingZeros64(present)]
			for number := *first; number != 0; {
				hand, cards := r.hands[number%maxHands], p.cards[number-1]
				sums[cards[0]%64] += hand.weight
				sums[cards[1]%64] += hand.weight
				total, number = total+hand.weight, hand.next
			}
			sums[allHands], *first = total, 0
		}
	}
}

// split returns the weight of the hands that beat a class, tie it and lose to it. It leaves out the
// hands that share a card with the last hand of a choice, or with its earlier hands.
func (r *runningSums) split(class engine.Class, last [2]uint8, earlier [][2]uint8) (better, tied, worse uint32) {
	word := class % maxClasses / 64
	fromClass := r.present[word] << (63 - class%64) // its top bit is the class's own
	upTo := int(r.before[word]) + bits.OnesCount64(fromClass)
	above, through, all := &r.sums[upTo-int(fromClass>>63)], &r.sums[upTo], &r.sums[len(r.sums)-1]
	better, notWorse, total := above[allHands], through[allHands], all[allHands]
	// A hand of two of the choice's cards is taken away twice, and so must be put back once.
	putBack := func(a, b uint8) {
		hand := r.hands[r.numbers[a%64][b%64]%maxHands]
		if total += hand.weight; hand.class <= class {
			notWorse += hand.weight
		}
		if hand.class < class {
			better += hand.weight
		}
	}
	for own := last; ; own, earlier = earlier[0], earlier[1:] {
		a, b := own[0]%64, own[1]%64
		better, notWorse, total = better-above[a]-above[b], notWorse-through[a]-through[b], total-all[a]-all[b]
		if putBack(a, b); len(earlier) == 0 {
			return better, notWorse - better, total - notWorse
		}
		for _, other := range earlier {
			putBack(a, other[0])
			putBack(a, other[1])
			putBack(b, other[0])
			putBack(b, other[1])
		}
	}
}
