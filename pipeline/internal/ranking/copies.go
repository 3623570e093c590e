package ranking

import (
	"bytes"
	"context"

	"golang.org/x/sys/cpu"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/sorter"
	"github.com/showdown/showdown/pipeline/internal/sortkey"
)

// FirstDealBucket returns where the first sorter's buckets for deals begin. Any input may turn out to be a
// hand history, so every job has these buckets behind its others. A job that meets no deal pays nothing for them.
func (c *Config) FirstDealBucket() int {
	if c.Report != nil { // it has only deals
		return 0
	}
	return c.buckets(c.Steps)
}

// A dealCollector stores each deal as one key, and passes other records on.
type dealCollector struct {
	Collector
	buffer  *sorter.Buffer
	first   int
	scratch []byte
	_       cpu.CacheLinePad
}

func (c *dealCollector) Add(ctx context.Context, batch *codec.Batch) error {
	if len(batch.Deals) == 0 {
		return c.Collector.Add(ctx, batch)
	}
	for i := range batch.Deals {
		bucket, key := sortkey.AppendDeal(c.scratch[:0], &batch.Deals[i])
		c.scratch = key
		if err := c.buffer.Add(ctx, c.first+bucket, key); err != nil {
			return err
		}
	}
	return nil
}

// DropCopies fills a new sorter with the records of one copy of each deal, and with all that are from no
// deal. It returns how many records of each class it has dropped.
func (r *Ranking) DropCopies(ctx context.Context) (dropped []int64, err error) {
	c, from, first := &r.config, r.sorter, r.config.FirstDealBucket()
	defer from.Close()
	if len(r.steps) == 0 { // the budget is for one sorter
		if err := from.MakeRoom(ctx); err != nil {
			return nil, err
		}
		c.Budget.BufferSize, c.Budget.BatchSize = c.Budget.BufferSize/2, c.Budget.BatchSize/2
	}
	c.CopiesDropped = true
	r.sorter = r.newSorter()

	to := r.Collectors()
	workers := make([]*copyDropper, len(to))
	for i := range to {
		workers[i] = &copyDropper{report: c.Report, first: first, buffer: r.sorter.Buffer(i), to: to[i], dropped: make([]int64, c.Classes+1)}
	}
	subjectOf := func(bucket int, key []byte) []byte {
		if bucket < first {
			return nil
		}
		return sortkey.DealIdentity(key)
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
	to      Collector
	dropped []int64

	ofDeal []codec.Record
	kept   codec.Batch
}

// add passes on the first copy of each deal in a batch. The identity is of the deal with which the batch before ended.
func (d *copyDropper) add(ctx context.Context, batch *sorter.Batch, identity []byte) error {
	for bucket, key := range batch.Records(0, batch.Len()) {
		var err error
		switch {
		case bucket < d.first:
			err = d.buffer.Add(ctx, bucket, key)
		case identity != nil && bytes.HasPrefix(key, identity):
			for _, r := range d.recordsOf(key) {
				d.dropped[r.Class]++
			}
		default:
			identity = sortkey.DealIdentity(key)
			err = d.keep(ctx, d.recordsOf(key))
		}
		if err != nil {
			return err
		}
	}
	return d.passOn(ctx)
}

func (d *copyDropper) recordsOf(key []byte) []codec.Record {
	if sortkey.IsVersion1(key) {
		return []codec.Record{d.report.ofVersion1(key)}
	}
	d.ofDeal = sortkey.AppendDealRecords(d.ofDeal[:0], key)
	return d.ofDeal
}

func (d *copyDropper) keep(ctx context.Context, records []codec.Record) error {
	for i := range records {
		if d.report == nil {
			d.kept.Records = append(d.kept.Records, records[i])
		} else {
			d.kept.Records = d.report.convert(d.kept.Records, &records[i])
		}
	}
	if len(d.kept.Records) < batchRecords {
		return nil
	}
	return d.passOn(ctx)
}

func (d *copyDropper) passOn(ctx context.Context) error {
	err := d.to.Add(ctx, &d.kept)
	d.kept.Records = d.kept.Records[:0]
	return err
}
