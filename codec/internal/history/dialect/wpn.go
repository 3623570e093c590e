package dialect

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/engine/deal"
)

// winning is the Winning Poker Network since 2019. Only its summary says who won a pot without a showdown.
var winning = &dialect{
	site:      "wpn",
	statesPot: true,
	headers:   []rule{{"Game Hand #{id} - {text}", header}, {"Hand #{id} - {text}", header}},
	play: slices.Concat([]rule{{"Dealt to {player} {cards}", winningDeals}}, plainPlay, []rule{
		{"{player} raises {amount} to {amount}{all-in}", raisesBy},
		{"{player} caps {amount}{all-in}", allIn(does(deal.Bets))},
		{"{player} posts the small blind {amount}{all-in}", postsSmall},
		{"{player} posts the big blind {amount}{all-in}", does(deal.Posts)},
		{"{player} posts dead {amount}{all-in}", postsBoth},
		{"{player} posts {amount}{all-in}", does(deal.Posts)},
		{"{player} straddles {amount}{all-in}", does(deal.Posts)},
		{"{player} mucks hand", does(deal.Concedes)},
		{"{player} does not show", nil},
		{"Seat {id}: {name} ({amount}){text}", sits},
		{"Seat {id}: {text} will be allowed to play after the button", nil},
		{"Uncalled bet ({amount}) returned to {player}", getsBack},
		{"Main pot {text}", nil},
		{"Side pot({text}", nil},
		{"*** HOLE CARDS ***", dealsHands},
		{"*** 3rd STREET ***", dealsHands},
		{"*** {id} STREET ***", nextRound},
		{"*** {id} 1 *** {cards}", street(0)},
		{"*** {id} 2 *** {cards}", street(1)},
		{"*** RUN IT TWICE ***", nil},
		{"*** SHOW DOWN {text}", nil},
		{"Table '{name}' {id}-max{text}", table},
		{"{text} waits for big blind", nil},
		{"{name} {id} Seat #{id} is the button", winningTable},
		{"{name}-max", winningStudTable},
	}),
	summary: []rule{
		{"Seat {seat}{text}", winningOutcome},
		{"Total pot {amount}{text}", totalPot},
		{"Board {cards}", finalBoard(0)},
		{"Board 1 {cards}", finalBoard(0)},
		{"Board 2 {cards}", finalBoard(1)},
	},
	finish: func(p *parser) { p.Rake.Stated = true },
}

func winningTable(p *parser) {
	table(p)
	p.Table = bytes.TrimSpace(p.Table[:max(0, bytes.LastIndexByte(p.Table, ' '))]) // without its size, such as 6-max
}

func winningStudTable(p *parser) {
	if p.declined = len(p.seats) > 0; !p.declined {
		winningTable(p)
	}
}

// winningDeals passes over the single cards that decide who has the first button of a tournament.
func winningDeals(p *parser) {
	if p.dealt || p.cards.Count() > 1 || len(p.Actions) > 0 {
		isDealt(p)
	}
}

// winningOutcome passes over the amounts of a deal that was run twice, which the site gets wrong.
func winningOutcome(p *parser) {
	if outcome(p); len(p.Boards) > 1 {
		p.seats[p.seat].summarised = 0
	}
}

