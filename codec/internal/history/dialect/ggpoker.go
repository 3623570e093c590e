package dialect

import (
	"slices"

	"github.com/showdown/showdown/engine/deal"
)

// A player who cashes out here still collects the pot, and then pays back what was not theirs.
var ggPoker = &dialect{
	site:      "ggpoker",
	headers:   []rule{{"Poker Hand #{id}:{text}", header}},
	listsAll:  true,
	readUsual: readUsualStars,
	play: slices.Concat(starsPlay, []rule{
		{"{player}: posts missed blind {amount}{all-in}", does(deal.PostsDead)},
		{"{player}: straddle {amount}{all-in}", does(deal.PostsTo)},
		{"{player}: Bet & Muck {amount}{all-in}", does(deal.Bets)},
		{"{player}: Bet & Muck folds", folds},
		{"{player}: Chooses to EV Cashout", nil},
		{"{player}: Receives Cashout ({amount})", func(p *parser) { p.player().CashOut += p.amounts[0] }},
		{"{player}: Pays Cashout Risk ({amount})", func(p *parser) { p.player().CashOut -= p.amounts[0] }},
		{"Dealt to {player}", isDealtIn},
		{"Cash Drop to Pot : total {amount}", addsToPot},
	}),
	summary: starsSummary,
}
