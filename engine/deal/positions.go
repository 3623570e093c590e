package deal

import (
	"cmp"
	"slices"
	"strconv"
)

// BigBlind returns 0 if the game has no blinds, or the history does not tell them.
func (d *Deal) BigBlind() Amount {
	if d.Game.IsStud() {
		return 0
	}
	if d.Limit != NoLimit && d.Limit != PotLimit && d.stakesAreBets() {
		return d.Stakes[0]
	}
	return d.Stakes[1]
}

// stakesAreBets is for a limit that may be fixed. Some headers then name the two sizes of bet, of which
// the smaller is the big blind. Others name the blinds, as they do for any other limit.
func (d *Deal) stakesAreBets() bool {
	var first Amount
	for i := range d.Actions {
		if a := &d.Actions[i]; a.Verb == Posts && first > 0 {
			return min(first, a.Amount) < d.Stakes[0] && max(first, a.Amount) <= d.Stakes[0] && (first < a.Amount || !a.AllIn)
		} else if a.Verb == Posts {
			first = a.Amount
		}
	}
	return first > 0 && first <= d.Stakes[0]
}

// earlyPositions are the names of the seats after the big blind: UTG, UTG+1 and so on.
var earlyPositions = func() (names [MaxSeats]string) {
	names[0] = "UTG"
	for i := 1; i < len(names); i++ {
		names[i] = "UTG+" + strconv.Itoa(i)
	}
	return names
}()

// Positions fills in the position of each seat. It is "" for a player who was not dealt in, in stud,
// and where the history shows neither the blinds nor the button.
//
// The late positions are counted back from the button, so five players are SB, BB, HJ, CO and BTN. A
// dead small blind or a dead button is nobody's position. A straddle changes no position.
func (o *Outcome) Positions(of *[MaxSeats]string) {
	clear(of[:len(o.Players)])
	if o.Game.IsStud() {
		return
	}
	var room [MaxSeats]int
	var blinds [MaxSeats]Amount
	firstBlind, secondBlind := o.findBlinds(&blinds)
	ring := o.appendRing(room[:0])
	button := slices.IndexFunc(ring, func(seat int) bool { return o.Button >= 0 && o.Seats[seat].Number == o.Button })
	switch start := slices.Index(ring, firstBlind); {
	case len(ring) < 2:
	case len(ring) == 2:
		o.nameTwo(of, ring, button, &blinds)
	case start >= 0 && start == button: // In short deck, only the button may post a blind.
		nameLate(of, rotate(ring, button+1), true)
	case start >= 0:
		ring = o.withoutRefusals(rotate(ring, start), secondBlind, &blinds)
		nameAll(of, ring, o.isSmallBlind(blinds[ring[0]], blinds[ring[1]]), button >= 0 || o.Button == NoNumber)
	case o.Button >= 0:
		after := slices.IndexFunc(ring, func(seat int) bool { return o.Seats[seat].Number > o.Button })
		nameAll(of, rotate(ring, cmp.Or(button+1, max(0, after))), true, button >= 0)
	}
}

// appendRing appends the seats that were dealt in, clockwise.
func (o *Outcome) appendRing(ring []int) []int {
	numbered := 0
	for seat := range o.Players {
		if p := &o.Players[seat]; p.DealtIn {
			if ring = append(ring, seat); p.Number != NoNumber {
				numbered++
			}
		}
	}
	switch {
	case numbered == 0: // The history lists them in order.
	case numbered < len(ring):
		return o.orderByTurns(ring)
	case !o.Seats[ring[0]].Anonymous: // Such seats are listed in order, and their numbers may be the entrants' numbers.
		slices.SortFunc(ring, func(a, b int) int { return o.Seats[a].Number - o.Seats[b].Number })
	}
	return ring
}

// orderByTurns is for a deal in which a player came or left without a seat. A player who never had a turn comes last, as the big blind does in a walk.
func (o *Outcome) orderByTurns(ring []int) []int {
	turnOf := func(seat int) uint {
		return uint(slices.IndexFunc(o.Actions, func(a Action) bool { return a.Seat == seat && Checks <= a.Verb && a.Verb <= Folds }))
	}
	slices.SortStableFunc(ring, func(a, b int) int { return cmp.Compare(turnOf(a), turnOf(b)) })
	return ring
}

// findBlinds notes what each seat posted as a regular blind, and returns the first two seats that posted, or -1.
func (o *Outcome) findBlinds(blinds *[MaxSeats]Amount) (first, second int) {
	first, second = -1, -1
	for i := range o.Actions {
		a := &o.Actions[i]
		if a.Verb != Posts {
			continue
		}
		if blinds[a.Seat] += a.Amount; first < 0 {
			first = a.Seat
		} else if second < 0 && a.Seat != first {
			second = a.Seat
		}
	}
	return first, second
}

// withoutRefusals leaves out the players who follow the small blind, and gave up the deal in place of posting the big blind.
func (o *Outcome) withoutRefusals(ring []int, bigBlind int, blinds *[MaxSeats]Amount) []int {
	at := slices.Index(ring, bigBlind)
	played := func(seat int) bool { return o.Players[seat].Put != 0 }
	if at > 1 && blinds[ring[0]] < o.BigBlind() && !slices.ContainsFunc(ring[1:at], played) {
		return slices.Delete(ring, 1, at)
	}
	return ring
}

// isSmallBlind tells the small blind from a big blind that is posted first, because the small blind is dead. It also takes what the next player posted.
func (o *Outcome) isSmallBlind(first, next Amount) bool {
	if big := o.BigBlind(); big > 0 && first >= big {
		return o.Stakes[0] == o.Stakes[1] && next > 0
	}
	return next > 0 || first == o.Stakes[0] // The ante may have taken all chips of the big blind.
}

// nameTwo is for two players, of whom the button posts the small blind.
func (o *Outcome) nameTwo(of *[MaxSeats]string, ring []int, button int, blinds *[MaxSeats]Amount) {
	small := button
	switch big, first, second := o.BigBlind(), blinds[ring[0]], blinds[ring[1]]; {
	case min(first, second) == 0 && button >= 0:
	case first < second && (second == big || button < 0):
		small = 0
	case second < first && (first == big || button < 0):
		small = 1
	}
	if small >= 0 {
		of[ring[small]], of[ring[1-small]] = "SB", "BB"
	}
}

// nameAll takes a ring that begins with the first blind.
func nameAll(of *[MaxSeats]string, ring []int, hasSmallBlind, hasButton bool) {
	if hasSmallBlind {
		of[ring[0]], ring = "SB", ring[1:]
	}
	of[ring[0]] = "BB"
	nameLate(of, ring[1:], hasButton)
}

// nameLate takes the seats after the big blind.
func nameLate(of *[MaxSeats]string, seats []int, hasButton bool) {
	late := []string{"BTN", "CO", "HJ"}
	if !hasButton {
		late = late[1:]
	}
	for i, seat := range seats {
		if fromEnd := len(seats) - 1 - i; fromEnd < len(late) {
			of[seat] = late[fromEnd]
		} else {
			of[seat] = earlyPositions[i]
		}
	}
}

// rotate moves the seat at that index to the front, in place.
func rotate(ring []int, start int) []int {
	slices.Reverse(ring[:start])
	slices.Reverse(ring[start:])
	slices.Reverse(ring)
	return ring
}
