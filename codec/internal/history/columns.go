package history

import (
	"strconv"
	"time"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// A replayed deal is what all of its rows share.
type replayed struct {
	request  *record.Request
	outcome  deal.Outcome
	identity []byte
	verdict  deal.Verdict
	detail   string
	allIn    allIn
}

// A row is what the columns of a table are computed from.
type row struct {
	*replayed
	// hand has only its player in the table of players, and nothing in the table of deals.
	hand  deal.Hand
	rules *engine.Rules // that judge the hand
}

// A tableColumn is computed only if a request asks for it.
type tableColumn struct {
	name      string
	newFiller func() filler
}

// A filler is a column of the batch, and the function that adds the values of one deal's rows to it.
type filler struct {
	column.Column
	add func(rows []row) (size int)
}

// text defines a column whose cells a function appends.
func text(name string, appendCell func(dst []byte, r *row) []byte) *tableColumn {
	return &tableColumn{name, func() filler {
		cells := new(column.Text)
		return filler{cells, func(rows []row) int { return column.AppendSpelled(cells, appendCell, rows) }}
	}}
}

// dealText is text for a cell that all rows of a deal share.
func dealText(name string, appendCell func(dst []byte, r *row) []byte) *tableColumn {
	return &tableColumn{name, func() filler {
		cells := new(column.Text)
		return filler{cells, func(rows []row) int {
			size := column.AppendSpelled(cells, appendCell, rows[:1])
			cells.Repeat(cells.Len() - 1 + len(rows))
			return size * len(rows)
		}}
	}}
}

// typed defines a column of Go values, which may not be known.
func typed[T any](name string, kind column.Kind[T], of func(*row) (_ T, known bool)) *tableColumn {
	const size = 16
	return &tableColumn{name, func() filler {
		vector := &column.Vector[T]{Kind: kind}
		return filler{vector, func(rows []row) int {
			values, known := vector.Grow(len(rows))
			for i := range rows {
				values[i], known[i] = of(&rows[i])
			}
			return size * len(rows)
		}}
	}}
}

func truth(name string, of func(*row) bool) *tableColumn {
	return typed(name, column.Bools, func(r *row) (bool, bool) { return of(r), true })
}

var amounts = column.Kind[deal.Amount]{Type: value.Number, Spell: func(dst []byte, a deal.Amount) []byte { return a.Append(dst) }}

// dealColumns begin every table.
var dealColumns = []*tableColumn{
	text("deal", appendID),
	dealText("game", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Game.Name...) }),
	dealText("table", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Table...) }),
	dealText("tournament", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Tournament...) }),
	dealText("site", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Site...) }),
	dealText("stakes", appendStakes),
	dealText("currency", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Currency...) }),
	typed("time", column.Times, startOf),
	typed("players", column.Integers, func(r *row) (int64, bool) { return int64(r.outcome.DealtIn()), true }),
	typed("pot", amounts, func(r *row) (deal.Amount, bool) { return r.outcome.Total, !r.outcome.Partial && !r.outcome.Cancelled }),
	dealText("hand", appendNumber),
}

// The columns of a row that is a player's.
var (
	won     = typed("won", amounts, func(r *row) (deal.Amount, bool) { return r.hand.Won, !r.outcome.Unsettled })
	net     = typed("net", amounts, func(r *row) (deal.Amount, bool) { return r.hand.Net(), !r.outcome.Unsettled })
	cashOut = typed("cash_out", amounts, func(r *row) (deal.Amount, bool) { return r.hand.CashOut, true })
)

func appendID(dst []byte, r *row) []byte {
	if dst = append(dst, r.outcome.ID...); r.hand.Run > 1 {
		dst = strconv.AppendInt(append(dst, '/'), int64(r.hand.Run), 10)
	}
	return dst
}

func appendNumber(dst []byte, r *row) []byte {
	if r.outcome.Number == nil && !r.outcome.Unnumbered {
		return append(dst, r.outcome.ID...)
	}
	return append(dst, r.outcome.Number...)
}

func appendStakes(dst []byte, r *row) []byte {
	small, big := r.outcome.Stakes[0], r.outcome.Stakes[1]
	if small > 0 {
		dst = append(small.Append(dst), '/')
	}
	if big > 0 {
		dst = big.Append(dst)
	}
	return dst
}

func startOf(r *row) (_ time.Time, known bool) {
	start := r.outcome.Start
	if start.Zone == nil {
		start.Zone = r.request.Zone
	}
	return value.FromWall(start.Wall, start.Zone).In(r.request.Zone), !start.Wall.IsZero()
}
