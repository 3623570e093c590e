package history

import (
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
	allIn    allIn

	// Each of these is worked out when a column first needs it.
	verdict                          deal.Verdict // 0 until then
	detail                           string
	hasPositions, hasRakes, hasBlind bool
	blind                            deal.Amount
	positions                        [deal.MaxSeats]string
	rakes                            [deal.MaxSeats]deal.Amount
	rakeIsKnown                      bool
}

// forget is for the next deal.
func (r *replayed) forget() {
	r.verdict, r.hasPositions, r.hasRakes, r.hasBlind = 0, false, false, false
	r.allIn.forget()
}

// A row is what the columns of a table are computed from.
type row struct {
	*replayed
	// hand has only its player in the tables of players and of actions, and nothing in the table of deals.
	hand  deal.Hand
	rules *engine.Rules // that judge the hand
	// index counts the rows of a deal from 0.
	index int
	// move and potAfter are set in the table of actions.
	move     *deal.Move
	potAfter deal.Amount
	// fact is set in the table of facts. The row of a summary has nothing else.
	fact *Fact
}

// A tableColumn is computed only if a request asks for it.
type tableColumn struct {
	name string
	// shape holds every value that the column can have.
	shape     value.Shape
	newFiller func() filler
}

// A filler is a column of the batch, and the function that adds the values of one deal's rows to it.
type filler struct {
	column.Column
	add func(rows []row) (size int)
}

// text defines a column whose cells a function appends.
func text(name string, appendCell func(dst []byte, r *row) []byte) *tableColumn {
	return &tableColumn{name, value.Shape{Type: value.Text}, func() filler {
		cells := new(column.Text)
		return filler{cells, func(rows []row) int { return column.AppendSpelled(cells, appendCell, rows) }}
	}}
}

// dealText is text for a cell that all rows of a deal share.
func dealText(name string, appendCell func(dst []byte, r *row) []byte) *tableColumn {
	return &tableColumn{name, value.Shape{Type: value.Text}, func() filler {
		cells := new(column.Text)
		return filler{cells, func(rows []row) int {
			size := column.AppendSpelled(cells, appendCell, rows[:1])
			cells.Repeat(cells.Len() - 1 + len(rows))
			return size * len(rows)
		}}
	}}
}

// valueSize is about how long a spelled value is.
const valueSize = 16

// typed defines a column of Go values, which may not be known.
func typed[T any](name string, kind column.Kind[T], of func(*row) (_ T, known bool)) *tableColumn {
	return &tableColumn{name, value.Shape{Type: kind.Type}, func() filler {
		vector := &column.Vector[T]{Kind: kind}
		return filler{vector, func(rows []row) int {
			values, known := vector.Grow(len(rows))
			for i := range rows {
				values[i], known[i] = of(&rows[i])
			}
			return valueSize * len(rows)
		}}
	}}
}

// dealTyped is typed for a value that all rows of a deal share.
func dealTyped[T any](name string, kind column.Kind[T], of func(*row) (_ T, known bool)) *tableColumn {
	return &tableColumn{name, value.Shape{Type: kind.Type}, func() filler {
		vector := &column.Vector[T]{Kind: kind}
		return filler{vector, func(rows []row) int {
			shared, known := of(&rows[0])
			vector.AppendRun(shared, known, len(rows))
			return valueSize * len(rows)
		}}
	}}
}

func truth(name string, of func(*row) bool) *tableColumn {
	return typed(name, column.Bools, func(r *row) (bool, bool) { return of(r), true })
}

var amounts = column.Kind[deal.Amount]{Type: value.Number, Spell: func(dst []byte, a deal.Amount) []byte { return a.Append(dst) }}

// amountShape is the same for all input, so that the files of different days have one schema.
var amountShape = value.Shape{Type: value.Number, Whole: 14, Scale: 4}

func amount(name string, of func(*row) (_ deal.Amount, known bool)) *tableColumn {
	c := typed(name, amounts, of)
	c.shape = amountShape
	return c
}

func dealAmount(name string, of func(*row) (_ deal.Amount, known bool)) *tableColumn {
	c := dealTyped(name, amounts, of)
	c.shape = amountShape
	return c
}
