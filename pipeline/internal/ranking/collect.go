package ranking

import (
	"context"

	"golang.org/x/sys/cpu"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// A Collector is where one worker's records go. It may narrow the rows of a batch.
type Collector = flow.Collector[*key.Batch]

// A lastCollector fills a buffer of the sort that orders the output.
type lastCollector struct {
	layout key.Layout
	buffer *sorter.Buffer
	prefix *key.NamePrefix // nil if names must stay whole
	cut    column.Text
	keys   column.Cells
	zeros  []uint16         // the bucket of each row, if there are groups
	_      cpu.CacheLinePad // or it would share a line with the next worker's
}

func (c *lastCollector) Add(ctx context.Context, batch *key.Batch) error {
	if len(batch.Rows) == 0 {
		return nil
	}
	if c.layout == key.ByGroup {
		key.GroupKeys(&c.keys, batch)
		c.zeros = extend(c.zeros, max(len(c.zeros), len(batch.Classes)), 0)
		return sorter.AddAll(ctx, c.buffer, c.zeros, c.keys, batch.Rows)
	}
	fields := batch.Fields.Text(batch.Rows)
	if c.prefix != nil {
		c.prefix.Guess(fields, batch.Rows)
	}
	keys := fields.Cells(batch.Rows)
	if c.prefix != nil && c.prefix.Len() > 0 {
		keys = c.prefix.Cut(keys, batch.Rows, &c.cut)
	}
	return sorter.AddAll(ctx, c.buffer, batch.Classes, keys, batch.Rows)
}

func (*lastCollector) Flush(context.Context) error { return nil }

// A stepCollector fills a buffer of a step's sort.
type stepCollector struct {
	key     key.Selection
	buffer  *sorter.Buffer
	records []key.Record
	scratch []byte
	_       cpu.CacheLinePad
}

func (c *stepCollector) Add(ctx context.Context, batch *key.Batch) error {
	c.records = batch.AppendRecords(c.records[:0], batch.Rows)
	for i := range c.records {
		bucket, key := c.key.AppendKey(c.scratch[:0], &c.records[i])
		c.scratch = key
		if err := c.buffer.Add(ctx, bucket, key); err != nil {
			return err
		}
	}
	return nil
}

func (*stepCollector) Flush(context.Context) error { return nil }

// An outlet gathers records into batches for a collector.
type outlet struct {
	to     Collector
	buffer key.Buffer
}

// add copies the record.
func (o *outlet) add(ctx context.Context, r *key.Record) error {
	if o.buffer.Add(r); o.buffer.Full() {
		return o.flush(ctx)
	}
	return nil
}

func (o *outlet) flush(ctx context.Context) error {
	return o.buffer.Take(func(batch *key.Batch) error { return o.to.Add(ctx, batch) })
}

func flushAll(ctx context.Context, collectors []Collector) error {
	return flow.Each(ctx, len(collectors), func(ctx context.Context, worker int) error { return collectors[worker].Flush(ctx) })
}

// A classCounter counts what it passes on.
type classCounter struct {
	Collector
	counts []int64 // by class
}

func (c classCounter) Add(ctx context.Context, batch *key.Batch) error {
	for _, row := range batch.Rows {
		c.counts[batch.Classes[row]]++
	}
	return c.Collector.Add(ctx, batch)
}

func addCounts(total, counts []int64) {
	for class, count := range counts {
		total[class] += count
	}
}
