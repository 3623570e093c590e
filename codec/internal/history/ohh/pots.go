package ohh

import "github.com/showdown/showdown/engine/deal"

type pot struct {
	Amount  amount  `json:"amount"`
	Rake    *amount `json:"rake"`
	Jackpot amount  `json:"jackpot"`
	Wins    []struct {
		Player  label  `json:"player_id"`
		Amount  amount `json:"win_amount"`
		CashOut amount `json:"cashout_amount"`
		Bonus   amount `json:"bonus_amount"`
	} `json:"player_wins"`
}

// takings are what all pots list for one player.
type takings struct{ won, cashOut, bonus deal.Amount }

func (h *hand) addPots(d *deal.Deal) error {
	if d.Pot.Stated = len(h.Pots) > 0; !d.Pot.Stated {
		d.Payout = deal.Unstated
	}
	var seats [deal.MaxSeats]takings
	for _, p := range h.Pots {
		d.Pot.Amount = deal.AddUp(d.Pot.Amount, deal.Amount(p.Amount))
		d.Rake.Amount = deal.AddUp(d.Rake.Amount, deal.Amount(p.Jackpot))
		if p.Rake != nil {
			d.Rake = deal.Figure{Amount: deal.AddUp(d.Rake.Amount, deal.Amount(*p.Rake)), Stated: true}
		}
		for _, win := range p.Wins {
			at, err := h.seatOf(win.Player)
			if err != nil {
				return err
			}
			t := &seats[at]
			t.won = deal.AddUp(t.won, deal.Amount(win.Amount))
			t.cashOut = deal.AddUp(t.cashOut, deal.Amount(win.CashOut))
			t.bonus = deal.AddUp(t.bonus, deal.Amount(win.Bonus))
		}
	}
	var awarded deal.Amount
	for i := range d.Seats {
		awarded = deal.AddUp(awarded, seats[i].won)
		seats[i].pay(&d.Seats[i])
	}
	if awarded > d.Pot.Amount {
		d.Contradict("the wins come to %s, from a pot of %s", awarded, d.Pot.Amount)
	}
	return nil
}

// pay lets the pots' cash-outs replace a "Payout" action, which is the same money.
func (t takings) pay(seat *deal.Seat) {
	if t.cashOut > 0 {
		seat.CashOut, seat.SoldShare = t.cashOut, true
	}
	if !seat.SoldShare { // Otherwise the site has kept the win.
		seat.Paid = t.won
	}
	seat.CashOut += t.bonus
}
