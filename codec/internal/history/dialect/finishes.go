package dialect

import (
	"bytes"
	"regexp"

	"github.com/showdown/showdown/codec/internal/history"
)

// firstPlace does not match a place with a mark between its thousands, such as "1 138".
var firstPlace = regexp.MustCompile(`^1(?:st|[. ]*$|[. ]+\D)`)

// finishes takes text that begins with the place in which a player leaves a tournament, and the prize if the line states a prize.
func finishes(p *parser) {
	player := p.player()
	player.Title, player.TitleKnown = player.Title || firstPlace.Match(p.texts[0]), true
	p.lines.finish, p.lines.finishSeat = p.line, p.seat
	winsPrize(p)
}

// doubtFinish is for a line of [finishes] that may be cut. It forgets what the rest of the line could change.
func (p *parser) doubtFinish() {
	player, line := &p.Seats[p.lines.finishSeat], p.lines.finish
	if player.Prize == 0 && bytes.HasSuffix(line, []byte{'.'}) || history.CurrencyAt(line[len(line)-len("USD"):]) != "" {
		return
	}
	if player.Prize == 0 && bytes.ContainsAny(line[len(line)-1:], "0123456789,") {
		player.Title, player.TitleKnown = false, false
	}
	player.Prize, player.PrizeKnown = 0, false
}

// winsTournament leaves the prize unknown if the line states no prize, since a winner always gets something.
func winsTournament(p *parser) {
	p.player().Title, p.player().TitleKnown = true, true
	if p.amounts[0] > 0 {
		winsPrize(p)
	}
}

func winsPrize(p *parser) {
	if p.amounts[0] > 0 {
		p.player().Prize, p.PrizeCurrency = p.amounts[0], p.currency
	}
	p.player().PrizeKnown = p.player().Prize > 0 || !p.seats[p.seat].hasTicket
}

// winsTicket is for a prize whose worth the history does not state as money.
func winsTicket(p *parser) {
	p.seats[p.seat].hasTicket, p.player().PrizeKnown = true, p.player().Prize > 0
}
