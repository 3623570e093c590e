package history

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
)

// players has a row for each player who was dealt in, in the order of their seats.
var players = newTable(table{
	fields:  []*tableColumn{playerName},
	columns: playersColumns, own: ownPlayersColumns,
	extras:  []*tableColumn{sequence, holeCards},
	addRows: (*Recorder).addPlayers,
})

var (
	playersColumns = slices.Concat(
		dealColumns, []*tableColumn{won, cashOut, prizeCurrency, dealBoard, verdict, playerName, playerBeaten}, playerColumns, moreDealColumns,
	)
	ownPlayersColumns = len(dealColumns) + 3
)

// The columns of a row that is a player's.
var (
	playerName = text("name", appendName)
	holeCards  = text("hand", func(dst []byte, r *row) []byte {
		if cards, known := r.hand.Hand(); known {
			return cards.Append(dst)
		}
		return dst
	})
	seatNumber = typed("seat", column.Integers, func(r *row) (int64, bool) { return int64(r.hand.Number), r.hand.Number != deal.NoNumber })
	position   = text("position", appendPosition)
	hero       = typed("hero", column.Bools, func(r *row) (bool, bool) {
		return r.hand.Hero, r.outcome.HasHero()
	})
	won           = amount("won", func(r *row) (deal.Amount, bool) { return r.hand.Won, !r.outcome.Unsettled })
	net           = amount("net", func(r *row) (deal.Amount, bool) { return r.hand.Net(), !r.outcome.Unsettled })
	cashOut       = amount("cash_out", func(r *row) (deal.Amount, bool) { return r.hand.CashOut, true })
	atShowdown    = truth("showdown", func(r *row) bool { return r.outcome.AtShowdown(r.hand.Player) })
	playerBeaten  = typed("beaten", column.Bools, func(r *row) (bool, bool) { return r.outcome.PlayerBeaten(r.hand.Player) })
	prizeCurrency = dealText("prize_currency", func(dst []byte, r *row) []byte { return append(dst, r.outcome.PrizeCurrency...) })

	playerColumns = slices.Concat([]*tableColumn{
		seatNumber, position, hero,
		amount("stack", func(r *row) (deal.Amount, bool) { return r.hand.Stack, r.hand.Stack > 0 }),
		amount("put_in", func(r *row) (deal.Amount, bool) { return r.hand.Put, true }),
		net,
		amount("rake", rakeOf),
		atShowdown,
		// A player who had no such choice has no value, so that the mean of each is the usual figure.
		typed("vpip", column.Bools, func(r *row) (bool, bool) { return r.hand.Opening.Entered, r.hand.Opening.Decided }),
		typed("pfr", column.Bools, func(r *row) (bool, bool) { return r.hand.Opening.Raised, r.hand.Opening.Decided }),
		typed("three_bet", column.Bools, func(r *row) (bool, bool) { return r.hand.Opening.Reraised, r.hand.Opening.CouldReraise }),
		typed("saw_flop", column.Bools, func(r *row) (bool, bool) { return r.outcome.SawFlop(r.hand.Player), r.outcome.Game.Board > 0 }),
	}, luckColumns)
)

func appendName(dst []byte, r *row) []byte { return append(dst, nameOf(r.hand.Player)...) }

// heroName is for the player who saved a history in which no seat has a name.
var heroName = []byte("Hero")

func nameOf(p *deal.Player) []byte {
	if p.Anonymous && p.Hero {
		return heroName
	}
	return p.Name
}

func appendPosition(dst []byte, r *row) []byte {
	if !r.hasPositions {
		r.outcome.Positions(&r.positions)
		r.hasPositions = true
	}
	return append(dst, r.positions[r.hand.Index]...)
}

func rakeOf(r *row) (_ deal.Amount, known bool) {
	if !r.hasRakes {
		var rake deal.Amount
		rake, r.rakeIsKnown = r.outcome.Raked()
		r.outcome.ShareRake(rake, &r.rakes)
		r.hasRakes = true
	}
	return r.rakes[r.hand.Index], r.rakeIsKnown
}

// isSettled notes a deal whose history does not tell who won how much. It gives no players and no actions.
func (r *Recorder) isSettled() bool {
	if !r.outcome.IsSettled() {
		r.note(record.Undecided, "")
		return false
	}
	return true
}

func (r *Recorder) addPlayers() {
	if !r.isSettled() {
		return
	}
	for i := range r.outcome.Players {
		if p := &r.outcome.Players[i]; p.DealtIn {
			r.addRow(deal.Hand{Player: p}, nil)
		}
	}
	slices.SortStableFunc(r.rows, func(a, b row) int { return a.hand.Number - b.hand.Number })
	for i := range r.rows {
		r.rows[i].index = i
	}
	r.addCopy(usualPrecedence)
}
