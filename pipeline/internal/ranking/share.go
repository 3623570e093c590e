package ranking

import (
	"bytes"
	"context"
	"math"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// Export visits the keys of the current sort in order, for a ranking elsewhere that has other records
// too. It leaves out what is beaten here, since that is beaten there as well.
func (r *Ranking) Export(ctx context.Context, visit func(bucket int, key []byte) error) error {
	isBeaten, firstDeal := r.beaten(), math.MaxInt
	if !r.config.CopiesDropped {
		firstDeal = r.config.FirstDealBucket()
	}
	return r.sorter.Sorted(ctx, func(batch *sorter.Batch) error {
		defer batch.Release()
		for bucket, key := range batch.Records(0, batch.Len()) {
			if bucket < firstDeal && isBeaten(bucket, key) {
				continue
			}
			if err := visit(bucket, key); err != nil {
				return err
			}
		}
		return nil
	})
}

// beaten returns a test that must see the keys in order.
func (r *Ranking) beaten() func(bucket int, key []byte) bool {
	switch c := &r.config; {
	case len(r.steps) > 0 && r.steps[0].NewMerger == nil:
		var subject []byte
		return func(_ int, key []byte) bool {
			again := len(subject) > 0 && bytes.HasPrefix(key, subject)
			subject = append(subject[:0], r.steps[0].Key.Subject(key)...)
			return again
		}
	case len(r.steps) == 0 && c.Placing.Top > 0:
		above, record := new(Above), new(key.Record)
		return func(bucket int, key []byte) bool {
			c.Layout.Record(bucket, key, record)
			return c.Placing.next(above, record) == 0
		}
	}
	return func(int, []byte) bool { return false }
}

// Import returns a function that adds what rankings at the same step have exported.
func (r *Ranking) Import(ctx context.Context) func(bucket int, key []byte) error {
	added := 0
	return func(bucket int, key []byte) error {
		added++ // the buffers take turns, so that all the memory is used
		return r.sorter.Buffer(added>>16%r.config.Budget.Workers).Add(ctx, bucket, key)
	}
}

// A Span is all that the places of later rows depend on, of some rows that follow one another.
type Span struct {
	// Group, Class and Tie come from the first row.
	Group, Tie []byte
	Class      engine.Class
	// End is what would be above the next row, if these were the first.
	End Above
}

// Span takes the place of Write.
func (r *Ranking) Span(ctx context.Context) (span Span, err error) {
	c := &r.config
	err = r.sorter.Sorted(ctx, func(batch *sorter.Batch) error {
		defer batch.Release()
		row := func(i int) (record key.Record) {
			bucket, key := batch.At(i)
			c.Layout.Record(bucket, key, &record)
			return record
		}
		if first := row(0); span.End.Rows == 0 {
			span.Group, span.Class, span.Tie = bytes.Clone(first.Group), first.Class, bytes.Clone(c.Placing.tie(&first))
		}
		c.Placing.pass(&span.End, batch.Len(), row)
		return nil
	})
	return span, err
}

// After returns what is above the next row, if the span follows some others.
func (s Span) After(above Above) Above {
	end := s.End
	switch {
	case end.Rows == 0:
		return above
	case !bytes.Equal(end.Group, above.Group):
		return end
	}
	end.Rows, end.Better, end.Levels = end.Rows+above.Rows, end.Better+above.Rows, end.Levels+above.Levels
	if s.Class == above.Class && bytes.Equal(s.Tie, above.Tie) {
		end.Levels--
		if s.End.Levels == 1 {
			end.Better = above.Better
		}
	}
	return end
}
