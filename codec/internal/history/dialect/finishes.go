package dialect

import (
	"bytes"
	"regexp"

	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/engine/deal"
)

// A place may have a mark between its thousands, as in "1 138".
var leadingPlace = regexp.MustCompile(`^\d{1,3}(?:[^\w]\d{3})+\b|^\d+`)

// maxPlace is more than any tournament has had entrants.
const maxPlace = 100_000_000

// placeIn returns the number that some text begins with, or 0.
func placeIn(text []byte) (place int) {
	for _, char := range leadingPlace.Find(bytes.ToValidUTF8(text, []byte{' '})) {
		if char-'0' <= 9 && place <= maxPlace {
			place = 10*place + int(char-'0')
		}
	}
	if place > maxPlace {
		return 0
	}
	return place
}

// finishes takes text that begins with the place in which a player leaves a tournament, and the prize if the line states a prize.
func finishes(p *parser) {
	if player := p.player(); player.Finish != 1 {
		player.Finish = placeIn(p.texts[0])
	}
	p.lines.finish, p.lines.finishSeat = p.line, p.seat
	leaves(p)
	winsPrize(p)
}

// leaves is also for a player who goes out while others may still register, and so has no place yet.
func leaves(p *parser) { p.player().HasLeft = true }

// doubtFinish is for a line of [finishes] that may be cut. It forgets what the rest of the line could change.
func (p *parser) doubtFinish() {
	player, line := &p.Seats[p.lines.finishSeat], p.lines.finish
	if player.Prize == 0 && bytes.HasSuffix(line, []byte{'.'}) || money.CurrencyAt(line[len(line)-len("USD"):]) != "" {
		return
	}
	if player.Prize == 0 && bytes.ContainsAny(line[len(line)-1:], "0123456789,") {
		player.Finish = 0
	}
	player.Prize, player.PrizeKnown = 0, false
}

// winsTournament leaves the prize unknown if the line states no prize, since a winner always gets something.
func winsTournament(p *parser) {
	if p.player().Finish, p.player().HasLeft = 1, true; p.amounts[0] > 0 {
		winsPrize(p)
	}
}

func winsPrize(p *parser) {
	if p.amounts[0] > 0 {
		p.player().Prize, p.PrizeCurrency = p.amounts[0], p.currency
	}
	p.player().PrizeKnown = p.player().Prize > 0 || !p.player().Ticket
}

// withCents is for PokerStars' prizes in rupees, which have a space before the point. One of the line's texts has the decimals.
func withCents(text int, action func(*parser)) func(*parser) {
	return func(p *parser) {
		cents, err := deal.ParseAmount("0." + string(p.texts[text]))
		if p.declined = err != nil; !p.declined {
			p.amounts[0] += cents
			action(p)
		}
	}
}

// winsTicket is for a prize whose worth the history does not state as money.
func winsTicket(p *parser) { p.player().Ticket, p.player().PrizeKnown = true, p.player().Prize > 0 }

func winsBounty(p *parser) { p.player().Bounties = deal.AddUp(p.player().Bounties, p.amounts[0]) }

// splitsBounty takes names with commas between. The first of them gets the odd cents.
func splitsBounty(p *parser) {
	var seats []int
	names := p.texts[0]
	takeName := func(rest []byte) bool {
		rest, hasComma := bytes.CutPrefix(rest, []byte(", "))
		if !hasComma && len(rest) > 0 {
			return false
		}
		names, seats = rest, append(seats, p.seat)
		return true
	}
	for found := true; found; {
		found = p.eachName(names, takeName)
	}
	left := p.amounts[0]
	for i := len(seats) - 1; i >= 0; i-- {
		share := left
		if i > 0 {
			share = left / deal.Amount(i+1) / deal.Cent * deal.Cent
		}
		p.Seats[seats[i]].Bounties, left = deal.AddUp(p.Seats[seats[i]].Bounties, share), left-share
	}
}

// rebuys takes the chips, and then their price.
func rebuys(p *parser) { p.player().Rebuys = deal.AddUp(p.player().Rebuys, p.amounts[1]) }

// costs takes text that begins with the buy-in, if it has one.
func (p *parser) costs(text []byte) {
	if buyIn, ok := p.notation.BuyIn(text); ok {
		p.BuyIn, p.BuyInCurrency = deal.Figure{Amount: buyIn.Amount, Stated: true}, buyIn.Currency
	}
}
