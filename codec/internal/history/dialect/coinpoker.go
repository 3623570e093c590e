package dialect

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/engine/deal"
)

// coinPoker writes ₮ for USDT. Its payouts leave out what the site adds to the pot, and a cash-out looks like any other payout.
var coinPoker = &dialect{
	site:      "coinpoker",
	headers:   []rule{{"CoinPoker Hand #{id}:{text}", coinHeader}},
	statesPot: true, omitsSidePots: true,
	play: slices.Concat([]rule{
		{"{player}: raises {amount} to {amount}{all-in}", coinRaises},
		{"{player}: ALLIN {amount}", allIn(does(deal.Bets))},
		{"{player}: RETURN {amount}", getsBack},
		{"{player}: STRADDLE {amount}{all-in}", does(deal.PostsTo)},
		{"{player}: AUTOBB {amount}{all-in}", coinAutoBlind},
		{"{player}: posts auto big blind {amount}{all-in}", does(deal.PostsTo)},
		{"{player}: posts ante {amount}{all-in}", does(deal.Antes)},
		{"{words}SPLASH dropped {amount}", addsToPot},
		{"Dealt to {player}", isDealtIn},
		{"Tournament '{name}' '{id}'{text}", coinTournament},
	}, starsPlay),
	summary: slices.Concat(starsSummary, []rule{{"Game ended: {text}", nil}}),
	finish:  finishCoinPoker,
}

// coinHeader takes text like "NLH (50/100/12) 2026/07/01 08:00:00 EDT", in which the ante is last.
func coinHeader(p *parser) {
	text := p.texts[1]
	end := bytes.LastIndexByte(text, ')') + 1
	p.ID = p.texts[0]
	p.describe(text[:end])
	p.Start, _ = history.ReadStart(text[end:])
	if bytes.Count(text[:end], []byte{'/'}) == 2 {
		p.Stakes, _ = p.notation.StakesIn(text[:bytes.LastIndexByte(text[:end], '/')])
	}
}

func coinTournament(p *parser) {
	event, number := p.texts[0], p.texts[1]
	table(p)
	_, p.namedCurrency = p.notation.StakesIn(event)
	p.Table, p.Tournament, p.isTournament = event, number, true
}

func coinAutoBlind(p *parser) {
	p.add(deal.PostsTo, p.amounts[0])
	p.seats[p.seat].autoBlind = p.amounts[0]
}

// coinRaises adds an automatic blind, which the site leaves out of that player's totals before the flop.
func coinRaises(p *parser) {
	if len(p.Boards) == 0 {
		p.amounts[1] += p.seats[p.seat].autoBlind
	}
	p.add(deal.RaisesTo, p.amounts[1])
}

func finishCoinPoker(p *parser) {
	p.Rake.Stated = p.Pot.Stated
	var o deal.Outcome
	if p.Added > 0 && o.Replay(p.Deal) == nil {
		o.PayAdded()
	}
	if !p.isTournament && p.Pot.Stated && o.Replay(p.Deal) == nil {
		o.FindCashOuts()
	}
}
