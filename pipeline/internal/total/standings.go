package total

import (
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// Standings lists the totals of a player's deals.
var Standings = &List{lead: net, Totals: slices.Concat([]*Total{
	count("deals", countDeals("dealt_in")),
	count("showdowns", showdowns),
	count("wins", countDeals("collected")),
	ofRow(amount("net", net)),
	ofRow(amount("ev_net", Sum("ev_net"))),
	ofRow(amount("luck", luck)),
	ofRow(&Total{Name: "luck_sigma", Type: value.Number, MayBeUnknown: true, Measures: []*Measure{luck, luckVariance}, Append: appendLuckSigma}),
}, figures, []*Total{
	ofBestHand("best", func(h deal.BestHand) string { return string(h.Cards()) }),
	ofBestHand("category", ofClass((*engine.Rules).Category)),
	ofBestHand("description", ofClass((*engine.Rules).Describe)),
	count("tournaments", Distinct("tournament")),
	{Name: "titles", Type: value.Number, MayBeUnknown: true, Measures: []*Measure{titles, titlesKnown}, Append: appendTitles},
	inOneCurrency(ifKnown(amount("prizes", prizes), prizesKnown), "prizes", prizeCurrencies),
	site,
})}

var site = &Total{Name: "site", Ascending: true, OfRow: true, IfSeveral: true, Measures: []*Measure{sites}, Append: appendSite}

var (
	net                 = Sum("net")
	showdowns           = countDeals("showdown")
	luck, luckVariance  = Sum("luck"), Sum("luck_variance")
	bestHand            = Least("best")
	sites               = Set("site")
	titles, titlesKnown = Sum("title"), Sum("title_known")
	prizes, prizesKnown = Sum("prize"), Sum("prize_known")
	prizeCurrencies     = Set("prize_currency")
)

// appendLuckSigma appends nothing for a player whose results have had no chance in them.
func appendLuckSigma(dst []byte, p *Player) []byte {
	if sigmas, known := deal.Sigmas(p.Of(luck).Number, p.Of(luckVariance).Number); known {
		return sigmas.Append(dst)
	}
	return dst
}

// countDeals counts the deals in which a column is true.
func countDeals(column string) *Measure {
	m := Sum(column)
	m.OncePerDeal = true
	return m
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

// appendSite appends nothing for a player whom aliases have joined across sites.
func appendSite(dst []byte, p *Player) []byte {
	if all := p.Of(sites).Items(); len(all) == 1 {
		return append(dst, all[0]...)
	}
	return dst
}
