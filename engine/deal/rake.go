package deal

import "math/bits"

// Raked returns what the site took from the pot. Where the history states no rake, that is what the
// payouts leave of the pot. It is not known if that remainder could not be a rake.
func (o *Outcome) Raked() (_ Amount, known bool) {
	switch {
	case o.Partial || o.Cancelled:
		return 0, false
	case o.Rake.Stated:
		return o.Rake.Amount, true
	}
	unpaid := o.unpaid()
	return unpaid, o.Payout != Unstated && o.couldBeRake(unpaid)
}

// ShareRake divides a rake among the seats, in proportion to what each put in. The shares add up to the rake exactly.
func (o *Outcome) ShareRake(rake Amount, shares *[MaxSeats]Amount) {
	var all, putSoFar, sharedSoFar Amount
	for i := range o.Players {
		all += max(0, o.Players[i].Put)
	}
	clear(shares[:len(o.Players)])
	for i := 0; i < len(o.Players) && all > 0 && rake > 0; i++ {
		putSoFar += max(0, o.Players[i].Put)
		high, low := bits.Mul64(uint64(rake), uint64(putSoFar))
		shared, remainder := bits.Div64(high, low, uint64(all))
		if 2*remainder >= uint64(all) {
			shared++
		}
		shares[i], sharedSoFar = Amount(shared)-sharedSoFar, Amount(shared)
	}
}
