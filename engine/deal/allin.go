package deal

import (
	"math/bits"
	"slices"
)

// An AllIn is a deal at the moment when its betting ended with cards still to come.
type AllIn struct {
	Street Street
	// Seats has the indexes of the players who were still in, and Hands the cards that each of them held then.
	Seats []int
	Hands []Cards
	// Boards has what was known then of each board that was run. Stud has one empty board.
	Boards []Cards
	// Pots has the main pot first.
	Pots []Pot
	// Paid is what is left of all pots after the rake.
	Paid Amount

	moves []Move
}

// FindAllIn reports whether the betting ended with cards still to come, and the cards of all who
// were still in are known. If so, it fills the all-in, whose memory it reuses.
func (o *Outcome) FindAllIn(a *AllIn) bool {
	hasCardsToCome := o.Game.Board > 0 || o.Game.IsStud()
	if !o.contested || !hasCardsToCome || bits.OnesCount32(o.able()) > 1 || o.Unsettled || o.Total <= 0 || o.count(o.IsUnseenAtShowdown) > 0 {
		return false
	}
	_, last, _ := o.streets()
	a.moves = o.AppendMoves(a.moves[:0])
	if a.Street = o.lastBettingStreet(a.moves); a.Street >= last {
		return false
	}
	onBoard, held := o.Game.Exposed, maxCards
	switch {
	case o.Game.IsStud():
		held = 2 + int(a.Street-Second)
	case a.Street > Preflop:
		onBoard = 2 + int(a.Street)
	}
	a.Seats, a.Hands, a.Boards, a.Pots, a.Paid = a.Seats[:0], a.Hands[:0], a.Boards[:0], slices.AppendSeq(a.Pots[:0], o.pots()), 0
	for seat := range o.Players {
		if p := &o.Players[seat]; p.contends() {
			a.Seats, a.Hands, a.Paid = append(a.Seats, seat), append(a.Hands, new(o.cardsAsDealt(seat)).Part(0, held)), a.Paid+p.Won
		}
	}
	if o.count((*Player).isKept) > 0 { // The payouts lack a share that the site has bought.
		a.Paid = o.Total - o.rake()
	}
	for _, board := range o.Runs() {
		a.Boards = append(a.Boards, board.Part(0, onBoard))
	}
	return true
}

// lastBettingStreet takes no notice of the checks that some histories give a player who has nobody left to bet against.
func (o *Outcome) lastBettingStreet(moves []Move) Street {
	street, _, _ := o.streets()
	for _, move := range moves {
		if move.Kind <= Raise && move.Kind != Check {
			street = move.Street
		}
	}
	return street
}

// cardsAsDealt returns a player's cards in the order in which they came. Sites show a stud hand
// in that order, but a history that deals each card may show the hand in any order.
func (o *Outcome) cardsAsDealt(seat int) Cards {
	var dealt Cards
	for i := range o.Actions {
		if a := &o.Actions[i]; a.Verb == Dealt && a.Seat == seat {
			dealt.Extend(&a.Cards)
		}
	}
	shown := o.Players[seat].Cards
	if dealt.Count() != shown.Count() || !shown.Includes(&dealt) {
		return shown
	}
	for _, card := range shown.Slice() {
		if hidden := slices.Index(dealt.hidden[:], true); hidden >= 0 && dealt.index(card, false) < 0 {
			dealt.cards[hidden], dealt.hidden[hidden] = card, false
		}
	}
	return dealt
}
