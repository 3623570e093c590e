package deal

// FallsShort reports whether less was paid than the pot holds after the rake, as when a history lacks its last payouts.
func (o *Outcome) FallsShort() bool {
	if o.Cancelled || o.Partial || o.Payout == Unstated {
		return false
	}
	hidden := o.award(1)
	if hidden != "" && o.count(func(p *Player) bool { return p.SoldShare }) > 0 {
		return false
	}
	_, mostKept := o.kept()
	return o.unpaid() > o.mostRake()+mostKept || hidden == "" && !o.Rake.Stated && o.count(o.lacksPayment) > 0
}

// lacksPayment finds a pot that is small enough to pass for rake: the player is paid for fewer pots
// than the cards give them, and the unpaid amount would cover such a pot.
func (o *Outcome) lacksPayment(p *Player) bool {
	return !p.SoldShare && (p.Paid == 0 || p.Payments > 0) && p.Payments < p.parts && min(o.unpaid(), p.due-p.Won) >= p.leastPart
}

// IsUnseenAtShowdown reports whether a player reached a showdown, and the history has not told all of their cards.
func (o *Outcome) IsUnseenAtShowdown(p *Player) bool { return o.AtShowdown(p) && !o.isSeen(p) }

// AssumesFolds reports whether the deal has no showdown only because players who owe a call count as folded.
func (o *Outcome) AssumesFolds() bool { return o.assumesFolds && !o.contested }
