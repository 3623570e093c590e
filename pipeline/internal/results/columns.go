package results

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// columns are those that a user can name.
var columns = []*tableColumn{
	site,
	text("tournament", func(dst []byte, r *row) []byte { return append(dst, r.event.name...) }),
	typed("time", column.Times, func(r *row) (time.Time, bool) { return time.Unix(r.Start, 0).In(r.query.Clock.Zone), r.Start != 0 }),
	count("finish", func(r *row) int { return r.Finish }),
	name,
	count("entrants", func(r *row) int { return r.Entrants }),
	amount("buy_in", func(r *row) deal.Figure { return r.BuyIn }),
	amount("prize", func(r *row) deal.Figure { return r.Prize }),
	bounties, knockouts,
	text("currency", func(dst []byte, r *row) []byte { return append(dst, r.Currency...) }),
	count("entry", func(r *row) int { return r.Number }),
	truth("last_entry", func(r *row) bool { return r.IsLast }),
	truth("ticket", func(r *row) bool { return r.Ticket }),
	truth("hero", func(r *row) bool { return r.Hero }),
	profit, points,
}

var (
	site      = text("site", func(dst []byte, r *row) []byte { return append(dst, r.site...) })
	name      = text("name", func(dst []byte, r *row) []byte { return append(dst, r.name...) })
	bounties  = amount("bounties", func(r *row) deal.Figure { return r.Bounties })
	knockouts = amount("knockouts", func(r *row) deal.Figure { return r.Knockouts })
	profit    = amount("profit", func(r *row) deal.Figure { return r.Profit() })
	points    = scored(figures("points", cents, func(r *row) deal.Figure { return r.Points }))
)

// extras are further columns for the query: the order of the rows, and what an entry adds to its player's totals.
var extras = []*tableColumn{
	text("event_order", appendEventOrder),
	text("entry_order", func(dst []byte, r *row) []byte {
		return key.AppendBlock(append(append(dst, r.name...), 0), int64(r.Number))
	}),
	truth("has_unlisted", func(r *row) bool { return r.hasUnlisted }),
	truth("unplaced", func(r *row) bool { return r.Finish == 0 }),
	scored(truth("unscored", func(r *row) bool { return !r.Points.Stated })),

	site,
	text("nickname", func(dst []byte, _ *row) []byte { return dst }), // The names are settled already.
	text("id", func(dst []byte, _ *row) []byte { return dst }),
	text("tournament", func(dst []byte, r *row) []byte {
		return key.PackItem(key.PackItem(key.PackItem(dst, r.event.name), r.occasion), r.site)
	}),
	truth("entered", func(*row) bool { return true }),
	truth("title", func(r *row) bool { return r.Finish == 1 }),
	truth("title_known", func(r *row) bool { return r.Finish > 0 }),
	truth("cashed", func(r *row) bool { return r.Prize.Amount > 0 || r.Ticket }),
	truth("cashed_known", func(r *row) bool { return r.Won().Stated || r.Ticket }),
	points,
	scored(truth("points_known", func(r *row) bool { return r.Points.Stated })),
	scored(text("points_list", func(dst []byte, r *row) []byte {
		if r.Points.Stated {
			return total.AppendListed(dst, r.Points.Amount)
		}
		return dst
	})),
	amount("prize", func(r *row) deal.Figure { return r.Won() }),
	truth("prize_known", func(r *row) bool { return r.Won().Stated }),
	bounties, truth("bounties_known", func(r *row) bool { return r.Bounties.Stated }),
	knockouts, truth("knockouts_known", func(r *row) bool { return r.Knockouts.Stated }),
	profit, truth("profit_known", func(r *row) bool { return r.Profit().Stated }),
	amount("invested", func(r *row) deal.Figure {
		if r.Profit().Stated {
			return r.BuyIn
		}
		return deal.Figure{}
	}),
	text("currency", func(dst []byte, r *row) []byte {
		if r.Prize.Amount+r.Bounties.Amount > 0 || r.Profit().Amount != 0 {
			return append(dst, cmp.Or(r.Currency, "a currency that is not named")...)
		}
		return dst
	}),
}

