package ranking

import (
	"context"

	"golang.org/x/sys/cpu"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/sorter"
	"github.com/showdown/showdown/pipeline/internal/sortkey"
)

// A Collector is where one worker's records go.
type Collector = flow.Collector[*codec.Batch]

// A lastCollector fills a buffer of the sort that orders the output.
type lastCollector struct {
	layout  sortkey.Layout
	buffer  *sorter.Buffer
	cutter  sortkey.PrefixCutter
	scratch []byte
	_       cpu.CacheLinePad // or it would share a line with the next worker's
}

func (c *lastCollector) Add(ctx context.Context, batch *codec.Batch) error {
	records := c.cutter.Cut(batch.Records)
	for i := range records {
		bucket, key := c.layout.Key(&records[i], &c.scratch)
		if err := c.buffer.Add(ctx, bucket, key); err != nil {
			return err
		}
	}
	return nil
}

func (*lastCollector) Flush(context.Context) error { return nil }

// A stepCollector fills a buffer of a step's sort.
type stepCollector struct {
	key     sortkey.Selection
	buffer  *sorter.Buffer
	scratch []byte
	_       cpu.CacheLinePad
}

func (c *stepCollector) Add(ctx context.Context, batch *codec.Batch) error {
	for i := range batch.Records {
		bucket, key := c.key.AppendKey(c.scratch[:0], &batch.Records[i])
		c.scratch = key
		if err := c.buffer.Add(ctx, bucket, key); err != nil {
			return err
		}
	}
	return nil
}

func (*stepCollector) Flush(context.Context) error { return nil }

// A foundNoter keeps what the last batch to find anything has. Only a step with one collector may.
type foundNoter struct {
	Collector
	found *codec.Found
}

func (n foundNoter) Add(ctx context.Context, batch *codec.Batch) error {
	if batch.Found != nil {
		*n.found = batch.Found
	}
	return n.Collector.Add(ctx, batch)
}

// A classCounter counts what it passes on.
type classCounter struct {
	Collector
	counts []int64 // by class
}

func (c classCounter) Add(ctx context.Context, batch *codec.Batch) error {
	for i := range batch.Records {
		c.counts[batch.Records[i].Class]++
	}
	return c.Collector.Add(ctx, batch)
}

func addCounts(total, counts []int64) {
	for class, count := range counts {
		total[class] += count
	}
}
