package equity

import (
	"maps"
	"slices"
)

// Result returns the answer, once all parts are done.
func (j *Job) Result() *Result {
	outcomes := slices.Sorted(maps.Keys(j.outcomes)) // a sum of floats depends on its order
	weights, total := make([]float64, len(outcomes)), 0.0
	for i, o := range outcomes {
		weights[i], _ = j.outcomes[o].Float64()
		total += weights[i]
	}
	result := &Result{Shares: make([]Share, len(j.table.players)), Sampled: j.sampled}
	if j.choices != nil {
		result.Deals = j.table.dealsWith(j.choices)
	}
	for player := range result.Shares {
		var equity, win, tie, amount moments
		for i, o := range outcomes {
			high, low := o.winners(0)
			part := partOf(player, high, low)
			if equity.add(part, weights[i]); part == 1 {
				win.add(1, weights[i])
			} else if part > 0 {
				tie.add(1, weights[i])
			}
			amount.add(j.table.amountOf(player, o), weights[i])
		}
		share := Share{Equity: equity.mean(total), Win: win.mean(total), Tie: tie.mean(total), Mean: amount.mean(total), Variance: amount.variance(total)}
		if j.sampled {
			share.Error = halfWidth(equity.variance(total), total)
		}
		result.Shares[player] = share
	}
	return result
}

// amountOf returns what a player takes from all pots.
func (t *table) amountOf(player int, o outcome) (amount float64) {
	for i, p := range t.pots {
		high, low := o.winners(i)
		amount += float64(p.amount * partOf(player, high, low))
	}
	return amount
}

// moments adds up some values and their squares. Its conversions keep a compiler from fusing
// a product with a sum, which would give other roundings on other processors.
type moments struct{ sum, squares float64 }

func (m *moments) add(value, weight float64) {
	m.sum, m.squares = m.sum+float64(value*weight), m.squares+float64(value*value*weight)
}

func (m *moments) mean(total float64) float64 { return m.sum / total }

// variance is 0 if it is no more than the roundings, as it is for a player whose result is certain.
func (m *moments) variance(total float64) float64 {
	mean, meanSquare := m.sum/total, m.squares/total
	if variance := meanSquare - float64(mean*mean); variance > meanSquare*1e-13 {
		return variance
	}
	return 0
}
