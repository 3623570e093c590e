package deal

import (
	"errors"
	"fmt"
	"slices"
)

// An Outcome is a deal after its last action. It can be reused for deal after deal.
type Outcome struct {
	*Deal
	Players []Player // There is a player for each seat.
	// Total is the whole pot: all bets except an uncalled bet, before the rake.
	Total Amount
	// Partial means that the history stops before the deal does.
	Partial bool
	// Unsettled means that neither the history nor the cards say who won how much.
	Unsettled bool

	round                  round
	pastFirstRound         bool
	firstRaises            int // These are the raises of the first round.
	assumesFolds           bool
	contested              bool // The deal reached a showdown.
	uncalled, uncalledAnte Amount
	dealtTwice             error
	fault                  string // This describes the first amount that cannot be right.
}

// A Player is the state of one seat.
type Player struct {
	*Seat
	Index   int // This is the index of the seat in the deal.
	Cards   Cards
	DealtIn bool
	// Put is what the player has in the pot, and Won what they collected from it.
	Put, Won Amount
	// Opening is what the player did in the first round of betting.
	Opening Opening

	ante, live                      Amount // These are parts of Put. The rest of Put is dead money.
	bet                             Amount // This is the player's bet in the current round.
	lateBlind                       Amount // This is the dead part of a missed blind, in the current round.
	folded, allIn, showed, conceded bool
	draws                           int
	flashed                         cardSet // These cards were shown, but were not a whole hand.
	scores                          []score

	share
}

// contends reports whether the player was still in at the end.
func (p *Player) contends() bool { return p.DealtIn && !p.folded }

// Replay takes the deal's actions in turn. It fails if its cards cannot be right. Amounts
// that cannot be right are left for [Outcome.Audit]. After a [DealtTwiceError], the outcome
// has its pot, and can be audited.
func (o *Outcome) Replay(d *Deal) error {
	if len(d.Seats) > MaxSeats {
		return fmt.Errorf("the deal has %d seats, and the limit is %d", len(d.Seats), MaxSeats)
	}
	o.start(d)
	for i := range d.Actions {
		if err := o.act(&d.Actions[i]); err != nil {
			return err
		}
	}
	if o.Partial = d.CutShort || d.MayBePartial && !o.isOver(); d.Cancelled {
		return nil
	}
	if !o.Partial {
		o.foldThoseWhoLeft()
		if err := o.collect(); err != nil {
			return err
		}
	}
	if o.dealtTwice = o.checkDeck(); o.dealtTwice != nil || o.Partial {
		return o.dealtTwice
	}
	if err := o.checkShowdown(); err != nil {
		return err
	}
	if d.Payout == Unstated {
		o.payByTheCards()
	}
	return nil
}

// start seats the players, and opens the first round.
func (o *Outcome) start(d *Deal) {
	*o = Outcome{Deal: d, Players: slices.Grow(o.Players[:0], len(d.Seats))[:len(d.Seats)], fault: d.Contradiction}
	for i := range d.Seats {
		p, scores := &o.Players[i], o.Players[i].scores[:0]
		*p = Player{}
		p.Seat, p.Index, p.DealtIn, p.scores = &d.Seats[i], i, d.Seats[i].Paid > 0, scores
	}
	for i := range d.Actions {
		if action := &d.Actions[i]; action.Verb != NextRound {
			o.Players[action.Seat].DealtIn = true
		}
	}
	o.startRound()
	o.round.opening = true
}

var errTooLarge = errors.New("the amounts of the deal are beyond the limit of 10 trillion")

func (o *Outcome) act(a *Action) error {
	switch {
	case a.Verb == NextRound:
		if Flop <= a.Street && a.Street <= River { // A bomb pot has no betting before the flop.
			o.endFirstRound()
		}
		o.startRound()
	case a.Verb == Concedes && o.count(func(p *Player) bool { return p.contends() && !p.conceded }) == 1:
		// The last player has won already.
	case a.Verb >= Dealt:
		if a.Verb == Dealt && o.round.acted && o.Game.IsStud() { // Some histories mark a street only by its cards.
			o.startRound()
		}
		return o.Players[a.Seat].handleCards(a, o.Game)
	case a.Verb <= PostsLate:
		o.post(a)
	default:
		o.bet(a)
	}
	if a.Verb != NextRound && o.Players[a.Seat].Put > MaxAmount {
		return errTooLarge
	}
	return nil
}

func (p *Player) handleCards(a *Action, game *Game) error {
	switch a.Verb {
	case Dealt:
		if !p.Cards.Extend(&a.Cards) {
			return fmt.Errorf("%.40q is dealt more than %d cards", p.Name, maxCards)
		}
	case Discards:
		p.draws++
		for i, card := range a.Cards.Slice() {
			if !p.Cards.discard(card, a.Cards.hidden[i]) {
				return fmt.Errorf("%.40q discards %s, and does not hold it", p.Name, a.Cards.Append(nil)[2*i:][:2])
			}
		}
	case Draws:
		p.draws++
	case Concedes:
		p.conceded = !p.showed
	case Shows:
		return p.show(a.Cards, game)
	}
	return nil
}

// show takes the cards if they are a whole hand, which must include all of the player's known cards.
func (p *Player) show(shown Cards, game *Game) error {
	fewest := max(p.Cards.Count(), min(game.Hole, Stud.Hole-1))
	switch {
	case shown.Count() == 0:
	case shown.Count() < fewest || !shown.Known():
		p.flashed |= shown.set()
		return nil
	case !shown.Includes(&p.Cards):
		return fmt.Errorf("%.40q shows %s, but had %s", p.Name, shown.Append(nil), p.Cards.Append(nil))
	default:
		p.Cards = shown
	}
	p.showed, p.conceded = true, false
	return nil
}

func (o *Outcome) count(is func(*Player) bool) (count int) {
	for i := range o.Players {
		if is(&o.Players[i]) {
			count++
		}
	}
	return count
}

// Hand returns the player's own cards, folded or not, if all of them are known.
func (p *Player) Hand() (_ Cards, known bool) {
	if p.Cards.Count() > 0 && p.Cards.Known() {
		return p.Cards, true
	}
	return p.Held, p.Held.Count() > 0
}

// IsSettled reports whether the deal was played to its end with a sound deck, and it is known who won how much.
func (o *Outcome) IsSettled() bool {
	return !o.Cancelled && !o.Partial && !o.Unsettled && o.dealtTwice == nil
}

// DealtIn returns the number of players who were dealt in.
func (o *Outcome) DealtIn() int { return o.count(func(p *Player) bool { return p.DealtIn }) }

// isOver reports whether one player is left, or no card and no bet is to come.
func (o *Outcome) isOver() bool {
	if left := len(o.Players) - o.count(func(p *Player) bool { return p.folded }); left < 2 {
		return true
	}
	atShowdown := o.count(func(p *Player) bool { return !p.folded && (p.showed || p.conceded) }) > 0
	for _, board := range o.Runs() {
		hole := o.Game.holeBeside(&board)
		waits := func(p *Player) bool {
			return !p.folded && (p.Cards.Count() < hole || p.draws < o.Game.Draws && !atShowdown)
		}
		if board.Count() < o.Game.Board || o.count(waits) > 0 {
			return false
		}
	}
	return atShowdown || o.bettingIsClosed()
}
