package engine

import "math/bits"

// A Pile is a set of cards, in a form that takes one addition to join to another. It is for
// callers who go through many combinations of the same cards. The zero value is empty.
type Pile struct {
	key handKey
	set cardSet
}

// PileOf returns a pile of cards, which must all differ.
func PileOf(cards ...Card) (p Pile) {
	for _, card := range cards {
		p = p.With(Pile{cardKeys[card.index], card.bit()})
	}
	return p
}

// With returns the cards of two piles, which must not overlap.
func (p Pile) With(other Pile) Pile { return Pile{p.key + other.key, p.set | other.set} }

// Overlaps reports whether some card is in both piles.
func (p Pile) Overlaps(other Pile) bool { return p.set&other.set != 0 }

// Bits returns a bit for each card. Each [Suit] has 16 bits, of which the lowest is the deuce.
func (p Pile) Bits() uint64 { return uint64(p.set) }

// WithoutSuits returns just the ranks, which make no flush and overlap nothing.
func (p Pile) WithoutSuits() Pile { return Pile{key: handKey(rankKey(p.key))} }

// ScorePiles sets each class to the class of the held cards together with one of the piles. In Omaha, the
// held cards are the hole cards. The class is 0 if the two overlap, or if their cards are too few for a hand.
//
// It checks nothing else: the cards must not be too many, and the rules must be neither suitless nor badugi.
func (r *Rules) ScorePiles(classes []Class, held Pile, piles []Pile) {
	t := r.loadTables()
	if t.omaha != nil {
		t.scoreOmahaPiles(classes, held, piles)
		return
	}
	index, byRanks, byFlush, classes := t.index, t.byRanks, t.byFlush, classes[:len(piles)]
	for i, pile := range piles {
		sum := held.key + pile.key
		switch suits := suitsWith(5, sum); {
		case held.Overlaps(pile):
			classes[i] = 0
		case suits != 0 && byFlush != nil:
			classes[i] = byFlush[rankSet((held.set|pile.set)>>(16*suits.first()))]
		default:
			classes[i] = byRanks[index.of(rankKey(sum))]
		}
	}
}

func (t *tables) scoreOmahaPiles(classes []Class, hole Pile, boards []Pile) {
	pairs := make([]uint8, 0, 15) // as many as six cards hold
	for a := uint64(hole.set); a != 0; a &= a - 1 {
		for b := a & (a - 1); b != 0; b &= b - 1 {
			pairs = append(pairs, t.omaha.pairs[bits.TrailingZeros64(a)%16<<4|bits.TrailingZeros64(b)%16])
		}
	}
	suited := suitsWith(2, hole.key)
	for i, board := range boards {
		best, withPairs := ^Class(0), &t.omaha.classes[t.index.of(rankKey(board.key))]
		for _, pair := range pairs {
			best = min(best, withPairs[pair])
		}
		if suits := suitsWith(3, board.key) & suited; hole.Overlaps(board) {
			best = 0
		} else if suits != 0 && t.byFlush != nil {
			shift := 16 * suits.first()
			best = min(best, t.omahaFlush(rankSet(hole.set>>shift), rankSet(board.set>>shift)))
		}
		classes[i] = best
	}
}
