// Package ranking puts records in order, numbers them, and writes the rows.
//
//	collectors ─▶ [sorter ─▶ one copy of each deal] ─▶ [sorter ─▶ step] … ─▶ filter for --top ─▶ sorter ─▶ N × encode ─▶ sink
//
// The rows depend only on the set of records: not on their order, on which
// collector got them, or on the memory.
//
// Read places.go, leaders.go, topfilter.go, bounds.go, revisits.go, held.go, collect.go, step.go, copies.go, merge.go, totals.go and write.go in
// that order. ranking.go joins them, and share.go serves a ranking that several processes share.
package ranking

import (
	"context"

	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sink"
	"github.com/showdown/showdown/pipeline/internal/sorter"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// Config describes a ranking.
type Config struct {
	Classes int // of the rules
	Layout  key.Layout
	Steps   []Step  // in order
	Report  *Report // nil for a ranking of hands
	// Into, if not nil, has a collector for each worker, which takes the records in place of the last sort.
	Into []Collector
	// CopiesDropped means that no deals will come, but only records.
	CopiesDropped bool
	Placing       Placing
	// CutPrefix lets the sorter hold names without a prefix that they share. Keys
	// that another process will read must hold whole names.
	CutPrefix bool

	Budget  budget.Budget
	Scratch func() (disk.File, error) // creates a file to spill to
	Meter   *meter.Meter
}

// A Ranking is filled through its collectors. Then come DropCopies if there were deals, Select, Write and Close.
type Ranking struct {
	config Config
	steps  []Step         // those still to be taken
	sorter *sorter.Sorter // of the first of them, or else the last sort
	prefix key.NamePrefix
	seen   total.Seen     // by the reading, of all deals
	found  query.Findings // by the mergers
}

// New returns an empty ranking.
func New(config Config) *Ranking {
	r := &Ranking{config: config, steps: config.Steps}
	r.sorter = r.newSorter()
	return r
}

func (r *Ranking) newSorter() *sorter.Sorter {
	c, sizes := &r.config, &r.config.Budget
	buckets := c.buckets(r.steps)
	if !c.CopiesDropped {
		buckets = c.FirstDealBucket() + key.DealBuckets
	}
	return sorter.New(sorter.Config{
		Buckets: buckets, Workers: sizes.Workers, Scratch: c.Scratch, Spilled: c.Meter.Spilled, LendBuffers: sizes.LendBuffers,
		BufferSize: sizes.BufferSize, BatchSize: sizes.BatchSize, BlockSize: sizes.BlockSize, FanIn: sizes.FanIn,
	})
}

// buckets returns how many the sort has that comes before some steps.
func (c *Config) buckets(steps []Step) int {
	if len(steps) > 0 {
		return steps[0].Key.Buckets()
	}
	return c.Layout.Buckets(c.Classes)
}

// Sorter returns the one that the collectors fill.
func (r *Ranking) Sorter() *sorter.Sorter { return r.sorter }

// Collectors returns one for each worker.
func (r *Ranking) Collectors() (collectors []Collector) {
	for worker := range r.config.Budget.Workers {
		collector := r.newCollector(worker)
		if !r.config.CopiesDropped {
			collector = &dealCollector{Collector: collector, buffer: r.sorter.Buffer(worker), first: r.config.FirstDealBucket()}
		}
		collectors = append(collectors, collector)
	}
	return collectors
}

func (r *Ranking) newCollector(worker int) Collector {
	c, buffer := &r.config, r.sorter.Buffer(worker)
	if len(r.steps) > 0 {
		first := &stepCollector{key: r.steps[0].Key, buffer: buffer}
		if prepare := r.steps[0].Prepare; prepare != nil {
			return prepare(first, r.seen, c.Budget.SumsSize())
		}
		if len(r.steps) > 1 || r.steps[0].DropsRepeats || r.steps[0].NewMerger != nil { // each record counts, whatever its class
			return first
		}
		return r.bounded(first, r.steps[0].Key)
	}
	if c.Into != nil {
		return c.Into[worker]
	}
	last := &lastCollector{layout: c.Layout, buffer: buffer}
	if c.Layout != key.ByClass {
		return r.bounded(last, nil)
	}
	if c.CutPrefix {
		last.prefix = &r.prefix
	}
	if c.Placing.Top > 0 {
		return newTopFilter(last, c.Classes, c.Placing)
	}
	return last
}

func (r *Ranking) bounded(next Collector, players key.Selection) Collector {
	if top := r.config.Placing.Top; top > 0 && top <= MaxBound {
		return newBoundFilter(next, int(top), players, r.config.Budget.BoundsSize())
	}
	return next
}

// Select takes the steps, each of which passes some records on to the next sorter. It takes what the reading
// has noted of all deals. If a step drops repeats, it returns how many records of each class are left after that.
func (r *Ranking) Select(ctx context.Context, seen total.Seen) (distinct []int64, err error) {
	for len(r.steps) > 0 {
		step := r.steps[0]
		kept, err := r.TakeStep(ctx, seen)
		if err != nil {
			return nil, err
		}
		if step.DropsRepeats {
			distinct = kept
		}
	}
	return distinct, nil
}

// TakeStep takes only the next, and returns how many records of each class it keeps.
func (r *Ranking) TakeStep(ctx context.Context, seen total.Seen) (kept []int64, err error) {
	step, from := r.steps[0], r.sorter
	defer from.Close()
	r.steps, r.config.CopiesDropped, r.seen = r.steps[1:], true, seen
	r.sorter = r.newSorter()
	c, to := &r.config, r.Collectors()
	counters, counts := make([]Collector, len(to)), make([][]int64, len(to))
	for i := range to {
		counts[i] = make([]int64, c.Classes+1)
		counters[i] = classCounter{to[i], counts[i]}
	}
	err = c.Meter.Measure(meter.Phase{Name: step.Phase, Total: from.Len()}, func() error {
		if step.NewMerger == nil {
			return step.take(ctx, from, counters, &c.Meter.Done)
		}
		found, err := step.merge(ctx, from, counters, seen, &c.Meter.Done)
		r.found.Add(&found)
		return err
	})
	for _, more := range counts[1:] {
		addCounts(counts[0], more)
	}
	return counts[0], err
}

// Found returns what the steps have found of the columns that they made.
func (r *Ranking) Found() query.Findings { return r.found }

// Write writes the records as the rows that follow those above, and closes the sink.
func (r *Ranking) Write(ctx context.Context, above Above, to sink.Sink) error {
	c := &r.config
	w := &writer{layout: c.Layout, placing: c.Placing, budget: c.Budget, meter: c.Meter, sink: to, above: above, prefix: &r.prefix}
	return c.Meter.Measure(meter.Phase{Name: "write", Total: r.sorter.Len()}, func() error { return w.run(ctx, r.sorter) })
}

// Close frees the memory and the scratch file.
func (r *Ranking) Close() { r.sorter.Close() }
