package ranking

import (
	"context"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
)

// A topFilter drops records that cannot be among the top rows, so that a short
// ranking needs next to no sorting, and no spilling.
type topFilter struct {
	next Collector
	top  int64

	// Once top records have come, at least so many are of the worst class or better.
	counts []int64 // by class
	worst  engine.Class
	within int64 // the records of the worst class or better

	// leaders also drops records within a class. It is nil if ties are kept, or if
	// the top rows are too many to hold.
	leaders *leaders
	passed  codec.Batch
}

func newTopFilter(next Collector, classes int, placing Placing) *topFilter {
	f := &topFilter{next: next, top: placing.Top, counts: make([]int64, classes+1), worst: engine.Class(classes)}
	if !placing.WithTies && f.top <= budget.LeadersSize/recordOverhead/4 {
		f.leaders = &leaders{limit: int(f.top)}
	}
	return f
}

func (f *topFilter) Add(ctx context.Context, batch *codec.Batch) error {
	f.passed.Records = f.passed.Records[:0]
	for i := range batch.Records {
		r := &batch.Records[i]
		if r.Class > f.worst {
			continue
		}
		f.counts[r.Class]++
		f.within++
		for ; f.within-f.counts[f.worst] >= f.top; f.worst-- {
			f.within -= f.counts[f.worst]
		}
		if f.leaders != nil {
			f.leaders.offer(r)
		} else {
			f.passed.Records = append(f.passed.Records, *r)
		}
	}
	if f.leaders != nil && f.leaders.bytes > budget.LeadersSize {
		return f.Flush(ctx)
	}
	return f.next.Add(ctx, &f.passed)
}

func (f *topFilter) Flush(ctx context.Context) error {
	if f.leaders == nil {
		return nil
	}
	best := f.leaders.best()
	f.leaders = &leaders{limit: f.leaders.limit, last: f.leaders.last}
	return f.next.Add(ctx, &codec.Batch{Records: best})
}
