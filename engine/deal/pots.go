package deal

import (
	"fmt"
	"iter"
	"math/bits"

	"github.com/showdown/showdown/engine"
)

// A share is what the cards give a player.
type share struct {
	reach Amount // This is the most of the pot that the player can win.
	due   Amount // This is what the player wins before the rake.
	// oddChips is how many chips the player's share may be off by, because pots were split.
	oddChips int
	// parts is how many pots, halves and runs make up what is due, and leastPart the smallest of them.
	parts     int
	leastPart Amount
}

// award divides the main pot and each side pot by the cards, in multiples of a chip. Odd chips
// go to the first seat. If the history hides what decides a pot, it says what that is.
func (o *Outcome) award(chip Amount) (hidden string) {
	for pot := range o.pots() {
		if hidden := o.awardPot(pot.Amount, pot.Seats, chip); hidden != "" {
			return hidden
		}
	}
	return ""
}

// A Pot is the main pot or a side pot, before the rake.
type Pot struct {
	Amount Amount
	// Seats has a bit for each player who can win it.
	Seats uint32
}

// pots yields the main pot, and then each side pot. It forgets any earlier award.
func (o *Outcome) pots() iter.Seq[Pot] {
	return func(yield func(Pot) bool) {
		o.findReaches()
		for below := Amount(0); below < o.Total; {
			next, eligible := o.Total, uint32(0)
			for i := range o.Players {
				if p := &o.Players[i]; p.reach > below {
					next, eligible = min(next, p.reach), eligible|1<<i
				}
			}
			if !yield(Pot{next - below, eligible}) {
				return
			}
			below = next
		}
	}
}

// findReaches lets a player win from each opponent as much as the player bet, and
// all dead money. The players who bet the most can win everything.
func (o *Outcome) findReaches() {
	var most Amount
	for i := range o.Players {
		p := &o.Players[i]
		if p.share = (share{}); !p.contends() {
			continue
		}
		for j := range o.Players {
			if other := &o.Players[j]; p.onlyAnted() {
				p.reach += min(other.ante, p.ante)
			} else {
				p.reach += other.Put - other.live + min(other.live, p.live)
			}
		}
		p.reach += o.Added
		most = max(most, p.reach)
	}
	for i := range o.Players {
		if p := &o.Players[i]; p.contends() && p.reach == most {
			p.reach = o.Total
		}
	}
}

// onlyAnted reports whether the ante took all of a player's chips.
func (p *Player) onlyAnted() bool { return p.live == 0 && p.ante > 0 && p.allIn }

func (o *Outcome) awardPot(pot Amount, eligible uint32, chip Amount) (hidden string) {
	claimants := o.withoutConceded(eligible)
	switch {
	case claimants == 0:
		return "nobody claims a pot"
	case bits.OnesCount32(claimants) == 1:
		o.split(pot, claimants, chip, 0)
		return ""
	case o.Game.Rules == nil:
		return "no rules judge this game"
	}
	runs := o.Runs()
	for run := range runs {
		board := &runs[run]
		if hidden := o.findHidden(claimants, board); hidden != "" {
			return hidden
		}
		part, splits := partOf(pot, len(runs), run, chip), len(runs)-1
		if low := o.best(o.Game.Low, claimants, board); low != 0 {
			half := partOf(part, 2, 1, chip)
			part, splits = part-half, splits+1
			o.split(half, low, chip, splits)
		}
		o.split(part, o.best(o.Game.Rules, claimants, board), chip, splits)
	}
	return ""
}

// withoutConceded leaves out the players who mucked unseen. Some sites have no line for that: a
// player who lets another's hand win without showing has done the same.
func (o *Outcome) withoutConceded(eligible uint32) uint32 {
	if bits.OnesCount32(eligible) < 2 {
		return eligible
	}
	anySeen := o.count(o.isSeen) > 0
	for i := range o.Players {
		p := &o.Players[i]
		if p.conceded || anySeen && !o.isSeen(p) && p.Won == 0 && !p.SoldShare && o.Payout != Unstated {
			eligible &^= 1 << i
		}
	}
	return eligible
}

func (o *Outcome) findHidden(claimants uint32, board *Cards) string {
	for i := range o.Players {
		if p := &o.Players[i]; claimants>>i&1 == 1 && !o.isSeen(p) {
			return fmt.Sprintf("the history hides the cards of %.40q", p.Name)
		}
	}
	if !o.Game.isWholeBoard(board) {
		return "the history hides the board"
	}
	return ""
}

// best returns a bit for each claimant with the best hand, or 0 if these are low rules and nobody has a low.
func (o *Outcome) best(rules *engine.Rules, claimants uint32, board *Cards) (winners uint32) {
	if rules == nil {
		return 0
	}
	best := ^engine.Class(0)
	for ; claimants != 0; claimants &= claimants - 1 {
		seat := bits.TrailingZeros32(claimants)
		class, _ := o.Players[seat].score(rules, board) // checkShowdown has reported any error.
		if class < best {
			best, winners = class, 0
		}
		if class == best {
			winners |= 1 << seat
		}
	}
	if rules == o.Game.Low && !isLow(rules, best) {
		return 0
	}
	return winners
}

// split shares an amount among the winners. The last argument counts the splits that led to the amount.
func (o *Outcome) split(amount Amount, winners uint32, chip Amount, splits int) {
	ways := bits.OnesCount32(winners)
	for way := range ways {
		p := &o.Players[bits.TrailingZeros32(winners)]
		part := partOf(amount, ways, way, chip)
		if p.parts == 0 || part < p.leastPart {
			p.leastPart = part
		}
		p.due, p.parts, p.oddChips = p.due+part, p.parts+1, p.oddChips+splits+ways-1
		winners &= winners - 1
	}
}

// partOf divides an amount into equal parts, and returns the given part. The first part has the odd chips.
func partOf(amount Amount, parts, part int, chip Amount) Amount {
	each := amount / chip / Amount(parts) * chip
	if part == 0 {
		return amount - each*Amount(parts-1)
	}
	return each
}
