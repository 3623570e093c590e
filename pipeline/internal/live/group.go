package live

import (
	"math"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/page"
	"github.com/showdown/showdown/pipeline/internal/ranking"
)

// An entry is a record that may be shown, now or once better ones have expired.
type entry struct {
	key.Record
	time  int64 // by which it expires; 0 if none does
	group *group
	deal  *deal // nil unless it is from a hand history
	// withdrawn means that a better copy of the deal has come.
	withdrawn bool
	// For [copies]: a better one is alive, or will be for as long as this is.
	repeat, replaced bool
}

// A group is the entries of one ranking.
type group struct {
	key     []byte
	window  int64
	entries []*entry
	sorted  int   // how many of the first entries are in order
	oldest  int64 // the least of their times
	// last, if not nil, is the last of a full top that never expires.
	last *entry
	// countsTies means that last shares the lead, and that more who do are held.
	countsTies bool

	rows  []key.Record
	lead  page.Lead
	stale bool // the entries have changed since the rows were made
}

// rulesOut is the quick test, which nearly all records of a long job meet.
func (g *group) rulesOut(r *key.Record, placing ranking.Placing) bool {
	if g.last == nil || r.Class < g.last.Class {
		return false
	}
	if g.countsTies && placing.Tied(r, &g.last.Record) {
		return false
	}
	return r.Class > g.last.Class || !placing.WithTies && ranking.Compare(*r, g.last.Record) >= 0
}

func (g *group) sort() {
	compare := func(a, b *entry) int { return ranking.Compare(a.Record, b.Record) }
	added := slices.Clone(g.entries[g.sorted:])
	slices.SortFunc(added, compare)
	end := g.sorted
	for before, e := range slices.Backward(added) {
		at, _ := slices.BinarySearchFunc(g.entries[:end], e, compare)
		copy(g.entries[at+before+1:], g.entries[at:end])
		g.entries[at+before], end = e, at
	}
}

// prune puts a group in order, and forgets the entries from before a time and those that are beaten for good.
func (b *Board) prune(g *group, oldest int64) {
	g.sort()
	beaten := rivals{placing: b.Placing, floor: math.MinInt64, bound: math.MinInt64}
	if len(b.Steps) > 0 {
		beaten.step, beaten.subjects = &b.Steps[len(b.Steps)-1], make(map[string]int64)
	}
	leaders := newLeaders(beaten)
	matters := func(e *entry) bool {
		leads := leaders.include(e)
		return !beaten.beat(e) || leads
	}
	g.oldest, g.stale = math.MaxInt64, true
	g.entries = slices.DeleteFunc(g.entries, func(e *entry) bool {
		// With copies, any entry above this one may yet be replaced by one of another group.
		if e.time >= oldest && !e.replaced && !e.withdrawn && (b.copies != nil || matters(e)) {
			g.oldest = min(g.oldest, e.time)
			return false
		}
		if b.copies != nil && !e.replaced {
			b.copies.remove(e)
		}
		b.bytes -= b.sizeOf(e)
		b.leaveDeal(e)
		return true
	})
	g.sorted = len(g.entries)
	if !b.Slides {
		g.last, g.countsTies = beaten.last, beaten.last != nil && leaders.hasRoom(beaten.last)
	}
}

// rivals is what matters of the entries above one. It can never be shown if they hold a full
// top, or its own subject, that expires no sooner.
type rivals struct {
	placing  ranking.Placing
	step     *ranking.Step    // nil if each entry is its own subject
	subjects map[string]int64 // the latest time of each
	times    []int64          // the latest few, one for each subject
	floor    int64            // a full top lasts until then
	bound    int64            // the floor of those that are not tied with the next entry

	previous, last *entry
	key            []byte
}

// beat takes the entries in order.
func (r *rivals) beat(e *entry) bool {
	if !r.placing.WithTies || r.previous == nil || !r.placing.Tied(&r.previous.Record, &e.Record) {
		r.bound = r.floor
	}
	if r.previous = e; e.time <= r.bound {
		return true
	}
	if r.step != nil {
		_, r.key = r.step.Key.AppendKey(r.key[:0], &e.Record)
		subject := string(r.step.Key.Subject(r.key))
		latest, again := r.subjects[subject]
		again = again && subject != ""
		if again && latest >= e.time {
			return true
		}
		if r.subjects[subject] = e.time; again {
			return false
		}
	}
	// Raising the floor only at times keeps a few more entries, and needs no heap.
	top := int(r.placing.Top)
	if r.times = append(r.times, e.time); len(r.times) == top || len(r.times) == 2*top {
		slices.Sort(r.times)
		r.times = slices.Delete(r.times, 0, len(r.times)-top)
		r.floor, r.last = r.times[0], e
	}
	return false
}

// refresh takes the batch's steps, on a group that is in order. It reports whether the rows have changed.
func (g *group) refresh(steps []ranking.Step, placing ranking.Placing) bool {
	if !g.stale {
		return false
	}
	records := func(yield func(key.Record) bool) {
		for _, e := range g.entries {
			if !e.repeat && !yield(e.Record) {
				return
			}
		}
	}
	for _, step := range steps {
		records = step.Firsts(records)
	}
	before := g.rows
	g.rows, g.lead, g.stale = placing.Take(records), leadOf(records, placing), false
	return slices.CompareFunc(g.rows, before, ranking.Compare) != 0
}