// Shapes returns the type of each column.
func Shapes() map[string]value.Shape {
	shapes := make(map[string]value.Shape)
	for _, c := range columns {
		shapes[c.name] = c.shape
	}
	return shapes
}

// allColumns adds the columns that the facts carry.
func allColumns(others []string) []*tableColumn {
	all := slices.Clone(columns)
	for i, name := range others {
		all = append(all, text(name, func(dst []byte, r *row) []byte { return append(dst, r.others[i]...) }))
	}
	return all
}

var number = regexp.MustCompile(`\d+`)

// appendEventOrder orders tournaments by time, and then by name, with Week 2 before Week 10.
func appendEventOrder(dst []byte, r *row) []byte {
	if r.order == nil {
		name := number.ReplaceAllFunc(r.event.name, func(digits []byte) []byte {
			return append([]byte{'0', 'A' + byte(min(len(digits), 'z'-'A'))}, digits...)
		})
		order := strconv.AppendInt(nil, cmp.Or(r.Start, math.MaxInt64/16)+math.MaxInt64/4, 16) // These all have the same length.
		r.order = key.PackItem(key.PackItem(key.PackItem(order, r.site), name), r.occasion)
	}
	return append(dst, r.order...)
}

// A tableColumn is filled only if the query asks for it.
type tableColumn struct {
	name        string
	shape       value.Shape
	newFiller   func() filler
	needsPoints bool
}

// A filler is a column of a batch, and the function that adds the values of some rows to it.
type filler struct {
	column.Column
	add func(rows []row)
}

// named returns nil for an extra column that only other tables have.
func named(all []*tableColumn, name string) *tableColumn {
	if at := slices.IndexFunc(all, func(c *tableColumn) bool { return c.name == name }); at >= 0 {
		return all[at]
	}
	return nil
}

func scored(c *tableColumn) *tableColumn {
	c.needsPoints = true
	return c
}

func text(name string, appendCell func(dst []byte, r *row) []byte) *tableColumn {
	return &tableColumn{name: name, shape: value.Shape{Type: value.Text}, newFiller: func() filler {
		cells := new(column.Text)
		return filler{cells, func(rows []row) { column.AppendSpelled(cells, appendCell, rows) }}
	}}
}

func typed[T any](name string, kind column.Kind[T], of func(*row) (_ T, known bool)) *tableColumn {
	return &tableColumn{name: name, shape: value.Shape{Type: kind.Type}, newFiller: func() filler {
		vector := &column.Vector[T]{Kind: kind}
		return filler{vector, func(rows []row) {
			for i := range rows {
				vector.Append(of(&rows[i]))
			}
		}}
	}}
}

func truth(name string, of func(*row) bool) *tableColumn {
	return typed(name, column.Bools, func(r *row) (bool, bool) { return of(r), true })
}

// count is empty for 0.
func count(name string, of func(*row) int) *tableColumn {
	return typed(name, column.Integers, func(r *row) (int64, bool) { return int64(of(r)), of(r) > 0 })
}

var (
	amounts = column.Kind[deal.Amount]{Type: value.Number, Spell: func(dst []byte, a deal.Amount) []byte { return a.Append(dst) }}
	cents   = column.Kind[deal.Amount]{Type: value.Number, Spell: func(dst []byte, a deal.Amount) []byte { return deal.Sum{Low: a}.AppendCents(dst) }}
)

func amount(name string, of func(*row) deal.Figure) *tableColumn { return figures(name, amounts, of) }

func figures(name string, kind column.Kind[deal.Amount], of func(*row) deal.Figure) *tableColumn {
	c := typed(name, kind, func(r *row) (deal.Amount, bool) {
		figure := of(r)
		return figure.Amount, figure.Stated
	})
	c.shape = value.Shape{Type: value.Number, Whole: 14, Scale: 4}
	return c
}
