package equity

import "github.com/showdown/showdown/engine"

// A player has those hands of a range that the known cards leave possible.
type player struct {
	hands []engine.Pile
	// weights have no common divisor, so they are all 1 unless they differ.
	weights []uint32
	// toCome counts the cards that the player will draw in stud.
	toCome int

	// known means that the spot gives the player's cards, which are then not in the deck.
	known bool
	// isRandom means that any two cards of the deck are as likely as any others.
	isRandom bool

	// All players have these if any of them has a range.
	cards   [][2]uint8      // of each hand, as the positions of their bits
	numbers *[64][64]uint16 // of the hands, from 1, by the positions of their two cards in either order
}

// setRange keeps the hands that can be dealt from the deck, and reports whether there are any.
func (p *player) setRange(r Range, deck []engine.Pile) bool {
	var left uint64
	for _, card := range deck {
		left |= card.Bits()
	}
	p.hands, p.weights = make([]engine.Pile, 0, len(r.hands)), make([]uint32, 0, len(r.hands))
	var divisor uint32
	for i, hand := range r.hands {
		if hand.Bits()&^left == 0 {
			p.hands, p.weights, divisor = append(p.hands, hand), append(p.weights, r.weights[i]), gcd(divisor, r.weights[i])
		}
	}
	for i := range p.weights {
		p.weights[i] /= divisor
	}
	p.isRandom = p.totalWeight() == uint64(len(p.hands)) && int64(len(p.hands)) == choose(len(deck), 2)
	return len(p.hands) > 0
}

func gcd(a, b uint32) uint32 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// isListed reports whether the player has a range that is not just any two cards.
func (p *player) isListed() bool { return !p.known && !p.isRandom }

func (p *player) numberHands() {
	p.cards, p.numbers = make([][2]uint8, len(p.hands)), new([64][64]uint16)
	for i, hand := range p.hands {
		a, b := bitsOfPair(hand.Bits())
		p.cards[i], p.numbers[a][b], p.numbers[b][a] = [2]uint8{a, b}, uint16(i+1), uint16(i+1)
	}
}

// indexOf finds a hand by the bits of its two cards, or returns -1.
func (p *player) indexOf(a, b uint8) int { return int(p.numbers[a%64][b%64]) - 1 }

func (p *player) totalWeight() (total uint64) {
	for _, weight := range p.weights {
		total += uint64(weight)
	}
	return total
}
