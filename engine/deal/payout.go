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
	o.returnUncalledAnte()
	return nil
}

// returnUncalled takes an uncalled bet out of the pot, and returns the player who bet the most.
func (o *Outcome) returnUncalled() *Player {
	top, second := o.highest(func(p *Player) Amount { return p.live })
	if top != nil {
		o.uncalled = top.live - second
		top.live, top.Put = second, top.Put-o.uncalled
	}
	return top
}

// returnUncalledAnte is for a player whose opponents are all in with a smaller ante. An ante that
// one player pays for the table, such as the big blind's, stays in the pot.
func (o *Outcome) returnUncalledAnte() {
	top, second := o.highest(func(p *Player) Amount { return p.ante })
	if second == 0 || second == top.ante || !top.contends() {
		return
	}
	opponents := o.count((*Player).contends) - 1
	if opponents == 0 || o.count(func(p *Player) bool { return p != top && p.contends() && p.onlyAnted() }) < opponents {
		return
	}
	o.uncalledAnte = top.ante - second
	top.ante, top.Put, o.Total = second, top.Put-o.uncalledAnte, o.Total-o.uncalledAnte
	if o.Payout == Net || o.isAmongPayouts(top, o.uncalledAnte) {
		top.Won -= o.uncalledAnte
	}
}

// highest returns the player with the highest amount, and the highest amount among the other players.
func (o *Outcome) highest(amount func(*Player) Amount) (top *Player, second Amount) {
	var first Amount
	for i := range o.Players {
		p := &o.Players[i]
		if own := amount(p); top == nil || own > first {
			top, first, second = p, own, first
		} else {
			second = max(second, own)
		}
	}
	return top, second
}

// paidUncalled reports whether what a player was paid includes their uncalled bet.
func (o *Outcome) paidUncalled(top *Player) bool {
	return o.Payout != Net && o.Payout != Unstated && (top.Returned > 0 || o.isAmongPayouts(top, o.uncalled))
}

// isAmongPayouts reports whether an amount that goes back to a player is a part of what they won. Sites
// have changed their habit over the years, so the sums decide where they can, and the site's habit decides otherwise.
func (o *Outcome) isAmongPayouts(p *Player, amount Amount) bool {
	if p.Won < amount {
		return false
	}
	unpaid := o.unpaid()
	if without, with := o.couldBeRake(unpaid), o.couldBeRake(unpaid+amount); with != without {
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

// mostRake returns the stated rake, or else a tenth of the pot, which is more than any of these sites takes.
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

// smallestChip returns the largest amount that divides all amounts in the deal.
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
