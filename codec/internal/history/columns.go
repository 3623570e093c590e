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

// A row is what the columns of a table are computed from.
type row struct {
	request  *record.Request
	outcome  deal.Outcome
	identity []byte
	// hand has only its player in the table of players, and nothing in the table of deals.
	hand    deal.Hand
	rules   *engine.Rules // that judge the hand
	verdict deal.Verdict
	detail  string
}

// A tableColumn is computed only if a request asks for it.
type tableColumn struct {
	name      string
	newFiller func(*row) filler
}

// text defines a column whose cells a function appends.
func text(name string, appendCell func(dst []byte, r *row) []byte) *tableColumn {
	return &tableColumn{name, func(r *row) filler {
		cells := new(column.Text)
		return filler{cells, func() int { return column.AppendSpelled(cells, appendCell, r) }}
	}}
}

// typed defines a column of Go values, which may not be known.
func typed[T any](name string, kind column.Kind[T], of func(*row) (_ T, known bool)) *tableColumn {
	const size = 16
	return &tableColumn{name, func(r *row) filler {
		values := &column.Vector[T]{Kind: kind}
		return filler{values, func() int {
			values.Append(of(r))
			return size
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
	text("game", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Game.Name...) }),
	text("table", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Table...) }),
	text("tournament", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Tournament...) }),
	text("site", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Site...) }),
	text("stakes", appendStakes),
	text("currency", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Currency...) }),
	typed("time", column.Times, startOf),
	typed("players", column.Integers, func(r *row) (int64, bool) { return int64(r.outcome.DealtIn()), true }),
	typed("pot", amounts, func(r *row) (deal.Amount, bool) { return r.outcome.Total, !r.outcome.Partial && !r.outcome.Cancelled }),
	text("hand", appendNumber),
}

// The columns of a row that is a player's.
var (
	won     = typed("won", amounts, func(r *row) (deal.Amount, bool) { return r.hand.Won, !r.outcome.Unsettled })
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
