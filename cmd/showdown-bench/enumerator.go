//go:build unix

package main

import (
	"math/bits"

	"github.com/showdown/showdown/engine"
)

// plainEquity is the yardstick for equities: a loop over all boards, with no tables. It returns the first hand's equity.
func plainEquity(first, second uint64) float64 {
	var deck []uint64
	for _, card := range holdemRules.Deck() {
		if bit := engine.PileOf(card).Bits(); bit&(first|second) == 0 {
			deck = append(deck, bit)
		}
	}
	var halves, boards int
	var deal func(board uint64, deck []uint64, toCome int)
	deal = func(board uint64, deck []uint64, toCome int) {
		for i, card := range deck {
			if toCome > 1 {
				deal(board|card, deck[i+1:], toCome-1)
				continue
			}
			boards++
			if a, b := strength(first|board|card), strength(second|board|card); a > b {
				halves += 2
			} else if a == b {
				halves++
			}
		}
	}
	deal(0, deck, 5)
	return float64(halves) / float64(2*boards)
}

// strength is greater for the better of two hands of seven cards. Each suit has 16 bits, with a bit for each rank.
func strength(cards uint64) uint32 {
	a, b, c, d := uint16(cards), uint16(cards>>16), uint16(cards>>32), uint16(cards>>48)
	ranks, twice, thrice, fours := a|b|c|d, a&b|c&d|(a|b)&(c|d), a&b&(c|d)|c&d&(a|b), a&b&c&d
	of := func(category uint32, deciding, kickers uint16) uint32 {
		return category<<28 | uint32(deciding)<<14 | uint32(kickers)
	}
	for _, suit := range [...]uint16{a, b, c, d} {
		if bits.OnesCount16(suit) < 5 {
			continue
		}
		if straight := straightIn(suit); straight != 0 {
			return of(8, straight, 0)
		}
		return of(5, highest(suit, 5), 0)
	}
	switch three, straight := highest(thrice, 1), straightIn(ranks); {
	case fours != 0:
		return of(7, fours, highest(ranks&^fours, 1))
	case three != 0 && twice != three:
		return of(6, three, highest(twice&^three, 1))
	case straight != 0:
		return of(4, straight, 0)
	case three != 0:
		return of(3, three, highest(ranks&^three, 2))
	}
	pairs := highest(twice, 2)
	count := bits.OnesCount16(pairs)
	return of(uint32(count), pairs, highest(ranks&^pairs, 5-2*count))
}

// straightIn returns one bit, which is higher for a higher straight, or else 0.
func straightIn(ranks uint16) uint16 {
	const ace = 12
	ranks = ranks<<1 | ranks>>ace
	return highest(ranks&(ranks>>1)&(ranks>>2)&(ranks>>3)&(ranks>>4), 1)
}

func highest(ranks uint16, count int) uint16 {
	for extra := bits.OnesCount16(ranks) - count; extra > 0; extra-- {
		ranks &= ranks - 1
	}
	return ranks
}
