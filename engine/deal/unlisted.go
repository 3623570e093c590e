package deal

// These methods are for a site whose payouts leave something unsaid. Each corrects the seats of a deal
// that was replayed, and the deal must then be replayed again.

// PayAdded gives what the site added to the winners of the main pot, unless the payouts include it already.
func (o *Outcome) PayAdded() {
	if o.Added == 0 || o.unpaid() == o.Rake.Amount {
		return
	}
	for pot := range o.pots() {
		if hidden := o.awardPot(o.Added, pot.Seats, Cent); hidden != "" {
			o.Doubt = "the history does not say who was paid what the site added"
			o.Added, o.Pot = 0, Figure{}
		}
		break
	}
	for i := range o.Players {
		o.Players[i].Paid += o.Players[i].due
	}
}

// FindCashOuts takes each payout of an all-in for a cash-out, if the cards do not give it.
func (o *Outcome) FindCashOuts() {
	if !o.FindAllIn(new(AllIn)) || o.award(1) != "" {
		return
	}
	for i := range o.Players {
		if p := &o.Players[i]; p.Paid > 0 && o.AtShowdown(p) && (o.isWrongWinner(p) || o.isWrongShare(p)) {
			p.CashOut, p.SoldShare, p.Paid = p.CashOut+p.Paid, true, 0
			o.Doubt = "an all-in was not paid as the cards give, which is how this site writes a cash-out"
		}
	}
}
