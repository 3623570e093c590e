package equity

import (
	"math/bits"
	"slices"

	"github.com/showdown/showdown/engine"
)

const (
	suitCount = 4
	rankCount = 13
	deckSize  = suitCount * rankCount
	boardSize = 5
	// suitBits is the bits of one suit in [engine.Pile.Bits].
	suitBits = 16
)

// ranksIn returns a bit for each rank of which a set has the card of that suit.
func ranksIn(set uint64, suit int) uint16 { return uint16(set >> (suitBits * suit)) }

// bitsOfPair returns the positions of the bits of two cards, the lower position first.
func bitsOfPair(set uint64) (low, high uint8) {
	return uint8(bits.TrailingZeros64(set)) % 64, uint8(63-bits.LeadingZeros64(set)) % 64
}

var binomials = func() (table [deckSize + 1][8]int64) {
	for n := range table {
		table[n][0] = 1
		for k := 1; k < len(table[n]) && n > 0; k++ {
			table[n][k] = table[n-1][k-1] + table[n-1][k]
		}
	}
	return table
}()

// choose returns the number of ways to take k of n cards.
func choose(n, k int) int64 { return binomials[n][k] }

// without returns the cards of a deck that are not taken, in the memory of dst.
func without(dst, deck []engine.Pile, taken engine.Pile) []engine.Pile {
	return slices.DeleteFunc(append(dst[:0], deck...), taken.Overlaps)
}

// eachDraw visits each way to add some cards of a deck to a pile. It passes many piles at a time, in the memory of the buffer.
func eachDraw(buffer *[]engine.Pile, start engine.Pile, deck []engine.Pile, count int, visit func([]engine.Pile)) {
	const atOnce = 1024
	piles := slices.Grow((*buffer)[:0], atOnce+deckSize)
	var draw func(pile engine.Pile, deck []engine.Pile, count int)
	draw = func(pile engine.Pile, deck []engine.Pile, count int) {
		switch count {
		case 0:
			piles = append(piles, pile)
		case 1:
			last := piles[len(piles):][:len(deck)]
			for i, card := range deck {
				last[i] = pile.With(card)
			}
			piles = piles[:len(piles)+len(deck)]
		default:
			for i, card := range deck {
				draw(pile.With(card), deck[i+1:], count-1)
			}
		}
		if len(piles) >= atOnce {
			visit(piles)
			piles = piles[:0]
		}
	}
	if draw(start, deck, count); len(piles) > 0 {
		visit(piles)
	}
	*buffer = piles
}

// resize returns a slice of that length, whose contents are left to the caller.
func resize[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
