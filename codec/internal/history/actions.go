package history

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine/deal"
)

// actions has a row for each move of a deal, in order.
var actions = newTable(table{
	fields: []*tableColumn{playerName},
	columns: slices.Concat(dealColumns, []*tableColumn{
		typed("step", column.Integers, func(r *row) (int64, bool) { return int64(r.index) + 1, true }),
		text("street", func(dst []byte, r *row) []byte { return append(dst, r.move.Street.String()...) }),
		playerName,
		text("action", func(dst []byte, r *row) []byte { return append(dst, r.move.Kind.String()...) }),
		amount("amount", func(r *row) (deal.Amount, bool) { return r.move.Amount, true }),
		amount("to", func(r *row) (deal.Amount, bool) { return r.move.To, r.move.To > 0 }),
		truth("is_all_in", func(r *row) bool { return r.move.AllIn }),
		amount("pot_after", func(r *row) (deal.Amount, bool) { return r.potAfter, true }),
		text("cards", func(dst []byte, r *row) []byte { return r.move.Cards.Append(dst) }),
		seatNumber, position, hero, dealBoard, dealRake, verdict,
	}, moreDealColumns),
	own:     len(dealColumns),
	extras:  []*tableColumn{sequence, holeCards},
	addRows: (*Recorder).addActions,
})

func (r *Recorder) addActions() {
	if !r.isSettled() {
		return
	}
	r.moves = r.outcome.AppendMoves(r.moves[:0])
	pot := r.outcome.Added
	for i := range r.moves {
		move := &r.moves[i]
		if move.Kind == deal.Return || move.Kind == deal.Collect {
			pot -= move.Amount
		} else {
			pot += move.Amount
		}
		added := r.addRow(deal.Hand{Player: move.Player}, nil)
		added.move, added.potAfter = move, pot
	}
	r.addCopy(usualPrecedence)
}
