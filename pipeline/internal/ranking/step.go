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
	// KeepsAll passes on every record, in order and through one collector, for Then to add up.
	KeepsAll bool
	// Then, if not nil, returns a collector that changes the records on their way to the next.
	Then func(next Collector) Collector
}

// Firsts is the step for records that come in the order of the output, and need no sort.
func (s Step) Firsts(records iter.Seq[codec.Record]) iter.Seq[codec.Record] {
	return func(yield func(codec.Record) bool) {
		seen := make(map[string]bool)
		for r := range records {
			_, key := s.Key.AppendKey(nil, &r)
			subject := string(s.Key.Subject(key))
			if seen[subject] {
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
func (s Step) take(ctx context.Context, from *sorter.Sorter, to classCounters, done *atomic.Int64) error {
	type item struct {
		batch   *sorter.Batch
		subject []byte // with which the batch before it ended
	}
	err := flow.Stages[item]{
		Workers: len(to),
		Produce: func(ctx context.Context, send func(item) error) error {
			var last []byte
			return from.Sorted(ctx, func(batch *sorter.Batch) error {
				next := item{batch, last}
				_, key := batch.At(batch.Len() - 1)
				last = bytes.Clone(s.Key.Subject(key))
				return send(next)
			})
		},
		Work: func(ctx context.Context, worker int, it item) error {
			defer it.batch.Release()
			done.Add(int64(it.batch.Len()))
			return s.addFirsts(ctx, it.batch, it.subject, to[worker])
		},
		Consume: func(context.Context, item) error { return nil },
	}.Run(ctx)
	if err != nil {
		return err
	}
	return flow.Each(ctx, len(to), func(ctx context.Context, worker int) error { return to[worker].Flush(ctx) })
}

func (s Step) addFirsts(ctx context.Context, batch *sorter.Batch, subject []byte, to Collector) error {
	const maxBytes, maxRecords = 8 << 10, 256
	var firsts codec.Batch
	var arena []byte
	for _, key := range batch.Records(0, batch.Len()) {
		if subject != nil && !s.KeepsAll && bytes.HasPrefix(key, subject) {
			continue
		}
		var r codec.Record
		subject = s.Key.Subject(key)
		r, arena = s.Key.Record(key, arena)
		firsts.Records = append(firsts.Records, r)
		if len(arena) >= maxBytes || len(firsts.Records) == maxRecords {
			if err := to.Add(ctx, &firsts); err != nil {
				return err
			}
			firsts.Records, arena = firsts.Records[:0], arena[:0]
		}
	}
	return to.Add(ctx, &firsts)
}
