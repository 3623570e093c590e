package ohh

import (
	"github.com/showdown/showdown/engine/deal"
)

// A payment is a bounty or a rebuy. Writers name the amount of a bounty in both ways.
type payment struct {
	Player label  `json:"player_id"`
	Amount amount `json:"amount"`
	Won    amount `json:"bounty_won"`
}

// addTerms adds what a deal says of its tournament. The seats are in the order of the players.
func (h *hand) addTerms(d *deal.Deal) {
	if t := &h.Tournament; t.BuyIn != nil {
		d.BuyIn = deal.Figure{Amount: deal.Amount(*t.BuyIn + t.Fee + t.Bounty), Stated: true}
	}
	d.StatesBounties = h.Bounties != nil
	for i := range d.Seats {
		sum := func(payments []payment) (total deal.Amount) {
			for _, p := range payments {
				if p.Player == h.Players[i].ID {
					total = deal.AddUp(total, deal.Amount(max(p.Amount, p.Won)))
				}
			}
			return total
		}
		d.Seats[i].Bounties, d.Seats[i].Rebuys = sum(h.Bounties), sum(h.Rebuys)
	}
}
