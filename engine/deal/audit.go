package deal

import (
	"fmt"
	"slices"
	"strings"
)

// A Verdict says whether a deal was paid as its cards and bets demand.
type Verdict uint8

// Checkpoints store the numbers of these verdicts.
const (
	WrongWinner Verdict = iota + 1
	WrongAmount
	OK
	Unknown
	Impossible
)

// Verdicts has the names of the verdicts, in order.
var Verdicts = []string{"wrong-winner", "wrong-amount", "ok", "unknown", "impossible"}

func (v Verdict) String() string { return Verdicts[v-1] }

// Audit awards each pot by the cards, and compares that with what was paid. The detail
// is empty for OK.
func (o *Outcome) Audit() (verdict Verdict, detail string) {
	switch {
	case o.dealtTwice != nil:
		return Impossible, o.dealtTwice.Error()
	case o.Cancelled:
		return Unknown, "the deal was cancelled"
	case o.Partial:
		return Unknown, "the history stops before the deal ends"
	case o.Payout == Unstated && o.fault == "":
		return Unknown, "the history does not say who was paid"
	}
	hidden := o.award(1)
	if hidden == "" && o.Payout != Unstated && o.count(o.isWrongWinner) > 0 {
		return WrongWinner, o.describePayout()
	}
	o.checkStatedPot()
	if hidden == "" || o.count(func(p *Player) bool { return p.SoldShare }) == 0 {
		o.checkTotal()
	}
	switch {
	case o.fault != "":
		return WrongAmount, o.fault
	case hidden != "":
		return Unknown, hidden
	case o.Doubt != "":
		return Unknown, o.Doubt
	case o.count(o.isWrongShare) > 0:
		return WrongAmount, o.describePayout()
	}
	return OK, ""
}

// IsWrong reports whether the verdict finds a fault in the deal.
func (v Verdict) IsWrong() bool { return v != OK && v != Unknown }

// isKept reports whether the site took a player's share, having bought it.
func (p *Player) isKept() bool { return p.SoldShare && p.Won == 0 }

// rake returns the stated rake, or else the largest rake that the payout leaves room for.
func (o *Outcome) rake() Amount {
	if o.Rake.Stated {
		return o.Rake.Amount
	}
	return max(0, min(o.unpaid(), o.mostRake()))
}

// leeway is how far odd chips can move a player's share.
func (o *Outcome) leeway(p *Player) Amount {
	if p.oddChips == 0 {
		return 0
	}
	return Amount(p.oddChips)*max(Cent, o.smallestChip()) - 1
}

// least is what a player gets if all the rake falls on them. Sites can share it unequally, such as when only one winner pays a tax.
func (o *Outcome) least(p *Player) Amount { return p.due - o.rake() - o.leeway(p) }

func (o *Outcome) isWrongWinner(p *Player) bool {
	return p.Won > 0 && p.due == 0 || p.Won <= 0 && !p.isKept() && o.least(p) > 0
}

func (o *Outcome) isWrongShare(p *Player) bool {
	return !p.isKept() && (p.Won < max(0, o.least(p)) || p.Won > p.due+o.leeway(p))
}

// checkStatedPot allows for the ways in which sites count: with or without the rake and an uncalled bet.
func (o *Outcome) checkStatedPot() {
	var returned Amount
	for i := range o.Players {
		returned += o.Players[i].Returned
	}
	totals := []Amount{o.Total, o.Total + o.uncalled, o.Total + o.uncalled - returned}
	fits := func(pot Amount) bool {
		return slices.Contains(totals, pot) || slices.Contains(totals, pot-o.uncalledAnte)
	}
	if stated := o.Pot.Amount; o.Pot.Stated && !fits(stated) && !fits(stated+o.Rake.Amount) {
		o.blame("the bets make a pot of %s, and it is given as %s", o.Total, stated)
	}
}

// kept returns the bounds of what the site kept of the shares that it bought.
func (o *Outcome) kept() (least, most Amount) {
	for i := range o.Players {
		if p := &o.Players[i]; p.isKept() {
			least, most = least+max(0, o.least(p)), most+p.due+o.leeway(p)
		}
	}
	return least, most
}

func (o *Outcome) checkTotal() {
	leastKept, mostKept := o.kept()
	switch unpaid := o.unpaid(); {
	case o.Rake.Amount+leastKept <= unpaid && unpaid <= o.mostRake()+mostKept:
	case o.Rake.Stated:
		o.blame("%s was paid from a pot of %s, with a rake of %s", o.Total-unpaid, o.Total, o.Rake.Amount)
	default:
		o.blame("%s was paid from a pot of %s, and no rake is stated", o.Total-unpaid, o.Total)
	}
}

func (o *Outcome) describePayout() string {
	list := func(amount func(*Player) Amount) string {
		var parts []string
		for i := range o.Players {
			if p := &o.Players[i]; amount(p) != 0 {
				parts = append(parts, fmt.Sprintf("%s to %.40q", amount(p), p.Name))
			}
		}
		if len(parts) == 0 {
			return "nothing"
		}
		return strings.Join(parts, " and ")
	}
	paid := list(func(p *Player) Amount { return p.Won })
	o.award(min(Cent, max(1, o.smallestChip()))) // in amounts that read well
	due := list(func(p *Player) Amount { return p.due })
	if o.rake() > 0 {
		due += " before the rake"
	}
	return fmt.Sprintf("paid %s; the cards give %s", paid, due)
}
