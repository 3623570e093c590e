package ranking

import (
	"bytes"
	"iter"
	"sort"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// The ways to number tied places.
const (
	Competition = "competition" // 1 2 2 4
	Dense       = "dense"       // 1 2 2 3
	Ordinal     = "ordinal"     // 1 2 3 4
)

// Above is all that the place of a row depends on among the rows above it. The
// zero value is the top of a ranking.
type Above struct {
	Group  []byte
	Class  engine.Class // of the last row, or 0
	Tie    []byte       // of the last row
	Rows   int64        // of the group so far
	Better int64        // of those, the ones that are not tied with the last
	Levels int64        // the sets of tied rows of the group so far
}

// Add moves over so many tied rows.
func (a *Above) Add(group []byte, class engine.Class, tie []byte, rows int64) {
	if len(group)+len(a.Group) > 0 && !bytes.Equal(group, a.Group) {
		*a = Above{Group: append(a.Group[:0], group...), Tie: a.Tie}
	}
	if class != a.Class || !bytes.Equal(tie, a.Tie) {
		a.Class, a.Tie, a.Better = class, append(a.Tie[:0], tie...), a.Rows
		a.Levels++
	}
	a.Rows += rows
}

func (a *Above) set(other *Above) {
	group, tie := append(a.Group[:0], other.Group...), append(a.Tie[:0], other.Tie...)
	*a = *other
	a.Group, a.Tie = group, tie
}

// Placing is the rule for numbering rows and cutting the ranking off.
type Placing struct {
	Ties     string
	Top      int64 // 0 for all rows
	WithTies bool
	// BreaksTies means that records of one class are tied only if their tie keys are equal.
	BreaksTies bool
	// Hidden means that the output shows no places.
	Hidden bool
}

// Matters reports whether a row depends on those above it.
func (p Placing) Matters() bool { return !p.Hidden || p.Top > 0 }

func (p Placing) tie(r *key.Record) []byte {
	if p.BreaksTies {
		return key.Tie(r)
	}
	return nil
}

// Tied reports whether two records of one group are.
func (p Placing) Tied(a, b *key.Record) bool {
	return a.Class == b.Class && bytes.Equal(p.tie(a), p.tie(b))
}

// pass moves over sorted rows without looking at each: only the last group matters,
// and in it only where a tie ends. That keeps this step, which cannot run in parallel, short.
func (p Placing) pass(above *Above, count int, row func(i int) key.Record) {
	group := row(count - 1).Group
	start := sort.Search(count, func(i int) bool { return bytes.Equal(row(i).Group, group) })
	for start < count {
		first := row(start)
		tied := gallop(count-start, func(i int) bool {
			r := row(start + i)
			return !p.Tied(&r, &first)
		})
		above.Add(group, first.Class, p.tie(&first), int64(tied))
		start += tied
	}
}

// gallop is sort.Search for an answer that is at least 1, and often small.
func gallop(count int, found func(int) bool) int {
	low, high := 1, 1
	for high < count && !found(high) {
		low, high = high+1, 2*high
	}
	return low + sort.Search(min(high, count)-low, func(i int) bool { return found(low + i) })
}

// Apply numbers sorted records that follow those above, and returns the ones to
// be shown.
func (p Placing) Apply(above *Above, records []key.Record) []key.Record {
	if !p.Matters() {
		return records
	}
	isDense, isOrdinal := p.Ties == Dense, p.Ties == Ordinal
	kept := 0
	for i := range records {
		r := &records[i]
		if r.Class == above.Class && r.Group == nil && !p.BreaksTies {
			above.Rows++
		} else {
			above.Add(r.Group, r.Class, p.tie(r), 1)
		}
		switch {
		case p.Top > 0 && above.Rows > p.Top && (!p.WithTies || above.Better >= p.Top):
			continue
		case isDense:
			r.Place = above.Levels
		case isOrdinal:
			r.Place = above.Rows
		default:
			r.Place = above.Better + 1
		}
		if kept != i {
			records[kept] = *r
		}
		kept++
	}
	return records[:kept]
}

// Take is Apply for the records of one group. It asks for none beyond the cut.
func (p Placing) Take(records iter.Seq[key.Record]) (rows []key.Record) {
	var above Above
	for r := range records {
		shown := p.Apply(&above, []key.Record{r})
		if len(shown) == 0 {
			break
		}
		rows = append(rows, shown...)
	}
	return rows
}
