package dialect

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/showdown/showdown/engine/deal"
)

var pokerStars = &dialect{
	site:           "pokerstars",
	headers:        starsHeaders(),
	listsAll:       true,
	readUsual:      readUsualStars,
	statesBounties: true,
	buyIn:          regexp.MustCompile(`Tournament #\d+, (Freeroll|[^\w\s].*|[\d,]+ ?(?:\+|FPP|SC).*)`),
	play: slices.Concat(starsPlay, []rule{
		{"{player}: posts small & big blinds {amount}{all-in}", postsBoth},
		{"{player}: posts straddle {amount}{all-in}", does(deal.Posts)},
		{"{player}: brings in for {amount}{all-in}", does(deal.Bets)},
		{"{player}: brings-in {amount}{all-in}", does(deal.Bets)},
		{"{player}: completes it to {amount}{all-in}", does(deal.RaisesTo)},
		{"{player}: discards {text}", discards},
		{"{player}: stands pat{text}", does(deal.Draws)},
		{"{player} shows {cards} for {text}", shows},
		{"{player} cashed out the hand for {amount}{text}", sellsShare},
		{"{player} finished the tournament in {id} place and received {amount} .{id}", withCents(1, finishes)},
		{"{player} finished the tournament in {id} place and received {amount}{text}", finishes},
		{"{player} finished the tournament in {id} place", finishes},
		{"{player} finished the tournament{text}", leaves},
		{"{player} wins the tournament and receives {amount} .{id} - {text}", withCents(0, winsTournament)},
		{"{player} wins the tournament and receives {amount}{text}", winsTournament},
		{"{player} wins the tournament{text}", winsTournament},
		{"{player} wins the {amount} bounty for eliminating {text}", winsBounty},
		{"{player} wins {amount} for eliminating {text}", winsBounty},
		{"{player} wins {text} for eliminating {text}", nil},
		{"{player} wins {amount} for splitting the elimination of {text}", winsBounty},
		{"{player} re-buys and receives {amount} chips for {amount}{text}", rebuys},
		{"{player} takes the add-on and receives {amount} chips for {amount}{text}", rebuys},
		{"{player} wins an entry to {text}", winsTicket},
		{"{player} wins a {text} ticket", winsTicket},
		{"Dealt to {player} [{text}", func(p *parser) { p.declined = p.Game.Board > 0 }}, // see isDealt
		{"{player}: Table deposit {amount}", nil},
		{"*** DEALING HANDS ***", dealsHands},
		{"*** PRE-FLOP *** {cards}", func(p *parser) { *p.board(0) = p.cards }}, // Courchevel
		{"*** 3rd STREET ***", dealsHands},
		{"*** {id} STREET ***", nextRound},
		{"*** {words}DRAW ***", nextRound},
		{"*** RIVER ***", func(p *parser) { p.add(deal.NextRound, 0).Street = deal.Seventh }},
		{"STP added: {amount}", addsToPot},
		{"Hand cancelled", cancels},
		{"Betting is capped", nil},
		{"The deck is reshuffled", nil},
		{"No low hand qualified", nil},
		{"Pair on board - a double bet is allowed", nil},
		{"Table ID '{name}'{text}", table},
	}, tableTalk, []rule{
		{"{text} split the {amount} bounty for eliminating {text}", splitsBounty},
		{"{text} split the {text} bounty for eliminating {text}", nil},
		{"{text} re-buys and receives {text}", nil},
		{"{text} takes the add-on and receives {text}", nil},
		{"{text} finished the tournament in {text}", nil},
	}),
	summary: slices.Concat(starsSummary, []rule{{"Hand ended at {text}", nil}}),
}

// starsHeaders returns the headers of the site, and of the converters that imitate it under other names.
func starsHeaders() (headers []rule) {
	for _, name := range []string{"PokerStars", "Full Tilt"} {
		headers = append(headers, rule{name + " {words}Hand #{id}:{text}", header})
	}
	for _, name := range []string{"Run It Once Poker", "PPPoker", "PokerBros", "PokerMaster", "MPLPoker", "SupremaPoker"} {
		headers = append(headers, rule{name + " {words}Hand #{id}:{text}", convertedHeader})
	}
	return append(headers, rule{"PokerStars {words}Game #{id}:{text}", header})
}

// convertedHeader is for clubs whose chips have no sign, but are not play money.
func convertedHeader(p *parser) {
	header(p)
	p.isPlayMoney, p.unsigned, p.StatesBounties = false, deal.Chips, false
}

// starsPlay and starsSummary are shared with GGPoker.
var starsPlay = []rule{
	{"{player}: folds", folds},
	{"{player}: folds {cards}", foldsOpenly},
	{"{player}: folds ({id})", folds},
	{"{player}: checks", does(deal.Checks)},
	{"{player}: calls {amount}{all-in}", does(deal.Calls)},
	{"{player}: bets {amount}{all-in}", does(deal.Bets)},
	{"{player}: raises {amount} to {amount}{all-in}", raisesBy},
	{"{player}: posts the ante {amount}{all-in}", does(deal.Antes)},
	{"{player}: posts small blind {amount}{all-in}", postsSmall},
	{"{player}: posts big blind {amount}{all-in}", does(deal.Posts)},
	{"{player}: posts button blind {amount}{all-in}", does(deal.Posts)},
	{"{player}: shows {cards}", shows},
	{"{player}: shows {cards} ({text}", shows},
	{"{player}: mucks hand", does(deal.Concedes)},
	{"{player}: doesn't show hand", nil},
	{"{player} collected {amount} from {words}pot{text}", collects},
	{"Table '{name}'{text}", starsTable},
	{"Seat {id}: {name} ({amount} in chips{text}", starsSeat},
	{"Dealt to {player} {cards}", isDealt},
	{"Uncalled bet ({amount}) returned to {player}", getsBack},
	{"*** HOLE CARDS ***", dealsHands},
	{"*** FLOP *** {cards}{text}", street(0)},
	{"*** TURN *** {cards}{text}", street(0)},
	{"*** RIVER *** {cards}{text}", street(0)},
	{"*** SUMMARY ***", summarises},
	{"*** SHOW DOWN ***", nil},
	{"*** {id} SHOW DOWN ***", nil},
	{"*** FIRST {id} *** {cards}", street(0)},
	{"*** SECOND {id} *** {cards}", street(1)},
	{"*** THIRD {id} *** {cards}", street(2)},
}

var starsSummary = []rule{
	{"Seat {seat}{text}", outcome},
	{"Total pot {amount}{text}", totalPot},
	{"Total pot: {amount}{text}", totalPot},
	{"Board {cards}", nextBoard},
	{"Board: {cards}", nextBoard},
	{"FIRST Board {cards}", finalBoard(0)},
	{"SECOND Board {cards}", finalBoard(1)},
	{"THIRD Board {cards}", finalBoard(2)},
	{"Hand was run {text}", nil},
}

func starsTable(p *parser) {
	table(p)
	p.isPlayMoney = p.isPlayMoney || bytes.Contains(p.texts[1], []byte("(Play Money)"))
}
