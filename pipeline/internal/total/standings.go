package total

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// Standings lists the totals of a player's deals, in the order in which messages name them.
var Standings = []*Total{
	dealsWith("deals", "dealt_in"),
	dealsWith("showdowns", "showdown"),
	dealsWith("wins", "collected"),
	ofDeal(amount(net)),
	ofDeal(amount(Sum("ev_net"))),
	ofDeal(amount(luck)),
	ofDeal(&Total{Name: "luck_sigma", Type: value.Number, MayBeUnknown: true, Measures: []*Measure{luck, luckVariance}, Append: appendLuckSigma}),
	ofBestHand("best", func(h deal.BestHand) string { return string(h.Cards()) }),
	ofBestHand("category", ofClass((*engine.Rules).Category)),
	ofBestHand("description", ofClass((*engine.Rules).Describe)),
	count("tournaments", Distinct("tournament")),
	{Name: "titles", Type: value.Number, MayBeUnknown: true, Measures: []*Measure{titles, titlesKnown}, Append: appendTitles},
	{Name: "prizes", Type: value.Number, MayBeUnknown: true, Measures: []*Measure{prizes, prizesKnown, prizeCurrencies}, Append: appendPrizes, Check: checkPrizes},
	{Name: "site", Ascending: true, OfDeal: true, IfSeveral: true, Measures: []*Measure{sites}, Append: appendSite},
}

var (
	net                 = Sum("net")
	luck, luckVariance  = Sum("luck"), Sum("luck_variance")
	bestHand            = Least("best")
	sites               = Set("site")
	titles, titlesKnown = Sum("title"), Sum("title_known")
	prizes, prizesKnown = Sum("prize"), Sum("prize_known")
	prizeCurrencies     = Set("prize_currency")
)

func count(name string, m *Measure) *Total {
	return &Total{Name: name, Type: value.Number, Measures: []*Measure{m}, Append: func(dst []byte, p *Player) []byte {
		return strconv.AppendInt(dst, p.Of(m).Count(), 10)
	}}
}

func amount(m *Measure) *Total {
	return &Total{Name: m.Column, Type: value.Number, Measures: []*Measure{m}, Append: func(dst []byte, p *Player) []byte { return p.Of(m).Number.Append(dst) }}
}

func ofDeal(t *Total) *Total {
	t.OfDeal = true
	return t
}

// appendLuckSigma appends nothing for a player whose results have had no chance in them.
func appendLuckSigma(dst []byte, p *Player) []byte {
	if sigmas, known := deal.Sigmas(p.Of(luck).Number, p.Of(luckVariance).Number); known {
		return sigmas.Append(dst)
	}
	return dst
}

// dealsWith counts the deals in which a column is true.
func dealsWith(name, column string) *Total {
	m := Sum(column)
	m.OncePerDeal = true
	return count(name, m)
}

func ofBestHand(name string, text func(deal.BestHand) string) *Total {
	ifShown := func(spell func(deal.BestHand) string, p *Player) string {
		if best := p.Of(bestHand).Text; len(best) > 0 {
			return spell(best)
		}
		return ""
	}
	strength := func(h deal.BestHand) string { return hex.EncodeToString(h.Strength()) }
	return &Total{
		Name: name, Measures: []*Measure{bestHand}, Reversed: true,
		Append:  func(dst []byte, p *Player) []byte { return append(dst, ifShown(text, p)...) },
		OrderBy: func(p *Player) []byte { return []byte(ifShown(strength, p)) },
	}
}

func ofClass(text func(*engine.Rules, engine.Class) string) func(deal.BestHand) string {
	return func(h deal.BestHand) string { return text(h.Class()) }
}

// appendTitles gives a 0 only if some tournament's winner is known. Otherwise the players
// who went out would come above those who may have won.
func appendTitles(dst []byte, p *Player) []byte {
	if p.Of(titles).Count() == 0 && (p.Of(titlesKnown).Count() == 0 || len(p.Seen[record.Titles]) == 0) {
		return dst
	}
	return strconv.AppendInt(dst, p.Of(titles).Count(), 10)
}

func appendPrizes(dst []byte, p *Player) []byte {
	if p.Of(prizesKnown).Count() == 0 {
		return dst
	}
	return p.Of(prizes).Number.Append(dst)
}

// checkPrizes refuses to add or to compare prizes in two currencies.
func checkPrizes(seen Seen, groups []string) error {
	currencies := seen[prizeCurrencies.Column]
	if len(currencies) < 2 || slices.ContainsFunc(groups, func(label string) bool { return strings.EqualFold(label, prizeCurrencies.Column) }) {
		return nil
	}
	return record.Refuse("GroupBy", "there are prizes in %s: part them with --group-by prize_currency", strings.Join(currencies, " and in "))
}

// appendSite appends nothing for a player whom aliases have joined across sites.
func appendSite(dst []byte, p *Player) []byte {
	if all := p.Of(sites).Items(); len(all) == 1 {
		return append(dst, all[0]...)
	}
	return dst
}
