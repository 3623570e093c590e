package tournament

import (
	"cmp"

	"github.com/showdown/showdown/engine/deal"
)

// A Result is an entry with all that follows from its tournament. Its amounts are in one currency.
type Result struct {
	Finish, Number, Entrants                  int
	Start                                     int64
	BuyIn, Prize, Bounties, Knockouts, Points deal.Figure
	Currency                                  string
	IsLast, Ticket, Hero                      bool

	// isUnpaid means that a table leaves the prize empty, and the finish is below all that it pays.
	isUnpaid bool
}

// Won returns the prize, also where a table leaves it empty for those who won nothing.
func (r *Result) Won() deal.Figure {
	return deal.Figure{Amount: r.Prize.Amount, Stated: r.Prize.Stated || r.isUnpaid}
}

// Profit is known if the buy-in and the prize are. It counts the bounties that are known.
func (r *Result) Profit() deal.Figure {
	if !r.BuyIn.Stated || !r.Won().Stated {
		return deal.Figure{}
	}
	return deal.Figure{Amount: r.Prize.Amount + r.Bounties.Amount - r.BuyIn.Amount, Stated: true}
}

// A Placer makes results of the entries of one tournament, which it takes in the order of [Entry.AppendOrder].
type Placer struct {
	Outline
	ahead, place int // the entries so far that are in some deal, and the place of the last
	last         elimination
	isRefuted    bool // A stated finish has shown that the input lacks some players.
}

// An elimination is equal for players who share a place.
type elimination struct {
	deal  Moment
	stack deal.Amount
	isOut bool
}

// Result takes the next entry.
func (p *Placer) Result(e *Entry) Result {
	r := Result{
		Finish: p.finishOf(e), Number: e.Number, Entrants: p.Entrants, Start: p.Start,
		Knockouts: e.Knockouts, Points: e.Points, IsLast: e.IsLast, Ticket: e.Ticket, Hero: e.Hero,
	}
	r.isUnpaid = e.Source == Table && p.lastPaid > 0 && r.Finish > p.lastPaid
	buyIn := e.BuyIn
	if !buyIn.Stated {
		buyIn = p.buyIn
		buyIn.Amount = deal.AddUp(buyIn.Amount, e.Rebuys.Amount)
	}
	// A satellite may cost points and pay dollars. An amount in another currency than the prize's is left out.
	r.Currency = cmp.Or(currencyOfSome(e.Prize), currencyOfSome(e.Bounties), buyIn.Currency, e.Prize.Currency, p.buyIn.Currency)
	inCurrency := func(m Money) deal.Figure {
		if !m.Stated || m.Amount != 0 && m.Currency != "" && m.Currency != r.Currency {
			return deal.Figure{}
		}
		return m.Figure
	}
	r.BuyIn, r.Prize, r.Bounties = inCurrency(buyIn), inCurrency(e.Prize), inCurrency(e.Bounties)
	return r
}

// currencyOfSome returns "" for no money.
func currencyOfSome(m Money) string {
	if m.Amount == 0 {
		return ""
	}
	return m.Currency
}

// finishOf returns the stated finish, or else the place by the order of elimination, or else 0.
func (p *Placer) finishOf(e *Entry) int {
	if !p.isOver || !e.hasPlayed() {
		return e.Finish
	}
	p.ahead++
	if this := (elimination{e.Deal, e.Stack, e.IsOut}); this != p.last || !e.IsOut {
		p.place, p.last = p.ahead, this
	}
	switch isOrdered := e.Deal == p.lastDeal || e.IsOut && e.Deal.Compare(p.orderedFrom) >= 0; {
	case !isOrdered || p.isRefuted:
	case e.Finish == 0:
		return p.place
	case e.Finish != p.place:
		p.isRefuted = true
	}
	return e.Finish
}
