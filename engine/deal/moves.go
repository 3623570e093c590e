package deal

import "slices"

// A Move is something that a player did or received, with the chips that it really moved.
type Move struct {
	Player *Player
	Street Street
	Kind   Kind
	// Amount goes into the pot, or comes out of it for a Return or a Collect.
	Amount Amount
	// To is the player's total bet on the street after a Blind, Call, Bet or Raise. Dead money is no part of it.
	To    Amount
	AllIn bool
	// Cards are the cards of a Discard or a Show. A player who stands pat discards no cards.
	Cards Cards
}

// Kind says what a move is.
type Kind uint8

// The kinds of move. A Blind may also be a straddle, a dead blind or the bring-in of stud.
const (
	Ante Kind = iota
	Blind
	Fold
	Check
	Call
	Bet
	Raise
	Return
	Discard
	Show
	Collect
)

func (k Kind) String() string {
	return [...]string{"ante", "blind", "fold", "check", "call", "bet", "raise", "return", "discard", "show", "collect"}[k]
}

// A Street is a round of betting, with the cards that are dealt or drawn before it.
type Street uint8

// The streets of games with a board, of stud, and of draw games. Only five-card stud has a second street.
const (
	Preflop Street = iota
	Flop
	Turn
	River
	Second
	Third
	Fourth
	Fifth
	Sixth
	Seventh
	Predraw
	FirstDraw
	SecondDraw
	ThirdDraw
)

func (s Street) String() string {
	return [...]string{
		"preflop", "flop", "turn", "river",
		"second", "third", "fourth", "fifth", "sixth", "seventh",
		"predraw", "first-draw", "second-draw", "third-draw",
	}[s]
}

// Street returns the street on which a board has these cards.
func (c *Cards) Street() Street { return Street(min(max(0, c.Count()-2), int(River))) }

// streets returns the first street, the last street on which a player may have acted, and the street
// that the deal is known to have reached, even if nobody could bet there.
func (o *Outcome) streets() (first, last, reached Street) {
	isDraw := func(a Action) bool { return a.Verb == Draws }
	switch game := o.Game; {
	case game.Draws > 0:
		return Predraw, Predraw + Street(game.Draws), Predraw
	case game == Other && len(o.Boards) == 0 && slices.ContainsFunc(o.Actions, isDraw):
		return Predraw, ThirdDraw, Predraw
	case game == Other || game.Board > 0:
		return Preflop, River, o.Runs()[0].Street()
	case game == FiveCardStud:
		first, last = Second, Fifth
	default:
		first, last = Third, Seventh
	}
	if o.contested {
		return first, last, last
	}
	return first, last, first
}

// AppendMoves appends the moves of a deal that [Outcome.Replay] has accepted, in order. The amounts that a
// player put in, less a Return, add up to Put. A player has at most one Collect, whose amount is Won.
//
// It replays the betting a second time, so a caller who needs no moves pays nothing for them.
func (o *Outcome) AppendMoves(moves []Move) []Move {
	var again Outcome
	again.start(o.Deal)
	first, last, reached := o.streets()
	// next is the street that a new round of betting would be. Sites also mark rounds in which nobody bets.
	street, next, afterBets, betStreet := first, first, len(moves), first
	for i := range o.Actions {
		a := &o.Actions[i]
		if a.Verb == NextRound {
			again.startRound()
			next = max(next, a.Street)
			continue
		}
		move, isMove := again.moveOf(a)
		if !isMove {
			continue
		}
		switch isBet := Checks <= a.Verb && a.Verb <= Folds; {
		case isBet && !again.round.begun:
			street = min(next, last)
			next, again.round.begun = street+1, true
		case move.Kind == Discard:
			street = min(max(street, first+Street(again.Players[a.Seat].draws)), last)
			next = max(next, street)
		}
		if move.Kind == Bet && street == first && (first == Second || first == Third) {
			move.Kind = Blind // Stud opens with a bring-in, which most formats record as a bet.
		}
		move.Player, move.Street = &o.Players[a.Seat], street
		if moves = append(moves, move); move.Kind <= Raise {
			afterBets, betStreet = len(moves), street
		}
	}
	for i := range moves[afterBets:] {
		moves[afterBets+i].Street = max(moves[afterBets+i].Street, reached)
	}
	for i := range o.Players {
		p := &o.Players[i]
		if uncalled := again.Players[i].Put - p.Put; uncalled != 0 {
			moves = slices.Insert(moves, afterBets, Move{Player: p, Street: betStreet, Kind: Return, Amount: uncalled})
		}
		if p.Won != 0 {
			moves = append(moves, Move{Player: p, Street: max(street, reached), Kind: Collect, Amount: p.Won})
		}
	}
	return moves
}

// moveOf replays an action, and describes it by its effect. Dealing, mucking and showing the same cards again are no moves.
func (o *Outcome) moveOf(a *Action) (move Move, isMove bool) {
	p := &o.Players[a.Seat]
	before := *p
	_ = o.act(a) // The first replay has reported any error.
	move = Move{Amount: p.Put - before.Put, To: p.bet, AllIn: p.allIn && !before.allIn}
	_, rival := o.highest(func(other *Player) Amount { return other.bet })
	switch {
	case a.Verb == Discards || a.Verb == Draws:
		return Move{Kind: Discard, Cards: a.Cards}, true
	case a.Verb == Shows && p.showed:
		return Move{Kind: Show, Cards: p.Cards}, !before.showed
	case a.Verb >= Dealt:
		return Move{Kind: Show, Cards: a.Cards}, p.flashed != before.flashed
	case a.Verb == Folds:
		return Move{Kind: Fold}, true
	case a.Verb == Antes || a.IsAnte:
		move.Kind, move.To = Ante, 0
	case a.Verb <= PostsLate:
		move.Kind = Blind
	case move.Amount == 0:
		return Move{Kind: Check}, true
	case a.Verb == Calls || a.Verb == CallsTo || p.bet <= rival:
		move.Kind = Call
	case rival == 0:
		move.Kind = Bet
	default:
		move.Kind = Raise
	}
	return move, true
}
