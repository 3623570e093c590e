package deal

import (
	"fmt"
	"iter"

	"github.com/showdown/showdown/engine"
)

var noBoard = []Cards{{}}

// Runs returns the boards, or a single empty board if the deal has no board.
func (d *Deal) Runs() []Cards {
	if len(d.Boards) == 0 {
		return noBoard
	}
	return d.Boards
}

// HasShowdown reports whether several players were still in at the end.
func (o *Outcome) HasShowdown() bool { return o.contested }

// AtShowdown reports whether a player reached a showdown, whether or not they showed.
func (o *Outcome) AtShowdown(p *Player) bool { return o.contested && p.contends() }

// isSeen reports whether a player was in at the end, with all cards known.
func (o *Outcome) isSeen(p *Player) bool {
	return p.contends() && p.Cards.Count() >= max(1, o.Game.holeBeside(&o.Runs()[0])) && p.Cards.Known()
}

// checkShowdown reports cards that make no hand.
func (o *Outcome) checkShowdown() error {
	if o.contested = o.count((*Player).contends) > 1; !o.contested || o.Game.Rules == nil {
		return nil
	}
	for i := range o.Players {
		p := &o.Players[i]
		if !o.isSeen(p) {
			continue
		}
		if err := o.checkHand(p); err != nil {
			return err
		}
	}
	return nil
}

func (o *Outcome) checkHand(p *Player) error {
	runs := o.Runs()
	for run := range runs {
		board := &runs[run]
		if !o.Game.isWholeBoard(board) {
			known := board.Count()
			if !board.Known() {
				known = 0
			}
			return fmt.Errorf("the board has %d cards at the showdown, or unknown ones, and needs %d", known, o.Game.Board)
		}
		if _, err := p.score(o.Game.Rules, board); err != nil {
			return fmt.Errorf("%.40q: %w", p.Name, err)
		}
	}
	return nil
}

// WinnerUnknown reports whether a ranking of the known hands could name the wrong winner.
func (o *Outcome) WinnerUnknown() bool {
	paidUnseen := func(p *Player) bool { return p.contends() && p.Won > 0 && !o.isSeen(p) && o.Payout != Unstated }
	return o.Partial || o.contested && o.count(paidUnseen) > 0 && o.count(o.isSeen) > 0
}

// A Hand is a player's cards at a showdown, beside one of the boards.
type Hand struct {
	*Player
	Board *Cards
	Run   int // Run counts the boards from 1.
}

// Hands yields the hands whose cards are all known. It leaves out a hand that was conceded
// although it is as good as any other under the rules, since that hand would seem to have won.
func (o *Outcome) Hands(rules *engine.Rules) iter.Seq[Hand] {
	return func(yield func(Hand) bool) {
		runs := o.Runs()
		for run := 0; run < len(runs) && o.contested; run++ {
			for i := range o.Players {
				hand := Hand{&o.Players[i], &runs[run], run + 1}
				if o.isSeen(hand.Player) && (!hand.conceded || o.hasLost(hand, rules)) && !yield(hand) {
					return
				}
			}
		}
	}
}

// A score is the class of a player's cards beside one board, under one rule set.
type score struct {
	rules *engine.Rules
	board *Cards
	class engine.Class
}

// score evaluates the player's cards only the first time that it is asked. All cards must be known.
func (p *Player) score(rules *engine.Rules, board *Cards) (engine.Class, error) {
	for _, known := range p.scores {
		if known.rules == rules && known.board == board {
			return known.class, nil
		}
	}
	hand, err := rules.NewHand(p.Cards.Slice(), board.Slice())
	if err != nil {
		return 0, err
	}
	class := rules.Evaluate(&hand)
	p.scores = append(p.scores, score{rules, board, class})
	return class, nil
}

// Class returns the hand's class under the rules, or 0 if the rules do not take such a hand.
func (h Hand) Class(rules *engine.Rules) engine.Class {
	if !h.Board.Known() {
		return 0
	}
	class, _ := h.score(rules, h.Board)
	return class
}

// HasLow reports whether a hand of a hi-lo game qualifies for the low half.
func (o *Outcome) HasLow(hand Hand) bool { return isLow(o.Game.Low, hand.Class(o.Game.Low)) }

// hasLost reports whether a hand is beaten or, under the low rules, does not qualify.
func (o *Outcome) hasLost(hand Hand, rules *engine.Rules) bool {
	low := o.Game.Low
	return low != nil && low.Name() == rules.Name() && !o.HasLow(hand) || o.Beaten(hand, rules)
}

// Beaten reports whether a better hand under the rules was shown beside the same board. All hands
// at a showdown contest the main pot, so neither a side pot nor a cash-out changes the answer.
func (o *Outcome) Beaten(hand Hand, rules *engine.Rules) bool {
	class := hand.Class(rules)
	return o.count(func(p *Player) bool {
		return o.isSeen(p) && !p.conceded && Hand{p, hand.Board, hand.Run}.Class(rules) < class
	}) > 0
}

// PlayerBeaten reports whether a player's high hand was beaten on every board. That is not known for
// a player who did not reach a showdown, or whose cards or rivals' cards are hidden.
func (o *Outcome) PlayerBeaten(p *Player) (beaten, known bool) {
	if !o.AtShowdown(p) || !o.isSeen(p) || o.Game.Rules == nil || o.WinnerUnknown() {
		return false, false
	}
	runs := o.Runs()
	for run := range runs {
		if !o.Beaten(Hand{p, &runs[run], run + 1}, o.Game.Rules) {
			return false, true
		}
	}
	return true, true
}
