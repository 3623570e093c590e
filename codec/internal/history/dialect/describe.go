package dialect

import (
	"bytes"
	"cmp"
	"regexp"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// A description is what a header says before the time. It mostly equals the description of the deal before.
type description struct {
	dialect       *dialect
	text          []byte
	game          *deal.Game
	limit         deal.Limit
	stakes        [2]deal.Amount
	currency      string
	tournament    []byte
	buyIn         deal.Figure
	buyInCurrency string
	playBuyIn     bool // the tournament is entered with play money
	lostSign      bool // a wrong encoding has replaced the sign of the currency
}

// describe searches for the few words that it needs, since buy-ins, levels and dates come in many forms.
func (p *parser) describe(text []byte) {
	d := &p.last
	var timed bool
	if rest, found := bytes.CutPrefix(text, d.text); found && d.dialect == p.dialect && value.HasPrefix(rest, "-") {
		p.Start, timed = history.ReadStart(rest[1:])
	}
	if !timed {
		text = p.cutStart(text)
		*d = description{dialect: p.dialect, text: text}
		text = text[bytes.LastIndexByte(text, '}')+1:] // a home game's club may be named anything
		d.game, d.limit, d.tournament = history.GameIn(text), history.LimitIn(text), tournamentIn(text)
		_, d.currency = p.notation.StakesIn(text)
		d.playBuyIn, d.lostSign = d.currency == "" && unsignedBuyIn.Match(text), bytes.Contains(text, []byte("\uFFFD"))
		d.stakes, _ = p.notation.StakesIn(text[max(0, bytes.LastIndex(text, []byte("Level"))):])
		if p.buyIn != nil {
			if found := p.buyIn.FindSubmatch(text); found != nil {
				p.costs(bytes.Join(found[1:], nil))
			}
		}
		d.buyIn, d.buyInCurrency = p.BuyIn, p.BuyInCurrency
	}
	p.BuyIn, p.BuyInCurrency = d.buyIn, d.buyInCurrency
	p.Game, p.Limit, p.Stakes, p.namedCurrency = d.game, d.limit, d.stakes, d.currency
	if d.tournament != nil {
		p.Tournament, p.isTournament, p.isPlayMoney = d.tournament, true, d.playBuyIn
	}
	if d.lostSign {
		p.unsigned = deal.Chips
	}
}

// cutStart takes the time that follows a hyphen, and returns the text before that.
func (p *parser) cutStart(text []byte) []byte {
	for at, char := range text {
		if char != '-' {
			continue
		}
		if start, ok := history.ReadStart(text[at+1:]); ok {
			p.Start = start
			return text[:at]
		}
	}
	return text
}

var (
	tournamentNumber = regexp.MustCompile(`(?i)(?:Tournament #|Trny: ?)((?:M-)?\d+)`)
	unsignedBuyIn    = regexp.MustCompile(`Tournament #\d+, [\d,]+\+[\d,+]+ `)
)

func tournamentIn(text []byte) []byte {
	if found := tournamentNumber.FindSubmatch(text); found != nil {
		return found[1]
	}
	return nil
}

// header is the action for a header whose texts are the deal's number and its description.
func header(p *parser) {
	p.ID = p.texts[0]
	p.describe(p.texts[1])
}

// settleCurrency takes a cash game with no sign of a currency for play money, since the sites mark only some such tables.
func (p *parser) settleCurrency() {
	switch {
	case p.isTournament && p.isPlayMoney:
		p.Currency, p.PrizeCurrency, p.Rake.Stated = deal.Chips, deal.Play, true
	case p.isTournament:
		p.Currency, p.PrizeCurrency, p.Rake.Stated = deal.Chips, cmp.Or(p.namedCurrency, p.PrizeCurrency), true
	case p.isPlayMoney:
		p.Currency = deal.Play
	default:
		p.Currency = cmp.Or(p.namedCurrency, p.currency, p.unsigned)
	}
}

// markMoney takes the first word of a table's mark, as in "(Real Money)" or "(Practice Play)".
func (p *parser) markMoney(word []byte) {
	p.isPlayMoney, p.unsigned = !bytes.EqualFold(word, []byte("Real")), deal.Chips
}
