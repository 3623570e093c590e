package equity

import (
	"errors"
	"math/big"
	"math/bits"
	"slices"

	"github.com/showdown/showdown/engine"
)

// A choice is one hand for each player, with no card in two of the hands. This file finds how many choices there are.

var errNoChoice = errors.New("the ranges cannot be dealt together, or hardly ever: they need the same few cards")

// listedRanges returns the players whose hand is neither known nor random, the smallest range first.
// Only they can fail to fit together, since a known hand's cards are in no range, and a random hand takes any cards.
func (t *table) listedRanges() (listed []*player) {
	for _, i := range t.bySize() {
		if p := &t.players[i]; p.isListed() {
			listed = append(listed, p)
		}
	}
	return listed
}

// checkFit searches for one choice, and gives up after a few hundredths of a second.
func (t *table) checkFit() error {
	tries := 20_000_000
	var fits func(players []*player, taken engine.Pile) bool
	fits = func(players []*player, taken engine.Pile) bool {
		return len(players) == 0 || slices.ContainsFunc(players[0].hands, func(hand engine.Pile) bool {
			tries--
			return tries > 0 && !hand.Overlaps(taken) && fits(players[1:], taken.With(hand))
		})
	}
	if !fits(t.listedRanges(), engine.Pile{}) {
		return errNoChoice
	}
	return nil
}

// estimateFit takes the clashes between each two ranges for independent.
func (t *table) estimateFit() float64 {
	fit := 1.0
	var earlier []*[64]float64
	for i := range t.players {
		p := &t.players[i]
		if p.known {
			continue
		}
		holds := new([64]float64) // the chance of each card
		for _, cards := range p.cards {
			holds[cards[0]] += 1 / float64(len(p.cards))
			holds[cards[1]] += 1 / float64(len(p.cards))
		}
		for _, other := range earlier {
			clash := 0.0
			for card := range holds {
				clash += float64(holds[card] * other[card])
			}
			fit *= 1 - min(clash, 0.75)
		}
		earlier = append(earlier, holds)
	}
	return fit
}

// countingChoices counts the choices among two or more listed ranges, whatever their weights. It has a unit for each hand of the first range.
func countingChoices(listed []*player) method {
	steps := 10.0 * float64(len(listed))
	for _, p := range listed[:len(listed)-1] {
		steps *= float64(len(p.hands))
	}
	last := listed[len(listed)-1]
	var partners [64]uint64 // for each card, the cards with which it makes a hand of the last range
	for _, cards := range last.cards {
		partners[cards[0]] |= 1 << cards[1]
		partners[cards[1]] |= 1 << cards[0]
	}
	return method{steps: steps, units: int64(len(listed[0].hands)), do: func(w *worker, unit int64) error {
		count := w.countChoices(listed[0].hands[unit:unit+1], listed[1:len(listed)-1], &partners, 0, len(last.hands))
		w.job.mu.Lock()
		defer w.job.mu.Unlock()
		w.job.choices.Add(w.job.choices, big.NewInt(count))
		return w.checkStopped()
	}}
}

// countChoices goes through some hands and then through the ranges that follow. It takes how many hands of the last range hold none of the taken cards.
func (w *worker) countChoices(hands []engine.Pile, following []*player, partners *[64]uint64, taken uint64, free int) (count int64) {
	for _, hand := range hands {
		if hand.Bits()&taken != 0 {
			continue
		}
		a, b := bitsOfPair(hand.Bits())
		left := free - bits.OnesCount64(partners[a]&^taken) - bits.OnesCount64(partners[b]&^(taken|1<<a))
		if len(following) == 0 {
			count += int64(left)
		} else if w.ctx.Err() == nil {
			count += w.countChoices(following[0].hands, following[1:], partners, taken|hand.Bits(), left)
		}
	}
	return count
}

// dealsWith takes the number of choices among the listed ranges, and returns the number of whole deals.
func (t *table) dealsWith(choices *big.Int) *big.Int {
	deals, left := new(big.Int).Set(choices), t.cardsLeft()
	draw := func(count int) {
		deals.Mul(deals, big.NewInt(choose(left, count)))
		left -= count
	}
	for i := range t.players {
		if t.players[i].isRandom {
			left += t.game.Hole
		}
	}
	for i := range t.players {
		if p := &t.players[i]; p.isRandom {
			draw(t.game.Hole)
		} else if p.toCome > 0 {
			draw(p.toCome)
		}
	}
	draw(t.boardToCome)
	return deals
}

// MostDeals returns a number that the Deals of the result will not exceed. It does no part of the job.
func (j *Job) MostDeals() *big.Int { return j.table.dealsWith(mostChoices(j.table.listedRanges())) }

// mostChoices counts the choices as if no two hands could share a card.
func mostChoices(listed []*player) *big.Int {
	choices := big.NewInt(1)
	for _, p := range listed {
		choices.Mul(choices, big.NewInt(int64(len(p.hands))))
	}
	return choices
}