// oldWinning is the same network before 2019. It has no signs of currency, and no numbers of tournaments.
var oldWinning = &dialect{
	site:    "wpn",
	headers: []rule{{"Game started at: {text}", func(p *parser) { p.Start, _ = history.ReadStart(p.texts[0]) }}},
	play: []rule{
		{"Player {player} received a card", isDealtIn},
		{"Player {player} received card: {cards}", isDealt},
		{"Player {player} folds", folds},
		{"Player {player} checks", does(deal.Checks)},
		{"Player {player} calls ({amount})", does(deal.Calls)},
		{"Player {player} bets ({amount})", does(deal.Bets)},
		{"Player {player} raises ({amount})", does(deal.Bets)},
		{"Player {player} bring in ({amount})", does(deal.Bets)},
		{"Player {player} allin ({amount})", allIn(does(deal.Bets))},
		{"Player {player} allin", allIn(does(deal.Bets))},
		{"Player {player} caps ({amount})", allIn(does(deal.Bets))},
		{"Player {player} ante ({amount})", does(deal.Antes)},
		{"Player {player} posts ante ({amount})", does(deal.Antes)},
		{"Player {player} has small blind ({amount})", postsSmall},
		{"Player {player} has big blind ({amount})", does(deal.Posts)},
		{"Player {player} posts ({amount}) as a dead bet", does(deal.PostsDead)},
		{"Player {player} posts ({amount})", does(deal.Posts)},
		{"Player {player} straddles ({amount})", does(deal.Posts)},
		{"Player {player} straddle ({amount})", does(deal.Posts)},
		{"Player {player} mucks cards", does(deal.Concedes)},
		{"Player {player} is disconnected{text}", nil},
		{"Player {player} sitting out", nil},
		{"Player {player} wait BB", nil},
		{"Player {text}", nameless},
		{"Game ID: {id} {text}", oldWinningGame},
		{"Seat {id} is the button", button},
		{"Seat {id}: {name} ({amount})", sits},
		{"Uncalled bet ({amount}) returned to {player}", getsBack},
		{"Uncalled bet ({amount}) returned to", func(p *parser) { p.seatNameless(); getsBack(p) }},
		{"*** {id} ***: {cards}", street(0)},
		{"*** {id} ***:", nil},
		{"*** {id} street ***", nextRound},
		{"------ Summary ------", summarises},
	},
	summary: []rule{
		{"Pot: {amount}{text}", totalPot},
		{"Board: {cards}", finalBoard(0)},
		{"Player {player} {text}Bets: {amount}. Collects: {amount}. {text}", oldWinningOutcome},
		{"*Player {player} {text}Bets: {amount}. Collects: {amount}. {text}", oldWinningOutcome},
		{"{text}Player {text}", nameless},
		{"Player {text}Bets: 0. Collects: 0. Loses: 0", nil}, // who joined during the deal
		{"Game ended at: {text}", func(p *parser) { p.ended = true }},
	},
	finish: func(p *parser) { payNameless(p); doubtSums(p) },
}

// The site leaves out the name and the seat of a player who has left by the end of the deal.
var unnamed = []byte("(unnamed)")

func (p *parser) seatNameless() {
	if !p.beginsWithName(unnamed) {
		if p.addSeat(nil, unnamed, 0); p.err == nil {
			p.player().Anonymous = true
		}
	}
}

func nameless(p *parser) {
	before, after, found := bytes.Cut(p.line, []byte("Player  "))
	if p.declined = !found || len(before) > len("*"); !p.declined {
		p.seatNameless()
		p.goesOn(slices.Concat(before, []byte("Player "), unnamed, []byte{' '}, after))
	}
}

// payNameless gives such a player what the summary pays to nobody, if it does not list them.
func payNameless(p *parser) {
	if !p.beginsWithName(unnamed) || p.player().Staked.Stated {
		return
	}
	unpaid := p.Pot.Amount
	for i := range p.Seats {
		unpaid -= p.Seats[i].Paid
	}
	p.player().Paid = max(0, unpaid)
}

// doubtSums is for the programs that record tables from outside, and give 0 as the sum of every player's bets.
func doubtSums(p *parser) {
	if slices.ContainsFunc(p.Seats, func(s deal.Seat) bool { return s.Staked.Amount != 0 }) {
		return
	}
	for i := range p.Seats {
		p.Seats[i].Staked.Stated = false
	}
}

// oldWinningGame takes text like "1/2 NAME (Hold'em)". A tournament's name ends with its table.
func oldWinningGame(p *parser) {
	header(p)
	_, name, _ := bytes.Cut(p.texts[1], []byte{' '})
	p.Table = bytes.TrimSpace(name[:max(0, bytes.LastIndexByte(name, '('))])
	if event, _, found := bytes.Cut(p.Table, []byte(", Table ")); found {
		p.Tournament, p.isTournament, p.TournamentIsUnnumbered = event, true, true
	}
	p.namedCurrency, p.isPlayMoney, p.Rake.Stated = "USD", bytes.HasPrefix(name, []byte("PM ")), true
}

func oldWinningOutcome(p *parser) {
	p.settlesSeat()
	if _, cards, found := bytes.Cut(p.texts[0], []byte{'['}); found {
		if p.cards = (deal.Cards{}); !p.cards.Read(cards[:max(0, bytes.IndexByte(cards, ']'))]) {
			p.fail("%.80q is not understood", p.texts[0])
		}
		shows(p)
	}
	p.player().Staked = deal.Figure{Amount: p.amounts[0], Stated: true}
	p.amounts[0] = p.amounts[1]
	collects(p)
}
