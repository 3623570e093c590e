package ranking

import (
	"bytes"
	"context"

	"golang.org/x/sys/cpu"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/sorter"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// A Report is a table about deals. Each deal counts once, by the class of its first record, and the rows are then all of one class.
type Report struct {
	// Hidden, if not 0, is a class whose deals are counted, but give no rows.
	Hidden engine.Class
	// HasOthers means that some records may be of no deal.
	HasOthers bool
	// Records appends the records in the key of a deal, which an older version of the checkpoint may have stored.
	Records func(dst []key.Record, deal []byte) []key.Record
}

// FirstDealBucket returns where the first sorter's buckets for deals begin. Any input may turn out to be a
// hand history, so every job has these buckets behind its others. A job that meets no deal pays nothing for them.
func (c *Config) FirstDealBucket() int {
	if c.Report != nil && !c.Report.HasOthers {
		return 0
	}
	return c.buckets(c.Steps)
}

// A dealCollector stores each deal as one key, and passes other records on.
type dealCollector struct {
	Collector
	buffer  *sorter.Buffer
	first   int
	records []key.Record
	scratch []byte
	_       cpu.CacheLinePad
}

func (c *dealCollector) Add(ctx context.Context, batch *key.Batch) error {
	if len(batch.Deals) == 0 {
		return c.Collector.Add(ctx, batch)
	}
	c.records = batch.AppendRecords(c.records[:0], batch.Rows)
	for i, rest := 0, c.records; i < len(batch.Deals); i++ {
		deal := &batch.Deals[i]
		bucket, key := key.AppendDeal(c.scratch[:0], &deal.Deal, rest[:len(deal.Rows)])
		rest = rest[len(deal.Rows):]
		c.scratch = key
		if err := c.buffer.Add(ctx, c.first+bucket, key); err != nil {
			return err
		}
	}
	return nil
}

// DropCopies fills a new sorter with the records of one copy of each deal, and with all that are from no
// deal. It takes what the reading has noted of all deals, and returns how many records of each class it has dropped.
func (r *Ranking) DropCopies(ctx context.Context, seen total.Seen) (dropped []int64, err error) {
	c, from, first := &r.config, r.sorter, r.config.FirstDealBucket()
	defer from.Close()
	if len(r.steps) == 0 { // the budget is for one sorter
		if err := from.MakeRoom(ctx); err != nil {
			return nil, err
		}
		c.Budget.BufferSize, c.Budget.BatchSize = c.Budget.BufferSize/2, c.Budget.BatchSize/2
	}
	c.CopiesDropped, r.seen = true, seen
	r.sorter = r.newSorter()

	to := r.Collectors()
	workers := make([]*copyDropper, len(to))
	for i := range to {
		workers[i] = &copyDropper{report: c.Report, first: first, buffer: r.sorter.Buffer(i), kept: outlet{to: to[i]}, dropped: make([]int64, c.Classes+1)}
	}
	subjectOf := func(bucket int, sorted []byte) []byte {
		if bucket < first {
			return nil
		}
		return key.DealIdentity(sorted)
	}
	err = c.Meter.Measure(meter.Phase{Name: "distinct", Total: from.Len()}, func() error {
		return eachSorted(ctx, from, to, &c.Meter.Done, subjectOf, func(ctx context.Context, worker int, batch *sorter.Batch, identity []byte) error {
			return workers[worker].add(ctx, batch, identity)
		})
	})
	dropped = make([]int64, c.Classes+1)
	for _, worker := range workers {
		addCounts(dropped, worker.dropped)
	}
	return dropped, err
}

// A copyDropper is one worker's share of DropCopies.
type copyDropper struct {
	report  *Report
	first   int // the first bucket of deals
	buffer  *sorter.Buffer
	kept    outlet
	dropped []int64
	records []key.Record // of one deal
}

// add passes on the first copy of each deal in a batch. The identity is of the deal with which the batch before ended.
func (d *copyDropper) add(ctx context.Context, batch *sorter.Batch, identity []byte) error {
	d.kept.buffer.SetChunk(batch.Keys())
	for bucket, sorted := range batch.Records(0, batch.Len()) {
		var err error
		switch {
		case bucket < d.first:
			err = d.buffer.Add(ctx, bucket, sorted)
		case identity != nil && bytes.HasPrefix(sorted, identity):
			d.drop(d.recordsOf(sorted))
		default:
			identity = key.DealIdentity(sorted)
			err = d.keep(ctx, d.recordsOf(sorted))
		}
		if err != nil {
			return err
		}
	}
	return d.kept.flush(ctx)
}

func (d *copyDropper) recordsOf(deal []byte) []key.Record {
	if d.report != nil {
		d.records = d.report.Records(d.records[:0], deal)
	} else {
		d.records = key.AppendDealRecords(d.records[:0], deal)
	}
	return d.records
}

func (d *copyDropper) drop(records []key.Record) {
	if d.report != nil {
		records = records[:min(1, len(records))]
	}
	for _, r := range records {
		d.dropped[r.Class]++
	}
}

func (d *copyDropper) keep(ctx context.Context, records []key.Record) error {
	for _, r := range records {
		if d.report != nil {
			if r.Class == d.report.Hidden {
				continue
			}
			r.Class = 1
		}
		if err := d.kept.add(ctx, &r); err != nil {
			return err
		}
	}
	return nil
}
