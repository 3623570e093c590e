package dialect

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/engine/deal"
)

// poker888 states no rake, and writes numbers and cards as the player's computer does.
var poker888 = &dialect{
	site:     "888",
	notation: money.Local,
	headers:  []rule{{"***** {words}Hand History for Game {id} *****", header888}},
	play: []rule{
		{"{player} folds", folds},
		{"{player} checks", does(deal.Checks)},
		{"{player} calls [ {amount} ]", does(deal.Calls)},
		{"{player} bets [ {amount} ]", does(deal.Bets)},
		{"{player} raises [ {amount} ]", does(deal.Bets)},
		{"{player} posts ante [ {amount} ]", does(deal.Antes)},
		{"{player} posts small blind [ {amount} ]", postsSmall},
		{"{player} posts big blind [ {amount} ]", does(deal.Posts)},
		{"{player} posts dead blind [ {amount} + {amount} ]", postsBoth},
		{"{player} posts straddle [ {amount} ]", does(deal.Posts)},
		{"Table {name}({id} {id})", bracketedTable},
		{"Tournament #{id}{text}", tournament888},
		{"Seat {id} is the button", button},
		{"Total number of players : {text}", nil},
		{"Seat {id}: {name} ( {amount} )", sits},
		{"Dealt to {player} {cards}", isDealt},
		{"** Dealing down cards **", dealsHands},
		{"** Dealing {id} ** {cards}", street(0)},
		{"** First runout **", nil}, // The site also writes this where there is no second runout.
		{"** Summary **", summarises},
		{"{text} Blinds {text}", describes},
	},
	summary: []rule{
		{"{player} shows {cards}", shows},
		{"{player} mucks {cards}", shows},
		{"{player} did not show his hand", nil},
		{"{player} collected [ {amount} ]", collects},
		{"First runout {player} collected [ {amount} ]", collects},
		{"(Hi: {text}", nil},
		{"(Lo: {text}", nil},
	},
	respell: respell888,
}

func header888(p *parser) {
	numbers(p)
	text := p.ownText()
	p.hasSpanishCards = slices.ContainsFunc([]string{"p ]", "t ]", "p,", "t,"}, func(end string) bool { return bytes.Contains(text, []byte(end)) }) &&
		spanishCard.Match(text)
}

// ownText returns the deal's text below its header, or at least the start of that text.
func (p *parser) ownText() []byte {
	text := p.text[:min(len(p.text), 4*maxLine)]
	text, _, _ = bytes.Cut(text[bytes.IndexByte(text, '\n')+1:], []byte("*****"))
	return text
}

func numbers(p *parser) { p.ID = p.texts[0] }

// describes takes a line that only describes the game. It comes before the line that names the table.
func describes(p *parser) {
	if p.Table != nil || len(p.seats) > 0 {
		p.err = errRunsOn
	}
	p.describe(p.line)
}

// bracketedTable takes a line like "Table NAME 6 Max (Practice Play)".
func bracketedTable(p *parser) {
	p.markMoney(p.texts[1])
	table(p)
	if name, found := bytes.CutSuffix(p.Table, []byte(" Max")); found {
		p.Table = name[:max(0, bytes.LastIndexByte(name, ' '))]
	}
}

func tournament888(p *parser) {
	buyIn, table, _ := bytes.Cut(p.texts[1], []byte("- Table #"))
	p.Table, _ = cutID(table)
	_, p.namedCurrency = p.notation.StakesIn(buyIn)
	p.costs(buyIn)
	p.Tournament, p.isTournament = p.texts[0], true
	p.isPlayMoney = bytes.Contains(table, []byte("Play"))
}

var foreignCards = strings.NewReplacer(
	"Pik", "s", "Herz", "h", "Karo", "d", "Kreuz", "c", // German suits
	"Kn", "J", "E", "A", "B", "J", "D", "Q", "H", "K", "R", "K",
	"В", "J", "Д", "Q", "К", "K", "Т", "A", // Russian ranks
)

// In Spanish, c is the suit of hearts, so a deal must show itself to be Spanish before any card is read.
var (
	spanishCard  = regexp.MustCompile(`[\[,] (?:10|[2-9TJQKA])[pt](?:,| \])`)
	spanishSuits = strings.NewReplacer("p", "s", "c", "h", "t", "c")
)

var dutchCard = regexp.MustCompile(`[\[,] [HB][cdhs]\b`)

// respell888 leaves a V unread unless the deal shows itself to be Dutch. In French, that is the jack.
func respell888(p *parser, cards []byte) []byte {
	if p.hasSpanishCards {
		return []byte(spanishSuits.Replace(string(cards)))
	}
	english := foreignCards.Replace(string(cards))
	if dutchCard.Match(p.ownText()) {
		english = strings.ReplaceAll(english, "V", "Q")
	}
	return []byte(english)
}
