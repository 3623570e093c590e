package ranking

import (
	"context"

	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// SumStep returns the step that adds up each player's rows.
func SumStep(totals *total.Plan) Step {
	return Step{
		Phase: "sum", Key: key.ByPlayer{},
		Prepare: func(next Collector, seen total.Seen, memory int) Collector {
			return &addingCollector{next: next, adder: totals.NewAdder(seen), memory: memory}
		},
		NewMerger: func(seen total.Seen, found *query.Findings) Merger { return totals.NewMerger(seen, found) },
	}
}

// An addingCollector adds up one worker's entries, and passes the sums on when they outgrow their memory.
type addingCollector struct {
	next   Collector
	adder  *total.Adder
	memory int
}

func (c *addingCollector) Add(ctx context.Context, batch *key.Batch) error {
	if c.adder.Add(batch); c.adder.Size() > c.memory {
		return c.Flush(ctx)
	}
	return nil
}

func (c *addingCollector) Flush(ctx context.Context) error {
	sums := outlet{to: c.next}
	if err := c.adder.Empty(func(r *key.Record) error { return sums.add(ctx, r) }); err != nil {
		return err
	}
	return sums.flush(ctx)
}
