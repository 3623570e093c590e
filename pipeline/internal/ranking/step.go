package ranking

import (
	"bytes"
	"context"
	"iter"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sorter"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// A Step keeps the best record of each subject, such as a player. It sorts all
// records by a key of its own, so it is exact however many subjects there are.
type Step struct {
	Phase string // its name in progress reports
	Key   key.Selection
	// DropsRepeats means that the records which it leaves out were never hands of their own.
	DropsRepeats bool
	// Prepare, if not nil, returns a collector that changes the records on their way to the step's sort. It may hold that much memory.
	Prepare func(next Collector, seen total.Seen, memory int) Collector
	// NewMerger, if not nil, makes new records of each subject's records, in place of keeping the best.
	// Both functions take what the reading has noted of all deals.
	NewMerger func(seen total.Seen, found *query.Findings) Merger
}

// Firsts is the step for records that come in the order of the output, and need no sort.
func (s Step) Firsts(records iter.Seq[key.Record]) iter.Seq[key.Record] {
	return func(yield func(key.Record) bool) {
		seen := make(map[string]bool)
		for r := range records {
			_, key := s.Key.AppendKey(nil, &r)
			subject := string(s.Key.Subject(key))
			if subject != "" && seen[subject] {
				continue
			}
			seen[subject] = true
			if first, _ := s.Key.Record(key, nil); !yield(first) {
				return
			}
		}
	}
}

// take passes the first record of each subject on to the collectors.
func (s Step) take(ctx context.Context, from *sorter.Sorter, to []Collector, done *atomic.Int64) error {
	subjectOf := func(_ int, key []byte) []byte { return s.Key.Subject(key) }
	return eachSorted(ctx, from, to, done, subjectOf, func(ctx context.Context, worker int, batch *sorter.Batch, subject []byte) error {
		return s.addFirsts(ctx, batch, subject, &outlet{to: to[worker]})
	})
}

// eachSorted shares a sorter's batches among one worker for each collector, and then flushes the collectors.
// With each batch, work gets the subject with which the batch before it ended.
func eachSorted(ctx context.Context, from *sorter.Sorter, to []Collector, done *atomic.Int64,
	subjectOf func(bucket int, key []byte) []byte, work func(ctx context.Context, worker int, batch *sorter.Batch, subject []byte) error,
) error {
	type item struct {
		batch   *sorter.Batch
		subject []byte
	}
	err := flow.Stages[item]{
		Workers: len(to),
		Produce: func(ctx context.Context, send func(item) error) error {
			var last []byte
			return from.Sorted(ctx, func(batch *sorter.Batch) error {
				next := item{batch, last}
				last = bytes.Clone(subjectOf(batch.At(batch.Len() - 1)))
				return send(next)
			})
		},
		Work: func(ctx context.Context, worker int, it item) error {
			defer it.batch.Release()
			done.Add(int64(it.batch.Len()))
			return work(ctx, worker, it.batch, it.subject)
		},
		Consume: func(context.Context, item) error { return nil },
	}.Run(ctx)
	if err != nil {
		return err
	}
	return flushAll(ctx, to)
}

func (s Step) addFirsts(ctx context.Context, batch *sorter.Batch, subject []byte, to *outlet) error {
	var r key.Record
	var arena []byte
	for _, sorted := range batch.Records(0, batch.Len()) {
		if subject != nil && bytes.HasPrefix(sorted, subject) {
			continue
		}
		subject = s.Key.Subject(sorted)
		r, arena = s.Key.Record(sorted, arena[:0])
		if err := to.add(ctx, &r); err != nil {
			return err
		}
	}
	return to.flush(ctx)
}
