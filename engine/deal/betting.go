package deal

import (
	"fmt"
	"math/bits"
)

// A round is the state of the betting on one street.
type round struct {
	highest  Amount
	waiting  uint32 // a bit for each player who has still to act
	opening  bool   // This is the first round, and nobody has raised.
	bigBlind Amount
	acted    bool // A player has acted.
	begun    bool // AppendMoves has given the round its street.
}

func (o *Outcome) startRound() {
	if o.round.acted {
		o.endFirstRound()
	}
	o.round = round{waiting: o.able()}
	for i := range o.Players {
		o.Players[i].bet, o.Players[i].lateBlind = 0, 0
	}
}

// able returns a bit for each player who can still bet.
func (o *Outcome) able() (seats uint32) {
	for i := range o.Players {
		if p := &o.Players[i]; p.contends() && !p.allIn {
			seats |= 1 << i
		}
	}
	return seats
}

// bettingIsClosed reports whether everyone has acted, or the last player to act has nobody to bet against.
func (o *Outcome) bettingIsClosed() bool {
	waiting := o.round.waiting
	return waiting == 0 || bits.OnesCount32(o.able()) == 1 && o.Players[bits.TrailingZeros32(waiting)].bet >= o.round.highest
}

// left returns the chips that a player has not bet.
func (p *Player) left() Amount {
	if p.Stack == 0 {
		return MaxAmount
	}
	return p.Stack - p.Put
}

func (o *Outcome) post(a *Action) {
	p, live := &o.Players[a.Seat], a.Amount
	switch a.Verb {
	case Antes:
		p.ante, live = p.ante+a.Amount, 0
	case PostsDead:
		live = 0
	case PostsTo:
		added := max(0, a.Amount-p.bet)
		o.put(a, added, added)
		return
	case PostsLate:
		if live = min(live, o.round.bigBlind); live < o.round.bigBlind && a.Amount < p.left() {
			live, p.lateBlind = 0, a.Amount
		}
	case Posts:
		o.round.bigBlind = max(o.round.bigBlind, live)
	}
	o.put(a, a.Amount, live)
}

// put moves an amount to the pot. Only the live part of the amount counts as a bet.
func (o *Outcome) put(a *Action, amount, live Amount) {
	p := &o.Players[a.Seat]
	if amount > p.left() || amount < 0 {
		o.blame("%.40q bets %s, with %s left", p.Name, amount, p.left())
	}
	p.Put, p.live, p.bet = p.Put+amount, p.live+live, p.bet+live
	o.round.highest = max(o.round.highest, p.bet)
	if p.allIn = p.allIn || a.AllIn || p.left() == 0; p.allIn {
		o.round.waiting &^= 1 << a.Seat
	}
}

func (o *Outcome) bet(a *Action) {
	p := &o.Players[a.Seat]
	if a.Verb == Folds {
		o.noteOpening(a, p, 0)
		p.folded, o.round.acted = true, true
		o.round.waiting &^= 1 << a.Seat
		return
	}
	if o.round.waiting == 0 { // Some histories do not mark the streets.
		o.startRound()
	}
	o.round.acted = true
	highest := o.round.highest
	amount := o.amountOf(a, p)
	o.noteOpening(a, p, amount)
	o.put(a, amount, amount)
	isCall := a.Verb == Calls || a.Verb == CallsTo
	if isCall && p.bet+p.lateBlind == highest { // The call shows that this site counts a second small blind as a bet.
		p.live, p.bet, p.lateBlind = p.live+p.lateBlind, highest, 0
	}
	switch {
	case p.bet < highest && !p.allIn:
		o.blame("%.40q stays in with %s, against a bet of %s", p.Name, p.bet, highest)
	case p.bet <= highest:
	case isCall && !o.round.opening: // A caller owes the whole big blind, even if less was posted.
		o.blame("%.40q calls %s, against a bet of %s", p.Name, p.bet, highest)
	case !isCall:
		o.round.waiting, o.round.opening = o.able(), false
	}
	o.round.waiting &^= 1 << a.Seat
}

// amountOf returns what an action adds to the player's bet.
func (o *Outcome) amountOf(a *Action, p *Player) Amount {
	switch a.Verb {
	case Matches:
		return max(0, min(o.round.highest-p.bet, p.left()))
	case BringsIn:
		return min(a.Amount, p.left())
	case CallsTo, RaisesTo:
		// Sites differ on whether the other figure is the raise, what is added, or the total.
		added, isRaise := a.Amount-p.bet, a.By == a.Amount-o.round.highest || o.round.opening && a.By < a.Amount
		if a.By != 0 && !isRaise && a.By != added && a.By != a.Amount {
			o.blame("%.40q raises %s to %s, against a bet of %s", p.Name, a.By, a.Amount, o.round.highest)
		}
		return added
	}
	return a.Amount
}

// foldThoseWhoLeft folds the players who owe a call, and left the table without a line that says so.
func (o *Outcome) foldThoseWhoLeft() {
	var most Amount
	for i := range o.Players {
		most = max(most, o.Players[i].live)
	}
	for i := range o.Players {
		p := &o.Players[i]
		if p.live < most && !p.allIn && !p.showed && !p.conceded && (p.Paid <= 0 || o.Payout == Unstated) {
			o.assumesFolds, p.folded = o.assumesFolds || p.contends(), true
		}
	}
}

func (o *Outcome) blame(format string, args ...any) {
	if o.fault == "" {
		o.fault = fmt.Sprintf(format, args...)
	}
}
