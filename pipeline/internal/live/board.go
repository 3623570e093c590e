// Package live keeps a board of the best records read so far, and publishes it as
// it changes.
//
// Each board equals the batch ranking of the records that were added before it, less those
// that are too old or in a window that is no longer kept. The rows come from the batch's own
// steps and places. This package only decides which records can never be shown again, and
// forgets them. A board that still does not fit is refused.
//
// Read board.go, group.go, leads.go, copies.go, deals.go, view.go, state.go and run.go in that order.
package live

import (
	"bytes"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/ranking"
)

// RowSize is the memory that a row may take: twice the longest name among the
// leaders, a copy that is shown, and its encoding.
const RowSize = 8 << 10

// Config describes a board.
type Config struct {
	Query   *query.Query
	Steps   []ranking.Step
	Placing ranking.Placing
	// Keep is how many windows are held: the latest that have a record. Those more than a day
	// ahead are counted apart, so that a wrong clock cannot empty the board.
	Keep int
	// Since, if not nil, returns the time of the oldest record that counts. Records must then carry theirs.
	Since func() time.Time
	// Slides means that it moves on.
	Slides bool
	// Version1 means that some entries may be from a checkpoint that did not store their deals.
	Version1 bool
	// MaxBytes bounds the records that may yet be shown.
	MaxBytes int
	Meter    *meter.Meter
}

// A Board is a collector that all workers share.
type Board struct {
	Config

	mu      sync.Mutex
	groups  map[string]*group
	windows []int64 // their starts, in order
	copies  *copies // nil if a record's repeats can only be in its own group
	deals   knownDeals
	bytes   int
	facts   Facts

	rows    []key.Record // of the last view
	added   []key.Record // room for a batch
	changed bool         // since then
}

// NewBoard returns an empty one.
func NewBoard(config Config) *Board {
	b := &Board{Config: config, groups: make(map[string]*group), changed: true}
	b.deals.byIdentity = make(map[string]*deal)
	b.facts.Late, b.facts.TooOld = make(Counts), make(Counts)
	if steps := config.Steps; len(steps) > 0 && steps[0].DropsRepeats {
		if group, name := config.Query.RepeatsShare(); !group || len(steps) > 1 && !name {
			b.copies = &copies{key: steps[0].Key, bySubject: make(map[string][]*entry)}
		}
	}
	return b
}

func (b *Board) oldest() int64 {
	if b.Since == nil {
		return math.MinInt64
	}
	return b.Since().UnixMilli()
}

// Note takes what a worker has found of the columns, before the records that show it.
func (b *Board) Note(found *query.Findings) {
	b.mu.Lock()
	defer b.mu.Unlock()
	merged, hasNews := b.facts.Findings.Merge(found)
	b.facts.Findings, b.changed = merged, b.changed || hasNews
}

func (b *Board) Add(_ context.Context, batch *key.Batch) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(batch.Deals) == 0 {
		b.added = batch.AppendRecords(b.added[:0], batch.Rows)
		b.addAll(b.added, nil)
	}
	for _, copied := range batch.Deals {
		b.added = batch.AppendRecords(b.added[:0], copied.Rows)
		if err := b.addDeal(&copied.Deal, b.added); err != nil {
			return err
		}
	}
	if b.bytes > 2*b.MaxBytes {
		return b.tidy()
	}
	return nil
}

func (*Board) Flush(context.Context) error { return nil }

// addAll takes the deal that the records are from, or nil.
func (b *Board) addAll(records []key.Record, from *deal) {
	oldest := b.oldest()
	for _, r := range records {
		var at int64
		if b.Since != nil {
			at = key.CutTime(&r)
		}
		switch {
		case at < oldest:
			b.facts.TooOld[r.Class]++
		case b.Slides:
			b.add(r, at, from)
		default:
			b.add(r, 0, from)
		}
	}
}

func (b *Board) add(r key.Record, at int64, from *deal) {
	g := b.groups[string(r.Group)]
	if g == nil {
		if g = b.newGroup(r.Group); g == nil {
			b.facts.Late[r.Class]++
			b.Meter.Late.Add(1)
			return
		}
	}
	if g.rulesOut(&r, b.Placing) || b.Version1 && b.adopt(g, r, from) {
		return
	}
	e := &entry{Record: key.Record{Group: g.key, Class: r.Class, Fields: bytes.Clone(r.Fields)}, time: at, group: g}
	if b.copies != nil && !b.copies.add(e) {
		return
	}
	g.entries, g.stale, g.oldest = append(g.entries, e), true, min(g.oldest, at)
	b.bytes += b.sizeOf(e)
	b.joinDeal(e, from)
	if int64(len(g.entries)) > 2*max(int64(g.sorted), b.Placing.Top) {
		b.prune(g, math.MinInt64)
	}
}

const entryOverhead, groupOverhead = 112, 224

func (b *Board) sizeOf(e *entry) int {
	if b.copies != nil { // its subject is held again
		return 2 * (entryOverhead + len(e.Fields))
	}
	return entryOverhead + len(e.Fields)
}

// newGroup returns nil if its window is older than those that are kept.
func (b *Board) newGroup(key []byte) *group {
	window := b.Query.WindowOf(key)
	if at, known := slices.BinarySearch(b.windows, window); !known {
		b.windows = slices.Insert(b.windows, at, window)
		b.dropOldWindows(window)
		if _, kept := slices.BinarySearch(b.windows, window); !kept {
			return nil
		}
	}
	g := &group{key: bytes.Clone(key), window: window, oldest: math.MaxInt64}
	b.groups[string(key)] = g
	b.bytes += groupOverhead + 2*len(key)
	return g
}

// dropOldWindows takes the one that was added, which has no groups yet.
func (b *Board) dropOldWindows(added int64) {
	ahead, _ := slices.BinarySearch(b.windows, time.Now().Add(24*time.Hour).Unix())
	from, to := 0, ahead-b.Keep
	if at, _ := slices.BinarySearch(b.windows, added); at >= ahead {
		from, to = ahead, len(b.windows)-b.Keep
	}
	if to <= from {
		return
	}
	first, last := b.windows[from], b.windows[to-1]
	b.windows = slices.Delete(b.windows, from, to)
	if first == added && last == added {
		return
	}
	for _, g := range b.groups {
		if first <= g.window && g.window <= last {
			b.prune(g, math.MaxInt64)
			b.remove(g)
		}
	}
}

func (b *Board) remove(g *group) {
	delete(b.groups, string(g.key))
	b.bytes -= groupOverhead + 2*len(g.key)
	b.changed = b.changed || len(g.rows) > 0
}

// tidy forgets all that it can.
func (b *Board) tidy() error {
	oldest := int64(math.MinInt64)
	if b.Slides {
		oldest = b.oldest()
	}
	for _, g := range b.groups {
		if g.stale || g.oldest < oldest {
			b.prune(g, oldest)
		}
		if len(g.entries) == 0 {
			b.remove(g)
		}
	}
	if b.bytes <= b.MaxBytes {
		return nil
	}
	cure := "lower --top or --keep, or have fewer groups or --columns"
	if b.copies != nil {
		cure = "or let it forget those outside the top, by naming in --distinct the window, the --group-by columns and, for --best-per-player, the name"
	}
	return fault.Usagef("Follow", "--follow: the records that the board must hold take more than %d MiB: raise --memory, %s", b.MaxBytes>>20, cure)
}
