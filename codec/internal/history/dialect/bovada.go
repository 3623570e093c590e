package dialect

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/engine/deal"
)

// bovada names players by their places at the table, and tells everyone's cards. A showdown
// lists only the best five, so the hands come from the lines that deal the cards.
var bovada = &dialect{
	site: "bovada",
	headers: []rule{
		{"Bovada Hand #{id}{text}", bovadaHeader},
		{"Ignition Hand #{id}{text}", bovadaHeader},
		{"Bodog.{words}Hand #{id}{text}", bovadaHeader},
		{"Bodog {words}Hand #{id}{text}", bovadaHeader},
	},
	anonymous:      true,
	mark:           " [ME]",
	dealsAll:       true,
	statesBounties: true,
	play: slices.Concat(
		withReason("Folds", "", folds),
		withReason("Fold", "", folds),
		withReason("Checks", "", does(deal.Checks)),
		withReason("Calls", " {amount}", once(does(deal.Calls))),
		withReason("Call", " {amount}", once(does(deal.Calls))),
		withReason("Bets", " {amount}", once(does(deal.Bets))),
		withReason("Double bets", " {amount}", once(does(deal.Bets))),
		withReason("D bets", " {amount}", once(does(deal.Bets))),
		withReason("Big blind/Bring in", " {amount}", once(does(deal.Posts))),
		withReason("Bets chip info", " {amount}", does(deal.Bets)),
		withReason("Raises", " {amount} to {amount}", once(raisesBy)),
		withReason("Raises", " {amount}", once(does(deal.RaisesTo))),
		[]rule{
			{"{player} : All-in(raise{text}) {amount} to {amount}", once(allIn(raisesBy))},
			{"{player} : All-in(raise{text}) {amount}", once(allIn(does(deal.RaisesTo)))},
		},
		withReason("All-in", " {amount}", once(allIn(bovadaAllIn))),
		bovadaLines,
	),
	summary: []rule{
		{"Total Pot({amount}){text}", totalPot},
		{"Board {cards}", finalBoard(0)},
		{"Seat+{id}: {text}", bovadaOutcome},
		{"Seat {id}: {text}", bovadaOutcome},
	},
}

// withReason also takes the words with a reason in brackets, such as (timeout).
func withReason(words, after string, action func(*parser)) []rule {
	return []rule{{"{player} : " + words + after, action}, {"{player} : " + words + " ({text})" + after, action}}
}

// once passes over a line that repeats the line before, as the client sometimes does. Nobody bets twice in a row.
func once(action func(*parser)) func(*parser) {
	return func(p *parser) {
		if !bytes.Equal(p.line, p.lastLine) {
			action(p)
		}
	}
}

// bovadaCollects leaves it to the summary whether a repeated line is a second pot.
func bovadaCollects(p *parser) {
	if collects(p); bytes.Equal(p.line, p.lastLine) {
		p.seats[p.seat].paidAgain = deal.AddUp(p.seats[p.seat].paidAgain, p.amounts[0])
	}
}

