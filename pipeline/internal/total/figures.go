package total

import (
	"math"
	"strconv"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// figures are the totals that tell how someone plays, and whether they win.
var figures = []*Total{
	withError(figure("bb_per_100", func(p *Player) float64 { return p.per100(netInBlinds) }, marks, netInBlinds)),
	figure("ev_bb_per_100", func(p *Player) float64 { return p.per100(netInBlinds) - p.per100(luckInBlinds) }, marks, netInBlinds, luckInBlinds),
	figure("bb_error", winRateError, marks, netInBlinds, squaresInBlinds),
	ofRow(share("vpip", record.Entered, record.Decided)),
	ofRow(share("pfr", record.Raised, record.Decided)),
	ofRow(share("three_bet", record.Reraised, record.CouldReraise)),
	share("wtsd", record.FlopToShowdown, record.SawFlop),
	share("wsd", record.WonShowdown, record.AtShowdown),
	{Name: "rake", Type: value.Number, MayBeUnknown: true, OfRow: true, Measures: []*Measure{rake, marks}, Append: appendRake},
}

var (
	netInBlinds, squaresInBlinds = Sum("net_in_blinds"), Sum("square_in_blinds")
	rake                         = Sum("known_rake")
	luckInBlinds                 = Sum("luck_in_blinds") // It is 0 in most deals, and so takes less room than an expected net would.
)

func appendRake(dst []byte, p *Player) []byte {
	if p.dealsWith(record.HasRake) == 0 {
		return dst
	}
	return p.Of(rake).Number.Append(dst)
}

// figure returns a total with two decimals, which is empty where the function gives no finite number.
func figure(name string, of func(*Player) float64, measures ...*Measure) *Total {
	return &Total{Name: name, Type: value.Number, MayBeUnknown: true, Measures: measures, Append: func(dst []byte, p *Player) []byte {
		number := of(p)
		switch {
		case math.IsNaN(number) || math.IsInf(number, 0):
			return dst
		case math.Abs(number) < 0.005:
			number = 0 // and not -0.00
		}
		return strconv.AppendFloat(dst, number, 'f', 2, 64)
	}}
}

// share is the percentage of the deals with one mark that also have another.
func share(name string, part, whole record.Mark) *Total {
	return figure(name, func(p *Player) float64 { return 100 * p.dealsWith(part) / p.dealsWith(whole) }, marks)
}

func (p *Player) per100(inBlinds *Measure) float64 {
	return 100 * blinds(p.Of(inBlinds).Number) / p.dealsWith(record.HasBlind)
}

// withError is for a win rate, which says little without its error.
func withError(t *Total) *Total {
	t.Beside = "bb_error"
	return t
}

func blinds(sum deal.Sum) float64 { return sum.Float() / record.PartsOfBlind }

// winRateError is the half-width of the interval in which 95 of 100 win rates would fall, by the variance of the player's own deals.
func winRateError(p *Player) float64 {
	const deviations = 1.96
	deals, sum, squares := p.dealsWith(record.HasBlind), blinds(p.Of(netInBlinds).Number), blinds(p.Of(squaresInBlinds).Number)
	variance := max(0, squares-sum*sum/deals) / (deals - 1)
	if halfWidth := 100 * deviations * math.Sqrt(variance/deals); halfWidth >= 0.005 {
		return halfWidth
	}
	return math.NaN() // A few deals with one result tell nothing of the spread.
}

// These totals are for the chart on a page. No flag names them.
var (
	// Course has a [deal.Course].
	Course = &Total{Name: "course", Measures: []*Measure{course}, Append: func(dst []byte, p *Player) []byte { return append(dst, p.Of(course).Text...) }}
	// HeroDeals counts the deals that the player saved.
	HeroDeals = figure("hero_deals", func(p *Player) float64 { return p.dealsWith(record.IsHero) }, marks)

	course = &Measure{Column: "course", Fold: func(sum, next *Value) { sum.Text = deal.Course(sum.Text).Join(next.Text) }}
)
