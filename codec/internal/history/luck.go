package history

import (
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/engine/equity"
)

// luckColumns are for the tables whose rows are players'.
var luckColumns = []*tableColumn{
	typed("equity", fractions, func(r *row) (float64, bool) {
		expected, isIn := r.expectation()
		return expected.Equity, isIn
	}),
	expectedNet, luck, luckSigma,
}

var (
	allInStreet = dealText("all_in", func(dst []byte, r *row) []byte {
		if r.isAllIn() {
			return append(dst, r.allIn.Street.String()...)
		}
		return dst
	})
	expectedNet = amount("ev_net", func(r *row) (deal.Amount, bool) {
		expected, _ := r.expectation()
		return expected.Net, !r.outcome.Unsettled
	})
	luck = amount("luck", func(r *row) (deal.Amount, bool) {
		expected, _ := r.expectation()
		return r.hand.Net() - expected.Net, !r.outcome.Unsettled
	})
	luckSigma = amount("luck_sigma", func(r *row) (deal.Amount, bool) {
		expected, _ := r.expectation()
		return deal.Sigmas(deal.Sum{Low: r.hand.Net() - expected.Net}, deal.SumOf(expected.Variance))
	})
	luckVariance = typed("luck_variance", sums, func(r *row) (deal.Sum, bool) {
		if expected, isIn := r.expectation(); isIn {
			return deal.SumOf(expected.Variance), true
		}
		return deal.Sum{}, true
	})

	fractions = column.Kind[float64]{Type: value.Float, Spell: func(dst []byte, f float64) []byte { return strconv.AppendFloat(dst, f, 'f', 9, 64) }}
	sums      = column.Kind[deal.Sum]{Type: value.Number, Spell: func(dst []byte, s deal.Sum) []byte { return s.Append(dst) }}
)

// equities has room for the ten thousand or so pairs of hands that are most often all in, and still fits the least memory.
var equities = equity.NewCache(2 << 20)

// allIn is what is known of the deal's all-in. Each part is worked out when a column first needs it.
type allIn struct {
	deal.AllIn
	looked, found bool
	expectations  []equity.Expectation // nil until they are needed
	// withVariance means that some wanted column needs the variances, which may cost more than the rest.
	withVariance bool
}

func (a *allIn) forget() { a.looked, a.expectations = false, nil }

func (r *replayed) isAllIn() bool {
	if a := &r.allIn; !a.looked {
		a.looked, a.found = true, r.outcome.FindAllIn(&a.AllIn)
	}
	return r.allIn.found
}

// expectation reports whether the row's player was in an all-in. Any other player could expect just their net.
func (r *row) expectation() (_ equity.Expectation, isIn bool) {
	a, o := &r.allIn, &r.outcome
	if !o.AtShowdown(r.hand.Player) || !r.isAllIn() {
		return equity.Expectation{Net: r.hand.Net()}, false
	}
	if a.expectations == nil {
		var err error
		if a.expectations, err = equity.OfAllIn(o, &a.AllIn, a.withVariance, equities); err != nil {
			a.found = false // more stud players were in than a deck has cards for
			return r.expectation()
		}
	}
	return a.expectations[slices.Index(a.Seats, r.hand.Index)], true
}
