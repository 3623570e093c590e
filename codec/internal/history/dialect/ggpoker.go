package dialect

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

var ggPoker = &dialect{
	site:      "ggpoker",
	headers:   []rule{{"Poker Hand #{id}:{text}", header}},
	listsAll:  true,
	readUsual: readUsualStars,
	play:      ggPlay,
	summary:   ggSummary,
}

// clubGG is the same software for private clubs. It numbers its deals as ring_1 or tour_1.
var clubGG = &dialect{
	site:      "clubgg",
	headers:   []rule{{"Poker Hand #{id}_{id}:{text}", clubHeader}},
	listsAll:  true,
	readUsual: repeatsBetting,
	play: slices.Concat([]rule{
		{"{player}: raises to {amount}{all-in}", does(deal.RaisesTo)},
		{"*** {id} *** {cards}", clubStreet},
	}, ggPlay),
	summary: ggSummary,
}

// A player who cashes out or is insured still collects the pot, and settles with the site apart from that.
var ggPlay = slices.Concat(starsPlay, []rule{
	{"{player}: posts missed blind {amount}{all-in}", does(deal.PostsDead)},
	{"{player}: straddle {amount}{all-in}", does(deal.PostsTo)},
	{"{player}: posts straddle {amount}{all-in}", does(deal.PostsTo)},
	{"{player}: Bet & Muck {amount}{all-in}", does(deal.Bets)},
	{"{player}: Bet & Muck folds", folds},
	{"{player}: Chooses to EV Cashout", nil},
	{"{player}: Receives Cashout ({amount})", getsApart},
	{"{player}: Pays Cashout Risk ({amount})", paysApart},
	{"{player}: get an all-in insurance {text}", nil}, // These are only its terms.
	{"{player}: pay premium of all-in insurance ({amount})", paysApart},
	{"Dealt to {player}", isDealtIn},
	{"Cash Drop to Pot : total {amount}", addsToPot},
})

var ggSummary = slices.Concat(starsSummary, []rule{{"FIRST", nil}, {"SECOND", nil}, {"THIRD", nil}})

func clubHeader(p *parser) {
	p.ID = slices.Concat(p.texts[0], []byte{'_'}, p.texts[1])
	p.describe(p.texts[2])
	p.unsigned = deal.Chips
}

// clubStreet takes a street that comes again for the second board of a bomb pot.
func clubStreet(p *parser) {
	if p.repeated = nil; p.cards.Count() != p.board(0).Count() {
		p.streetText = p.textFrom(p.line)
		p.dealStreet(0)
		return
	}
	p.repeated = p.streetText[:len(p.streetText)-len(p.textFrom(p.line))]
	*p.board(1) = p.cards
}

// repeatsBetting passes over the lines below a second board, if they are the lines below the first board.
func repeatsBetting(p *parser, line []byte) bool {
	at := bytes.Index(p.repeated, line)
	if at < 0 || value.HasPrefix(line, "***") {
		p.repeated = nil
		return false
	}
	p.repeated = p.repeated[at+len(line):]
	return true
}

// textFrom returns the deal's text from one of its lines on.
func (p *parser) textFrom(line []byte) []byte { return p.text[max(0, bytes.Index(p.text, line)):] }
