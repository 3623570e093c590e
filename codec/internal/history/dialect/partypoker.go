package dialect

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// partyPoker has two forms. The client writes amounts in square brackets and no rake.
// Exports have round brackets and a summary. Chat is "NAME: text".
var partyPoker = &dialect{
	site:      "partypoker",
	notation:  money.Local,
	payout:    deal.WithUncalled,
	showsLate: true,
	buyIn:     regexp.MustCompile(`\(Buyin (.*)|(\p{Sc} ?[\d.,]+ [A-Z]{3}) Buy-in`),
	headers:   []rule{{"***** Hand History for Game {id} *****{text}", numbers}},
	play: slices.Concat(
		inBrackets("calls", does(deal.Calls)),
		inBrackets("bets", does(deal.Bets)),
		inBrackets("double bets", does(deal.Bets)),
		inBrackets("raises", does(deal.Bets)),
		inBrackets("completes", does(deal.Bets)),
		inBrackets("bring-ins", does(deal.Bets)),
		inBrackets("is all-In", allIn(does(deal.Bets))),
		inBrackets("posts ante", does(deal.Antes)),
		inBrackets("posts ante of", does(deal.Antes)),
		inBrackets("posts small blind", does(deal.Posts)),
		inBrackets("posts big blind", does(deal.Posts)),
		inBrackets("posts button blind", does(deal.Posts)),
		inBrackets("posts big blind + dead", postsBoth),
		partyLines,
	),
	finish: finishParty,
}

func inBrackets(words string, action func(*parser)) []rule {
	return []rule{{"{player} " + words + " [ {amount} ]", action}, {"{player} " + words + " ( {amount} )", action}}
}

var partyLines = []rule{
	{"{player} folds", folds},
	{"{player} Forward Folds", folds},
	{"{player} checks", does(deal.Checks)},
	{"{player} raises {amount} to {amount}", raisesBy},
	{"{player} is all-In", nil},
	{"{player} shows {cards}{text}", shows},
	{"{player} shows {text} for low", nil},
	{"{player} doesn't show {cards}{text}", shows},
	{"{player} does not show cards", partyKeepsCards},
	{"{player} does not show cards.{text}", func(p *parser) { partyKeepsCards(p); p.goesOn(p.texts[0]) }},
	{"{player} opens", nil},
	{"{player} {id} not respond in time{text}", nil},
	{"{player} opted for cash-out", nil},
	{"There was no qualifying low hand", nil},
	{"{player} wins Lo ({amount}{text}", collects},
	{"{player} wins {amount}{text}", partyWins},
	{"{player} is sitting out{text}", func(p *parser) { p.goesOn(p.texts[0]) }},
	{"{player} finished in {text} place and received {amount}", finishes},
	{"{player} finished in {text}", finishes},
	{"{player} will be using {text}", nil},
	{"{player} - Selects point card", nil},
	{"{player} Cash-out Premium {text}", nil},
	{"{player} probabilty is {text}", nil}, //nolint:misspell // as the site has it
	{"{player} Cashout Amount is {amount}", sellsShare},
	{"{player} Cashed out balance {text}", partyOutcome},
	{"{player} balance {text}", partyOutcome},
	{"Table {name}( {id} {id} ){text}", partyTable},
	{"Seat {id} is the button", func(p *parser) { button(p); p.listedButton = max(0, deal.SeatNumber(p.texts[0])) }},
	{"Total number of players : {text}", nil},
	{"Seat {id}: {name} ( {amount} ) - {text}", sits},
	{"Seat {id}: {name} ( {amount} )", sits},
	{"Trny: {id} Level: {id}", func(p *parser) { p.Tournament, p.isTournament = p.texts[0], true }},
	{"Blinds{text}", func(p *parser) { p.Stakes, _ = p.notation.StakesIn(p.texts[0]) }},
	{"Stakes{text}", func(p *parser) { p.Stakes, _ = p.notation.StakesIn(p.texts[0]); p.statesBets = true }},
	{"Dealt to {player} {cards}", isDealt},
	{"** Dealing down cards **", dealsHands},
	{"** Dealing **", dealsHands},
	{"** Dealing {id} ** {cards}", street(0)},
	{"** Dealing {id} ** : {cards}", street(0)},
	{"** Dealing {words}**", nextRound},
	{"** Summary **", nil},
	{"Creating {id} Pot {text}", nil},
	{"Main Pot: {text}Rake: {amount}", func(p *parser) { p.Rake = deal.Figure{Amount: p.amounts[0], Stated: true} }},
	{"Main Pot: {text}", nil},
	{"Side Pot {id}: {text}", nil},
	{"Board: {cards}", finalBoard(0)},
	{"Player {player} finished in {text} place and received {amount}", finishes},
	{"Player {player} finished in {text}", finishes},
	{"Congratulations to player {player} for winning {text}", winsTournament},
	{">You have options at {text}", nil},
	{"Your time bank {text}", nil},
	{"{text}", partyOther},
}

