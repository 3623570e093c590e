package dialect

import (
	"bytes"
	"strconv"

	"github.com/showdown/showdown/engine/deal"
)

func (p *parser) add(verb deal.Verb, amount deal.Amount) *deal.Action {
	p.Actions = append(p.Actions, deal.Action{})
	added := &p.Actions[len(p.Actions)-1]
	added.Seat, added.Verb, added.Amount, added.AllIn = p.seat, verb, amount, p.allIn
	return added
}

// does returns the action for a line with at most one amount.
func does(verb deal.Verb) func(*parser) { return func(p *parser) { p.add(verb, p.amounts[0]) } }

// allIn returns an action that also leaves the player unable to bet.
func allIn(action func(*parser)) func(*parser) {
	return func(p *parser) {
		p.allIn = true
		action(p)
	}
}

func folds(p *parser) {
	if s := &p.seats[p.seat]; !s.folded {
		s.folded = true
		p.add(deal.Folds, 0)
	}
}

func raisesBy(p *parser) { p.add(deal.RaisesTo, p.amounts[1]).By = p.amounts[0] }

// postsSmall takes any small blind after the first for a missed blind.
func postsSmall(p *parser) {
	verb := deal.Posts
	for i := range p.Actions {
		if p.Actions[i].Verb == deal.Posts && p.Actions[i].Amount >= p.amounts[0] && !p.allIn {
			verb = deal.PostsLate
		}
	}
	p.add(verb, p.amounts[0])
}

func postsBoth(p *parser) { p.add(deal.PostsLate, p.amounts[0]+p.amounts[1]) }

// dealsHands marks the end of the forced bets.
func dealsHands(p *parser) {
	if p.dealt {
		p.err = errRunsOn
	}
	p.dealt = true
}

// discards takes text like "2 cards", which lists the cards in brackets only for the history's own player.
func discards(p *parser) {
	digits, rest := cutID(p.texts[0])
	count, _ := strconv.Atoi(string(digits))
	if _, listed := p.cutCards(rest[max(0, bytes.IndexByte(rest, '[')):]); !listed {
		p.cards.Read(bytes.Repeat([]byte("??"), min(count, maxLine)))
	}
	p.add(deal.Draws, 0).Cards = p.cards
}

func nextRound(p *parser) { p.add(deal.NextRound, 0) }

// street returns the action for a line with all of a board so far, or just its new cards. Runs count from 0.
func street(run int) func(*parser) { return func(p *parser) { p.dealStreet(run) } }

func (p *parser) dealStreet(run int) {
	board := p.board(run)
	if first := board.Part(0, 1); p.cards.Includes(&first) && p.cards.Count() >= board.Count() {
		*board = p.cards
	} else if !board.Extend(&p.cards) {
		p.err = errRunsOn
	}
	p.add(deal.NextRound, 0).Street = board.Street()
}

func (p *parser) board(run int) *deal.Cards {
	for len(p.Boards) <= run {
		p.Boards = append(p.Boards, deal.Cards{})
	}
	return &p.Boards[run]
}

func shows(p *parser) {
	if p.cards.Count() > 0 {
		p.add(deal.Shows, 0).Cards = p.cards
	}
}

func collects(p *parser) {
	p.player().Paid, p.anyPaid = deal.AddUp(p.player().Paid, p.amounts[0]), true
	p.player().Payments++
	p.lines.payout = p.line
}

func getsBack(p *parser) { p.player().Returned = deal.AddUp(p.player().Returned, p.amounts[0]) }

func sellsShare(p *parser) { p.player().CashOut, p.player().SoldShare = p.amounts[0], true }

// getsApart and paysApart are for money that is no part of the pot.
func getsApart(p *parser) { p.player().CashOut = deal.AddUp(p.player().CashOut, p.amounts[0]) }

func paysApart(p *parser) { p.player().CashOut = -deal.AddUp(-p.player().CashOut, p.amounts[0]) }

func addsToPot(p *parser) { p.Added = deal.AddUp(p.Added, p.amounts[0]) }

func cancels(p *parser) { p.Cancelled = true }

// goesOn is for a line whose last text is another line, run together with it.
func (p *parser) goesOn(rest []byte) {
	if len(rest) > 0 && !p.read(rest) && !p.passOver(rest) {
		p.refuse(rest)
	}
	p.declined = false // a rule that declined the rest has not declined this line
}
