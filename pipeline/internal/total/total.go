// Package total adds up each player's rows.
//
// A [Total] is a column of the result, which is worked out from some measures. A [Measure] folds one
// column of the player's rows into a [Value]. Folding is the same for a row and for a part of the sum, so the
// work can be divided in any way:
//
//	row ─▶ entry ─▶ one copy of each deal ─▶ N × Adder ─▶ sort by player ─▶ N × Merger ─▶ row of the result
//
// Checkpoints store the entries. Read total.go and standings.go, and then plan.go, adder.go and merger.go.
package total

import (
	"bytes"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A Total is one column of the result.
type Total struct {
	Name string
	Type value.Type
	// Measures are all that Append looks at.
	Measures []*Measure
	Append   func(dst []byte, p *Player) []byte

	// MayBeUnknown means that a number may be empty.
	MayBeUnknown bool
	// OrderBy, if not nil, returns the text that orders players in place of the cell.
	OrderBy func(p *Player) []byte
	// Ascending means that the least comes first, unless the user says otherwise. For
	// a Reversed total, the least counts as the greatest.
	Ascending, Reversed bool
	// OfDeal means that a deal has a column of this name, which --where and --group-by mean. By
	// default, the total is shown only if it has several values.
	OfDeal bool
	// Check, if not nil, may refuse the whole result. It takes the values of the set measures, and the labels of the groups.
	Check func(seen Seen, groups []string) error
}

// A Player is one row of the result, before it is spelled.
type Player struct {
	Name []byte
	// Seen is what the reading has noted of all deals.
	Seen Seen

	measures []*Measure
	values   []Value
}

// Seen has the values of some columns that have few, each in order.
type Seen map[string][]string

// Of returns the value of one of the measures that a total lists.
func (p *Player) Of(m *Measure) *Value { return &p.values[slices.Index(p.measures, m)] }

// A Measure folds one of the extra columns of a history's players.
type Measure struct {
	Column string
	// Fold adds the next value to the sum, which starts as the zero value. The order of the values must not matter.
	Fold func(sum, next *Value)
	// OncePerDeal leaves out the second seat of a player who has two in one deal, by an alias.
	OncePerDeal bool

	inOrder bool // Fold needs equal values to come together
	isSet   bool
}

// A Value is a number or a text. A truth value is the number 0 or 1.
type Value struct {
	Number deal.Sum
	Text   []byte
}

// Count returns the number, if it counts rows.
func (v *Value) Count() int64 { return int64(v.Number.Low) }

// Sum measures the sum of a column.
func Sum(column string) *Measure {
	return &Measure{Column: column, Fold: func(sum, next *Value) { sum.Number.Add(next.Number) }}
}

// Least measures the least text that is not empty.
func Least(column string) *Measure {
	return &Measure{Column: column, Fold: func(least, next *Value) {
		if len(next.Text) > 0 && (len(least.Text) == 0 || bytes.Compare(next.Text, least.Text) < 0) {
			least.Text = append(least.Text[:0], next.Text...)
		}
	}}
}

// Distinct counts the different texts that are not empty. It takes no memory for them, since they
// become a part of the key by which players are sorted. So only one such measure can be in use.
func Distinct(column string) *Measure {
	return &Measure{Column: column, inOrder: true, Fold: func(count, next *Value) {
		if len(next.Text) > 0 && !bytes.Equal(next.Text, count.Text) {
			count.Number.Low, count.Text = count.Number.Low+1, append(count.Text[:0], next.Text...)
		}
	}}
}

// Set measures the different texts of a column that has few. Those of all players are noted too.
func Set(column string) *Measure {
	return &Measure{Column: column, isSet: true, Fold: func(set, next *Value) {
		if len(next.Text) > 0 && !bytes.Equal(next.Text, set.Text) {
			union := slices.Sorted(slices.Values(append(set.Items(), next.Items()...)))
			set.Text = []byte(strings.Join(slices.Compact(union), "\x00"))
		}
	}}
}

// Items returns the texts of a [Set].
func (v *Value) Items() []string {
	return strings.FieldsFunc(string(v.Text), func(char rune) bool { return char == 0 })
}

// A Column is a column of players, in whichever form it has.
type Column struct {
	amounts  []deal.Amount
	integers []int64
	truths   []bool
	texts    column.Cells
}

// ColumnOf takes a column that has a value for each of the rows.
func ColumnOf(values column.Column, rows column.Selection) (c Column) {
	switch values := values.(type) {
	case *column.Vector[deal.Amount]:
		c.amounts = values.Values
	case *column.Vector[int64]:
		c.integers = values.Values
	case *column.Vector[bool]:
		c.truths = values.Values
	default:
		c.texts = values.Text(rows).Cells(rows)
	}
	return c
}

// Load sets a value to one row's.
func (c *Column) Load(v *Value, row int) {
	switch v.Number, v.Text = (deal.Sum{}), nil; {
	case c.truths != nil:
		if c.truths[row] {
			v.Number.Low = 1
		}
	case c.amounts != nil:
		v.Number.Low = c.amounts[row]
	case c.integers != nil:
		v.Number.Low = deal.Amount(c.integers[row])
	default:
		v.Text = c.texts.At(row)
	}
}

// Truth returns 1 for true.
func Truth(holds bool) (v Value) {
	if holds {
		v.Number.Low = 1
	}
	return v
}

// The first byte of a stored value. The zero value is stored as nothing.
const numberTag, textTag = '#', '"'

// appendField appends the value as one packed field.
func (v *Value) appendField(dst []byte) []byte {
	switch {
	case len(v.Text) > 0:
		return key.Pack(append(dst, textTag), v.Text)
	case v.Number.Wraps != 0:
		return key.PackVarint(key.PackVarint(append(dst, numberTag), int64(v.Number.Low)), v.Number.Wraps)
	case v.Number.Low != 0:
		return key.PackVarint(append(dst, numberTag), int64(v.Number.Low))
	}
	return dst
}

// cutField is the inverse of appendField. It returns the fields that follow.
func (v *Value) cutField(fields []byte) []byte {
	switch v.Number, v.Text = (deal.Sum{}), nil; {
	case len(fields) == 0 || fields[0] == key.Separator:
	case fields[0] == textTag:
		v.Text, fields = key.CutValue(fields[1:])
		return fields
	default:
		var low int64
		if low, fields = key.CutVarint(fields[1:]); len(fields) > 0 && fields[0] != key.Separator {
			v.Number.Wraps, fields = key.CutVarint(fields)
		}
		v.Number.Low = deal.Amount(low)
	}
	return fields[min(1, len(fields)):]
}
