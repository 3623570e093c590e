package dialect

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/showdown/showdown/engine/deal"
)

var winamax = &dialect{
	site:      "winamax",
	payout:    deal.WithUncalled,
	statesPot: true,
	headers:   []rule{{"Winamax Poker - {name} - HandId: #{id} - {text}", winamaxHeader}},
	play: slices.Concat(plainPlay, []rule{
		{"{player} raises {amount} to {amount}{all-in}", winamaxRaises},
		{"{player} raises -{amount} to {amount}{all-in}", winamaxShortRaise},
		{"{player} raises to {amount}{all-in}", does(deal.RaisesTo)},
		{"{player} bring-in {amount}{all-in}", does(deal.Bets)},
		{"{player} posts small blind {amount}{all-in}", postsSmall},
		{"{player} posts big blind {amount}{all-in}", does(deal.Posts)},
		{"{player} posts {id} blind {amount} out of position{all-in}", postsBoth},
		{"{player} denies {id} blind", nil},
		{"{player} stands pat{text}", does(deal.Draws)},
		{"{player} discards {text}", discards},
		{"{player} discard {text}", discards},
		{"Table: '{name}' {text}", winamaxTable},
		{"Table '{name}' {text}", winamaxTable},
		{"Escape to Pot: total {amount}", addsToPot},
		{"Seat {id}: {name} ({amount}{text}", sits},
		{"Seat {id}: {name} ()", sits},
		{"*** {id} ***: {cards}", street(0)},
		{"*** ANTE/BLINDS ***", nil},
		{"*** PRE-FLOP ***", dealsHands},
		{"*** 3rd STREET ***", dealsHands},
		{"*** THIRD ***", dealsHands},
		{"*** FIRST-BET ***", dealsHands},
		{"*** {words}***", nextRound},
	}),
	summary: []rule{
		{"Seat {seat}{text}", outcome},
		{"Total pot {amount}k{text}", func(p *parser) { totalPot(p); p.Pot = deal.Figure{} }}, // rounded
		{"Total pot {amount}{text}", totalPot},
		{"Board: {cards}", finalBoard(0)},
	},
}

// plainPlay has the lines that Winamax and the Winning Poker Network write alike.
var plainPlay = []rule{
	{"{player} folds", folds},
	{"{player} checks", does(deal.Checks)},
	{"{player} calls {amount}{all-in}", does(deal.Calls)},
	{"{player} bets {amount}{all-in}", does(deal.Bets)},
	{"{player} brings in {amount}{all-in}", does(deal.Bets)},
	{"{player} posts ante {amount}{all-in}", does(deal.Antes)},
	{"{player} shows {cards}{text}", shows},
	{"{player} collected {amount} from {words}pot{text}", collects},
	{"Dealt to {player} {cards}", isDealt},
	{"*** SUMMARY ***", summarises},
	{"*** {id} *** {cards}", street(0)},
}

func winamaxHeader(p *parser) {
	event := p.texts[0]
	p.ID = p.texts[1]
	p.describe(p.texts[2])
	if p.isTournament = bytes.HasPrefix(event, []byte("Tournament")); p.isTournament {
		terms := event[bytes.LastIndexByte(event, '"')+1:]
		_, p.namedCurrency = p.notation.StakesIn(terms)
		p.costs(bytes.TrimPrefix(terms, []byte(" buyIn:")))
	}
}

// winamaxRaises is also, before the cards are dealt, how the site writes blinds that were missed.
func winamaxRaises(p *parser) {
	if p.dealt {
		raisesBy(p)
	} else {
		p.add(deal.PostsTo, p.amounts[0])
		p.add(deal.PostsDead, p.amounts[1]-p.amounts[0])
	}
}

// winamaxShortRaise is for a fault of the site: the second amount is what the player adds, and the first is less than nothing.
func winamaxShortRaise(p *parser) { p.add(deal.Bets, p.amounts[1]) }

// A tournament's table is named as in "Evening(12345)#007".
var winamaxTournament = regexp.MustCompile(`\((\d+)\)#\d+$`)

func winamaxTable(p *parser) {
	table(p)
	p.isPlayMoney = bytes.Contains(p.texts[1], []byte("(play money)"))
	p.unsigned = deal.Chips
	if !p.isTournament {
		return
	}
	if found := winamaxTournament.FindSubmatch(p.Table); found != nil {
		p.Tournament = found[1]
	}
}
