package deal

// collect gives back a bet that nobody called, and finds what the pot held and who took it.
func (o *Outcome) collect() error {
	top := o.returnUncalled()
	o.Total = o.Added
	for i := range o.Players {
		p := &o.Players[i]
		if max(p.Paid, p.Returned, o.Added, o.Rake.Amount) > MaxAmount {
			return errTooLarge
		}
		o.Total += p.Put
		if p.Won = p.Paid + p.Returned; o.Payout == Net {
			p.Won += p.Put
		}
		if staked := p.Staked.Amount; p.Staked.Stated && staked != p.Put && (p != top || staked != p.Put+o.uncalled) {
			o.blame("the bets of %.40q come to %s, and their sum is given as %s", p.Name, p.Put, staked)
		}
	}
	if o.uncalled > 0 && o.paidUncalled(top) {
		top.Won -= o.uncalled
	}
	return nil
}

// returnUncalled returns the player who bet the most.
func (o *Outcome) returnUncalled() (top *Player) {
	var second Amount
	for i := range o.Players {
		switch p := &o.Players[i]; {
		case top == nil:
			top = p
		case p.live > top.live:
			top, second = p, top.live
		default:
			second = max(second, p.live)
		}
	}
	if top != nil {
		o.uncalled = top.live - second
		top.live, top.Put = second, top.Put-o.uncalled
	}
	return top
}

// paidUncalled reports whether what a player was paid includes their uncalled bet. Sites
// have changed their habit over the years, so it holds only as far as the sums allow.
func (o *Outcome) paidUncalled(top *Player) bool {
	switch {
	case o.Payout == Net || o.Payout == Unstated:
		return false
	case top.Returned > 0:
		return true
	case top.Paid < o.uncalled:
		return false
	}
	unpaid := o.unpaid()
	if without, with := o.couldBeRake(unpaid), o.couldBeRake(unpaid+o.uncalled); with != without {
		return with
	}
	return o.Payout == WithUncalled
}

// unpaid returns what is left of the pot after all that was collected.
func (o *Outcome) unpaid() Amount {
	unpaid := o.Total
	for i := range o.Players {
		unpaid -= o.Players[i].Won
	}
	return unpaid
}

// mostRake is the stated one, or else a tenth of the pot, which is more than any of these sites takes.
func (o *Outcome) mostRake() Amount {
	if o.Rake.Stated {
		return o.Rake.Amount
	}
	return (o.Total/10 + Cent - 1) / Cent * Cent
}

func (o *Outcome) couldBeRake(amount Amount) bool {
	return o.Rake.Amount <= amount && amount <= o.mostRake()
}

// payByTheCards stands in for a payout that the history leaves out.
func (o *Outcome) payByTheCards() {
	chip := One
	if o.smallestChip()%One != 0 {
		chip = Cent
	}
	if o.award(chip) != "" {
		o.Unsettled = true
		return
	}
	for i := range o.Players {
		o.Players[i].Won = o.Players[i].due
	}
}

// smallestChip is the largest amount of which all in the deal are multiples.
func (o *Outcome) smallestChip() Amount {
	chip := o.Rake.Amount
	for i := range o.Players {
		p := &o.Players[i]
		chip = gcd(gcd(gcd(chip, p.Stack), p.Put), p.Won)
	}
	return gcd(gcd(chip, o.Stakes[0]), o.Stakes[1])
}

// Net returns what a player collected, less what they put in.
func (p *Player) Net() Amount { return p.Won + p.CashOut - p.Put }