func partyKeepsCards(p *parser) { p.seats[p.seat].inSummary = true }

// partyWins also takes a second winner, whom the Mac client puts on the same line.
func partyWins(p *parser) {
	collects(p)
	p.paidSidePot = p.paidSidePot || bytes.Contains(p.texts[0], []byte("from the side pot"))
	p.paidMainPot = p.paidMainPot || bytes.Contains(p.texts[0], []byte("from the main pot"))
	if _, more, found := bytes.Cut(p.texts[0], []byte{'.'}); found {
		p.goesOn(bytes.TrimSpace(more))
	}
}

func partyTable(p *parser) {
	p.markMoney(p.texts[1])
	table(p)
}

var (
	partyCollected = compile("{text}collected {amount}{text}")
	partyNewcomer  = compile("{name} posts {words}blind{text}")
)

// partyOutcome takes text like "$9, bet $2, collected $4, net +$2[ As, Kd ] [ a pair ]".
func partyOutcome(p *parser) {
	text := p.texts[0]
	p.settlesSeat()
	if p.matches(partyCollected, text, cursor{}) {
		if p.player().SoldShare {
			p.amounts[0] -= p.player().CashOut
		}
		collects(p)
	}
	if at := bytes.IndexByte(text, '['); at >= 0 {
		if _, found := p.cutCards(text[at:]); found {
			shows(p)
		}
	}
}

// partyOther takes the line below the header, chat, and lines with a name that the seats lack.
func partyOther(p *parser) {
	switch line := p.line; {
	case p.Table == nil && len(p.seats) == 0:
		p.describe(line)
		p.isTournament = p.isTournament || bytes.Contains(line, []byte("Tourney")) || bytes.Contains(line, []byte("Buy-in"))
	case bytes.Contains(line, []byte(": ")) && !value.HasPrefix(line, "Seat "):
	default:
		p.declined = !p.extendsName(line) && !p.seatsNewcomer(line)
	}
}

// seatsNewcomer is for the blind of a player who joined after the seats were listed.
func (p *parser) seatsNewcomer(line []byte) bool {
	if p.dealt || p.beginsWithName(line) || !p.matches(partyNewcomer, line, cursor{}) {
		return false
	}
	p.addSeat(nil, p.texts[0], 0)
	return p.err == nil && p.read(line)
}

// extendsName is for exports, whose seats and some lines have only the first word of a name. It reports
// whether the line is understood with the next word as a part of the name.
func (p *parser) extendsName(line []byte) bool {
	named := bytes.TrimPrefix(line, []byte("Dealt to "))
	return p.eachName(named, func(rest []byte) bool {
		seat, short := p.seat, p.seats[p.seat].spelling
		end := bytes.IndexByte(bytes.TrimPrefix(rest, []byte{' '}), ' ')
		if end < 1 || rest[0] != ' ' || bytes.IndexByte(short, ' ') >= 0 {
			return false
		}
		long, actions := named[:len(short)+1+end], len(p.Actions)
		p.seats[seat].spelling = long
		understood := p.read(line) && (len(p.Actions) > actions || bytes.Equal(p.Seats[seat].Name, long))
		if p.seats[seat].spelling = short; understood {
			p.Seats[seat].Name = long
		}
		return understood
	})
}

// exportID is what trackers write for every deal that they export.
const exportID = "1111111111"

func finishParty(p *parser) {
	p.Unnumbered = string(p.ID) == exportID
	if p.Unnumbered {
		p.ID, p.Timed = p.Start.Wall.AppendFormat([]byte(exportID), "-20060102T150405"), !p.Start.Wall.IsZero()
	}
	if p.isTournament && p.Game.Board > 0 && history.BlindsOf(p.Deal)[1] == 0 {
		p.postUnwrittenBlinds()
	}
}

// postUnwrittenBlinds is for tournaments of the years in which the client left out the blinds. The blinds
// follow the button, except that between two players the button posts the small blind.
func (p *parser) postUnwrittenBlinds() {
	fromButton := func(seat int) int {
		return (max(0, p.Seats[seat].Number) - p.listedButton + deal.MaxSeats - 1) % deal.MaxSeats
	}
	order := p.acting()
	slices.SortFunc(order, func(a, b int) int { return fromButton(a) - fromButton(b) })
	if len(order) == 2 {
		slices.Reverse(order)
	}
	blinds := p.Stakes
	if p.statesBets {
		blinds = [2]deal.Amount{p.Stakes[0] / 2, p.Stakes[0]}
	}
	afterAntes := max(0, slices.IndexFunc(p.Actions, func(a deal.Action) bool { return a.Verb != deal.Antes }))
	for i, seat := range order[:min(2, len(order))] {
		blind := deal.Action{Seat: seat, Verb: deal.Posts, Amount: min(blinds[i], p.Seats[seat].Stack)}
		p.Actions = slices.Insert(p.Actions, afterAntes+i, blind)
	}
}
