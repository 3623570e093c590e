package total

import (
	"encoding/binary"
	"slices"
	"sort"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// League lists the totals of a player's entries in tournaments.
var League = &List{lead: points, Totals: []*Total{
	count("tournaments", Distinct("tournament")),
	ifKnown(count("titles", titles), titlesKnown),
	ifKnown(count("cashes", Sum("cashed")), Sum("cashed_known")),
	ofRow(pointsTotal(points, func(v *Value) deal.Sum { return v.Number })),
	ofMoney(ifKnown(amount("prizes", prizes), prizesKnown)),
	ofMoney(ofRow(ifKnown(amount("bounties", Sum("bounties")), Sum("bounties_known")))),
	ofRow(ifKnown(amount("knockouts", Sum("knockouts")), Sum("knockouts_known"))),
	ofMoney(ofRow(ifKnown(amount("profit", profit), Sum("profit_known")))),
	ofMoney(figure("roi", func(p *Player) float64 { return 100 * p.Of(profit).Number.Float() / p.Of(invested).Number.Float() }, profit, invested)),
	count("entries", Sum("entered")),
	site,
}}

var (
	points, pointsKnown = Sum("points"), Sum("points_known")
	profit, invested    = Sum("profit"), Sum("invested")
	currencies          = Set("currency")
)

func ofMoney(t *Total) *Total { return inOneCurrency(t, "amounts", currencies) }

func pointsTotal(m *Measure, sumOf func(*Value) deal.Sum) *Total {
	return ifKnown(&Total{Name: points.Column, Type: value.Number, Measures: []*Measure{m}, Append: func(dst []byte, p *Player) []byte {
		return sumOf(p.Of(m)).AppendCents(dst)
	}}, pointsKnown)
}

// MaxBest bounds the memory that the best points of one player take.
const MaxBest = 1000

// OfBest returns a list in which only each player's best few entries count for the points.
func (l *List) OfBest(few int) *List {
	best := &Measure{Column: "points_list", Fold: func(best, next *Value) {
		for i := range len(next.Text) / amountSize {
			best.Text = insertAmount(best.Text, amountAt(next.Text, i))
			best.Text = best.Text[:min(len(best.Text), few*amountSize)]
		}
	}}
	changed := &List{lead: l.lead, Totals: slices.Clone(l.Totals)}
	changed.Totals[slices.Index(l.Totals, l.Named(points.Column))] = ofRow(pointsTotal(best, func(best *Value) (sum deal.Sum) {
		for i := range len(best.Text) / amountSize {
			sum.Add(deal.Sum{Low: amountAt(best.Text, i)})
		}
		return sum
	}))
	return changed
}

// A list of amounts has the greatest first, each in this many bytes.
const amountSize = 8

// AppendListed appends an amount as a list of one, for the column of [List.OfBest].
func AppendListed(dst []byte, amount deal.Amount) []byte {
	return binary.LittleEndian.AppendUint64(dst, uint64(amount))
}

func amountAt(list []byte, index int) deal.Amount {
	return deal.Amount(binary.LittleEndian.Uint64(list[index*amountSize:]))
}

func insertAmount(list []byte, amount deal.Amount) []byte {
	index := sort.Search(len(list)/amountSize, func(i int) bool { return amountAt(list, i) < amount })
	return slices.Insert(list, index*amountSize, AppendListed(make([]byte, 0, amountSize), amount)...)
}