var bovadaLines = []rule{
	{"{player} : Card dealt to a spot {cards}", isDealt},
	{"{player} : Ante chip {amount}", once(does(deal.Antes))},
	{"{player} : Small Blind {amount}", once(postsSmall)},
	{"{player} : Ante/Small Blind {amount}", once(postsSmall)},
	{"{player} : Big blind {amount}", once(does(deal.Posts))},
	{"{player} : Bring_in chip {amount}", does(deal.Bets)},
	{"{player} : Posts chip {amount}", does(deal.Posts)},
	{"{player} : Posts dead chip {amount}", postsBoth},
	{"{player} : Folds & shows {cards}{text}", foldsOpenly},
	{"{player} : Return uncalled portion of bet {amount}", once(getsBack)},
	{"{player} : Showdown{text}", does(deal.Shows)},
	{"{player} : Mucks {cards}{text}", shows},
	{"{player} : Does not show {cards}{text}", shows},
	{"{player} : Hand result {amount}", bovadaCollects},
	{"{player} : Hand result-Side pot {amount}", bovadaCollects},
	{"{player} : Ranking {text}", finishes},
	{"{player} : Prize Cash [{amount}]", winsPrize},
	{"{player} : Prize {text}", winsTicket},
	{"{player} : Bounty Prize [{amount}]", func(p *parser) { winsBounty(p); p.BuyInCurrency = p.currency }},
	{"{player} : Bounty Prize {text}", nil},
	{"{player} : Leave(Auto)", nil},
	{"{player} : Enter(Auto)", nil},
	{"{player} : Draw for dealer {cards}", nil},
	{"{player} : Addon {amount}", nil},
	{"{player} : Rebuyin {amount}", nil},
	{"{player} : Double rebuys {amount}", nil},
	{"Enter(Auto)", nil},
	{"Leave(Auto)", nil},
	{"Seat {id}: {name} ({amount} in chips)", bovadaSeat},
	{"Seat+{id}{text}: {amount} in chips", bovadaStudSeat},
	{"Table Info: {text}Buyin: {text}", func(p *parser) { p.costs(p.texts[1]) }},
	{"Table Info: {text}", nil},
	{"Seating Info: {text}", nil},
	{"Player Info: {text}", nil},
	{"Card dealt to table {cards}", street(0)},
	{"Card to the table {cards}", street(0)},
	{"*** HOLE CARDS ***", dealsHands},
	{"*** 3RD STREET ***", dealsHands},
	{"*** SUMMARY ***", summarises},
	{"*** {id} *** {cards}", street(0)},
	{"*** {words}***", nextRound},
	{"Set dealer{text}[{id}]", bovadaDeadButton},
	{"{text}Set deale{text}", nil},
	{"{text}Table deposit {amount}", nil},
	{"{text}Seat sit {id}", nil},
	{"{text}Seat stand", nil},
	{"{text}Seat re-join", nil},
	{"{text}Table {id} user", nil},
	{"{player} : Sit out", nil},
	{"{player} : Sitout (wait for bb)", nil},
	{"{player} : Stand", nil},
	{"{player} : Re-join", nil},
}

func bovadaHeader(p *parser) {
	header(p)
	p.Button = deal.DeadButton // until a seat is named Dealer
	for _, label := range []string{"TBL#", "ID#"} {
		if _, after, found := bytes.Cut(p.texts[1], []byte(label)); found {
			p.Table, _ = cutID(after)
		}
	}
}

// bovadaSeat finds the button by its player's name. A tournament numbers its entrants in place
// of the seats, so there the number in a "Set dealer" line matches no seat.
func bovadaSeat(p *parser) {
	if sits(p); bytes.HasPrefix(p.texts[1], []byte("Dealer")) {
		p.Button = deal.SeatNumber(p.texts[0])
	}
}

func bovadaDeadButton(p *parser) {
	if !p.isTournament {
		p.Button = deal.SeatNumber(p.texts[1])
	}
}

// bovadaStudSeat names a player as the lines of stud do, as in "Seat+2".
func bovadaStudSeat(p *parser) {
	p.addSeat(p.texts[0], p.line[:bytes.IndexByte(p.line, ':')], p.amounts[0])
}

// bovadaAllIn is also the line for a forced bet that takes a player's last chips.
func bovadaAllIn(p *parser) {
	posted := func(a deal.Action) bool { return a.Verb == deal.Posts || a.Verb == deal.Antes && a.Seat == p.seat }
	anted := func(a deal.Action) bool { return a.Verb == deal.Antes }
	switch {
	case p.dealt:
		p.add(deal.Bets, p.amounts[0])
	case !slices.ContainsFunc(p.Actions, posted) && (slices.ContainsFunc(p.Actions, anted) || p.isTournament):
		p.add(deal.Antes, p.amounts[0])
	default:
		p.add(deal.Posts, p.amounts[0])
	}
}

// bovadaOutcome takes only who folded. The summary's seats can be out of order, and its amounts repeat the payouts above.
func bovadaOutcome(p *parser) {
	p.eachName(p.texts[1], func(rest []byte) bool {
		rest = bytes.TrimSpace(rest)
		if bytes.HasPrefix(rest, []byte("Folded")) {
			folds(p)
		} else if amount, _, found := p.cutAmount(rest); found && p.Game.Low == nil {
			p.noteOutcome()
			p.seats[p.seat].summarised = amount
		}
		return true
	})
}
