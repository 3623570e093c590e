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
	withError(per100("bb_per_100", netInBlinds)),
	per100("ev_bb_per_100", Sum("ev_net_in_blinds")),
	figure("bb_error", winRateError, withBlind, netInBlinds, squaresInBlinds),
	ofRow(percent("vpip", countDeals("vpip"), decided)),
	ofRow(percent("pfr", countDeals("pfr"), decided)),
	ofRow(percent("three_bet", countDeals("three_bet"), countDeals("could_three_bet"))),
	percent("wtsd", countDeals("flop_showdown"), countDeals("saw_flop")),
	percent("wsd", countDeals("showdown_collected"), showdowns),
	ofRow(ifKnown(amount("rake", Sum("known_rake")), Sum("rake_known"))),
}

var (
	decided                      = countDeals("decided")
	withBlind                    = countDeals("has_blind")
	netInBlinds, squaresInBlinds = Sum("net_in_blinds"), Sum("square_in_blinds")
)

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

func percent(name string, part, whole *Measure) *Total {
	return figure(name, func(p *Player) float64 { return 100 * p.Of(part).Number.Float() / p.Of(whole).Number.Float() }, part, whole)
}

func per100(name string, inBlinds *Measure) *Total {
	return figure(name, func(p *Player) float64 { return 100 * blinds(p.Of(inBlinds).Number) / p.Of(withBlind).Number.Float() }, withBlind, inBlinds)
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
	deals, sum, squares := p.Of(withBlind).Number.Float(), blinds(p.Of(netInBlinds).Number), blinds(p.Of(squaresInBlinds).Number)
	variance := max(0, squares-sum*sum/deals) / (deals - 1)
	return 100 * deviations * math.Sqrt(variance/deals)
}

// These totals are for the chart on a page. No flag names them.
var (
	// Course has a [deal.Course].
	Course = &Total{Name: "course", Measures: []*Measure{course}, Append: func(dst []byte, p *Player) []byte { return append(dst, p.Of(course).Text...) }}
	// HeroDeals counts the deals that the player saved.
	HeroDeals = count("hero_deals", countDeals("hero"))

	course = &Measure{Column: "course", Fold: func(sum, next *Value) { sum.Text = deal.Course(sum.Text).Join(next.Text) }}
)
