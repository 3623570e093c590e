package equity

import (
	"math"
	"slices"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// An Expectation is what one player of an all-in could expect at that moment.
type Expectation struct {
	// Equity is the expected part of the main pot.
	Equity float64
	// Net is the expected change of the player's stack.
	Net deal.Amount
	// Variance is the variance of the net, in amounts squared. It is set only if it is asked for.
	Variance float64
}

// OfAllIn returns an expectation for each of the all-in's seats. Folded cards are not dead, and
// each pot bears its part of the rake. The variance costs more if there are several boards. The cache may be nil.
func OfAllIn(o *deal.Outcome, a *deal.AllIn, withVariance bool, cache *Cache) ([]Expectation, error) {
	spots := spotsOf(o, a)
	all, runs := make([]Expectation, len(a.Seats)), float64(len(a.Boards))
	means := make([]float64, len(all))
	for _, spot := range spots {
		result, err := calculate(spot, Options{Cache: cache})
		if err != nil {
			return nil, err
		}
		for i, share := range result.Shares {
			all[i].Equity += share.Equity / float64(len(spots))
			means[i] += share.Mean / float64(len(spots))
			if withVariance {
				all[i].Variance += share.Variance / float64(len(spots)) / runs
			}
		}
	}
	if withVariance && runs > 1 {
		between, err := covariances(spots, len(a.Boards))
		if err != nil {
			return nil, err
		}
		for i := range all {
			if all[i].Variance > 0 { // or else the rest is only roundings
				all[i].Variance = max(0, all[i].Variance+between[i]/(runs*runs))
			}
		}
	}
	for i, seat := range a.Seats {
		p := &o.Players[seat]
		all[i].Net = deal.Amount(math.Round(means[i])) + p.Traded - p.Put
		all[i].applyCashOut(p, withVariance)
	}
	return all, nil
}

func (e *Expectation) applyCashOut(p *deal.Player, withVariance bool) {
	switch luck := float64(p.Net() - e.Net); {
	case p.SoldShare: // The player took a price in place of the cards, so the fee is no bad luck.
		e.Net, e.Variance = p.Net(), 0
	case p.CashOut != p.Traded && withVariance:
		// The player may have cashed out on any later street, and the history does not
		// say which. Whichever it was, the square of the luck is the variance on average.
		e.Variance = luck * luck
	}
}

// spotsOf returns one spot if all boards begin alike. Boards that are played side by
// side have a spot each, in which the cards of the other boards are dead.
func spotsOf(o *deal.Outcome, a *deal.AllIn) (spots []Spot) {
	common := Spot{Game: o.Game}
	for i := range a.Hands {
		common.Hands = append(common.Hands, Hand(a.Hands[i].Slice()...))
	}
	for _, pot := range a.Pots {
		afterRake := Pot{Amount: float64(pot.Amount) * (float64(a.Paid) / float64(o.Total))}
		for i, seat := range a.Seats {
			if pot.Seats>>seat&1 == 1 {
				afterRake.Players = append(afterRake.Players, i)
			}
		}
		common.Pots = append(common.Pots, afterRake)
	}
	boards := a.Boards
	if !slices.ContainsFunc(boards, func(board deal.Cards) bool { return board != boards[0] }) {
		boards = boards[:1]
	}
	for i := range boards {
		spot := common
		spot.Board = boards[i].Slice()
		for j := range boards {
			spot.Dead = append(spot.Dead, slices.DeleteFunc(slices.Clone(boards[j].Slice()), func(card engine.Card) bool {
				return slices.Contains(spot.Board, card) || slices.Contains(spot.Dead, card)
			})...)
		}
		spots = append(spots, spot)
	}
	return spots
}
