package ranking

import (
	"bytes"
	"context"
	"iter"
	"sync/atomic"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/sorter"
	"github.com/showdown/showdown/pipeline/internal/sortkey"
)

// A Step keeps the best record of each subject, such as a player. It sorts all
// records by a key of its own, so it is exact however many subjects there are.
type Step struct {
	Phase string // its name in progress reports
	Key   sortkey.Selection
	// DropsRepeats means that the records which it leaves out were never hands of their own.
	DropsRepeats bool
	// AddUp, if not nil, returns the one collector that gets every record, in order, and passes totals
	// on to the next. It takes what was found while the input was read.
	AddUp func(next Collector, read codec.Found) Collector
}

// Firsts is the step for records that come in the order of the output, and need no sort.
func (s Step) Firsts(records iter.Seq[codec.Record]) iter.Seq[codec.Record] {
	return func(yield func(codec.Record) bool) {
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
		return s.addFirsts(ctx, batch, subject, to[worker])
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
	return flow.Each(ctx, len(to), func(ctx context.Context, worker int) error { return to[worker].Flush(ctx) })
}

// batchRecords is how many a step hands to a collector at once.
const batchRecords = 256

func (s Step) addFirsts(ctx context.Context, batch *sorter.Batch, subject []byte, to Collector) error {
	const maxBytes = 8 << 10
	var firsts codec.Batch
	var arena []byte
	for _, key := range batch.Records(0, batch.Len()) {
		if subject != nil && s.AddUp == nil && bytes.HasPrefix(key, subject) {
			continue
		}
		var r codec.Record
		subject = s.Key.Subject(key)
		r, arena = s.Key.Record(key, arena)
		firsts.Records = append(firsts.Records, r)
		if len(arena) >= maxBytes || len(firsts.Records) == batchRecords {
			if err := to.Add(ctx, &firsts); err != nil {
				return err
			}
			firsts.Records, arena = firsts.Records[:0], arena[:0]
		}
	}
	return to.Add(ctx, &firsts)
}
