package deal

// An Opening is what a player did in the first round of betting, which in hold'em comes before the flop.
type Opening struct {
	// Decided means that the player had a decision. A blind who wins a walk, or is all in, has none.
	Decided bool
	// Entered means that the player called or raised.
	Entered, Raised bool
	// CouldReraise means that the player was able to raise a single raise, and Reraised that the player did.
	CouldReraise, Reraised bool

	stayed bool // The player was still in when the round ended.
}

// noteOpening comes before the action, which adds that amount to the player's bet.
func (o *Outcome) noteOpening(a *Action, p *Player, amount Amount) {
	isBringIn := o.round.highest == 0 && amount > 0 && o.Game.IsStud()
	if o.pastFirstRound || isBringIn || p.allIn {
		return
	}
	opening, toCall := &p.Opening, o.round.highest-p.bet
	raises := amount > toCall && a.Verb != Calls && a.Verb != CallsTo
	if o.firstRaises == 1 && (raises || p.left() > toCall && o.able()&^(1<<a.Seat) != 0) {
		opening.CouldReraise, opening.Reraised = true, raises
	}
	opening.Decided, opening.Entered = true, opening.Entered || amount > 0
	if raises {
		opening.Raised = true
		o.firstRaises++
	}
}

func (o *Outcome) endFirstRound() {
	if o.pastFirstRound {
		return
	}
	o.pastFirstRound = true
	stays := func(p *Player) bool { return p.contends() && (p.allIn || p.bet >= o.round.highest) }
	goesOn := o.count(stays) > 1
	for i := range o.Players {
		o.Players[i].Opening.stayed = goesOn && stays(&o.Players[i])
	}
}

// SawFlop reports whether the player was still in when a flop was dealt.
func (o *Outcome) SawFlop(p *Player) bool {
	return o.Runs()[0].Street() >= Flop && (p.Opening.stayed || o.AtShowdown(p))
}
