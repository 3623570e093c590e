package ranking

import (
	"context"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/key"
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
	records []key.Record
}

func newTopFilter(next Collector, classes int, placing Placing) *topFilter {
	f := &topFilter{next: next, top: placing.Top, counts: make([]int64, classes+1), worst: engine.Class(classes)}
	if !placing.WithTies && f.top <= budget.LeadersSize/recordOverhead/4 {
		f.leaders = &leaders{limit: int(f.top)}
	}
	return f
}

func (f *topFilter) Add(ctx context.Context, batch *key.Batch) error {
	batch.Rows = batch.Rows.Keep(func(row int) bool {
		class := batch.Classes[row]
		if class > f.worst {
			return false
		}
		f.counts[class]++
		f.within++
		for ; f.within-f.counts[f.worst] >= f.top; f.worst-- {
			f.within -= f.counts[f.worst]
		}
		return true
	})
	if f.leaders == nil {
		return f.next.Add(ctx, batch)
	}
	f.records = batch.AppendRecords(f.records[:0], batch.Rows)
	for i := range f.records {
		f.leaders.offer(&f.records[i])
	}
	if f.leaders.bytes > budget.LeadersSize {
		return f.Flush(ctx)
	}
	return nil
}

func (f *topFilter) Flush(ctx context.Context) error {
	if f.leaders == nil {
		return nil
	}
	best := f.leaders.best()
	f.leaders = &leaders{limit: f.leaders.limit, last: f.leaders.last}
	passed := outlet{to: f.next}
	for i := range best {
		if err := passed.add(ctx, &best[i]); err != nil {
			return err
		}
	}
	return passed.flush(ctx)
}
