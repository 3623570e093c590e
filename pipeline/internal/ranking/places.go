package ranking

import (
	"bytes"
	"iter"
	"sort"

	"github.com/showdown/showdown/codec/column"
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

// Add moves over some tied rows.
func (a *Above) Add(group []byte, class engine.Class, tie []byte, rows int64) {
	borrowing := *a
	borrowing.addBorrowed(group, class, tie, rows)
	a.set(&borrowing)
}

// addBorrowed is Add with no copy of the group or the tie. Never call set on a value that has borrowed, since set would write to their memory.
func (a *Above) addBorrowed(group []byte, class engine.Class, tie []byte, rows int64) {
	if len(group)+len(a.Group) > 0 && string(group) != string(a.Group) {
		a.Group, a.Class, a.Rows, a.Levels = group, 0, 0, 0
	}
	if class != a.Class || len(tie)+len(a.Tie) > 0 && string(tie) != string(a.Tie) {
		a.Class, a.Tie, a.Better = class, tie, a.Rows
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

// placeOf returns the place of the last row, or 0 if it is beyond the cut.
func (p *Placing) placeOf(last *Above) int64 {
	switch {
	case p.Top > 0 && last.Rows > p.Top && (!p.WithTies || last.Better >= p.Top):
		return 0
	case p.Ties == Dense:
		return last.Levels
	case p.Ties == Ordinal:
		return last.Rows
	}
	return last.Better + 1
}

// next moves over one record, and returns its place, or 0 if it is beyond the cut.
func (p Placing) next(above *Above, r *key.Record) int64 {
	above.Add(r.Group, r.Class, p.tie(r), 1)
	return p.placeOf(above)
}

// apply numbers sorted records that follow those above, and leaves the ones to be shown. It uses the memory of shown, and returns it.
func (p Placing) apply(above *Above, records *key.Ranked, shown column.Selection) column.Selection {
	if !p.Matters() {
		return shown
	}
	last, classes, places := *above, records.Classes, records.Places
	onlyClassCounts := len(records.Groups.Spans) == 0 && !p.BreaksTies && p.Top == 0 && p.Ties != Ordinal
	for row, class := range classes {
		if onlyClassCounts && row > 0 && class == classes[row-1] {
			places[row] = places[row-1]
			last.Rows++
			continue
		}
		var tie []byte
		if p.BreaksTies {
			tie = key.Tie(&key.Record{Fields: records.Fields.At(row)})
		}
		last.addBorrowed(records.Group(row), class, tie, 1)
		places[row] = p.placeOf(&last)
	}
	if above.set(&last); p.Top > 0 {
		shown = shown.All(len(places)).Keep(func(row int) bool { return places[row] > 0 })
		records.Keep(shown)
	}
	return shown
}

// Take numbers the records of one group, and returns the ones to be shown. It asks for none beyond the cut.
func (p Placing) Take(records iter.Seq[key.Record]) (rows []key.Record) {
	var above Above
	for r := range records {
		if r.Place = p.next(&above, &r); r.Place == 0 {
			break
		}
		rows = append(rows, r)
	}
	return rows
}
