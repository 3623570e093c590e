// Package total adds up each player's rows.
//
// A [Total] is a column of the result, which is worked out from some measures. A [Measure] folds one
// column of the player's rows into a [Value]. Folding is the same for a row and for a part of the sum, so the
// work can be divided in any way:
//
//	row ─▶ entry ─▶ one copy of each deal ─▶ N × Adder ─▶ sort by player ─▶ N × Merger ─▶ row of the result
//
// Checkpoints store the entries. Read total.go, then the lists in standings.go, figures.go and league.go, and then plan.go, entry.go, packer.go, adder.go and merger.go.
package total

import (
	"bytes"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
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
	// OfRow means that a row has a column of this name, which --where and --group-by mean.
	OfRow bool
	// Beside, if not "", names a total that the default columns show behind this one.
	Beside string
	// IfSeveral means that the default columns have the total only if it has several values.
	IfSeveral bool
	// Check, if not nil, may refuse the whole result. It takes the values of the set measures, and the labels of the groups.
	Check func(seen Seen, groups []string) error
}

// A List is the totals that a report can show.
type List struct {
	// Totals are in the order in which messages name them.
	Totals []*Total
	// lead is the sum whose total gives the default order.
	lead *Measure
}

// Named returns nil unless the list has a total of that name.
func (l *List) Named(name string) *Total {
	if at := slices.IndexFunc(l.Totals, func(t *Total) bool { return t.Name == name }); at >= 0 {
		return l.Totals[at]
	}
	return nil
}

// String lists the names, for a message.
func (l *List) String() string {
	var names []string
	for _, t := range l.Totals {
		names = append(names, t.Name)
	}
	return strings.Join(names, ", ")
}

func (l *List) withName() *List { return &List{Totals: append([]*Total{byName}, l.Totals...)} }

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

// A Measure folds one of the extra columns of a report's table.
type Measure struct {
	Column string
	// Fold adds the next value to the sum, which starts as the zero value. The order of the values
	// must not matter, and a zero value must change nothing.
	Fold func(sum, next *Value)
	// OncePerDeal leaves out the second seat of a player who has two in one deal, by an alias.
	OncePerDeal bool

	inOrder bool // Fold needs equal values to come together
	isSet   bool
	isSum   bool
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
	return &Measure{Column: column, isSum: true, Fold: func(sum, next *Value) { sum.Number.Add(next.Number) }}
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
		if len(set.Text) == 0 {
			set.Text = append(set.Text, next.Text...)
		} else if len(next.Text) > 0 && !bytes.Equal(next.Text, set.Text) {
			union := slices.Sorted(slices.Values(append(set.Items(), next.Items()...)))
			set.Text = []byte(strings.Join(slices.Compact(union), "\x00"))
		}
	}}
}

// Items returns the texts of a [Set].
func (v *Value) Items() []string {
	return strings.FieldsFunc(string(v.Text), func(char rune) bool { return char == 0 })
}

// Truth returns 1 for true.
func Truth(holds bool) (v Value) {
	if holds {
		v.Number.Low = 1
	}
	return v
}
