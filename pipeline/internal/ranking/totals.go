package ranking

import (
	"bytes"
	"context"
	"sort"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sorter"
	"github.com/showdown/showdown/pipeline/internal/total"
)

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

// A mergeJob is the sums of some whole players: those that the merger has already, and the start of a batch.
type mergeJob struct {
	merger *total.Merger
	found  *query.Findings
	batch  *sorter.Batch // nil for the last job
	count  int
}

// mergeSums joins each player's sums on every worker, and passes the rows on. The last player of a batch may
// go on in the next batch, so the producer moves that player's sums into the next job.
func (s Step) mergeSums(ctx context.Context, from *sorter.Sorter, to []Collector, seen total.Seen, done *atomic.Int64) (found query.Findings, err error) {
	newJob := func() *mergeJob {
		notes := new(query.Findings)
		return &mergeJob{merger: s.Totals.NewMerger(seen, notes), found: notes}
	}
	err = flow.Stages[*mergeJob]{
		Workers: len(to),
		Produce: func(ctx context.Context, send func(*mergeJob) error) error {
			job := newJob()
			err := from.Sorted(ctx, func(batch *sorter.Batch) error {
				done.Add(int64(batch.Len()))
				last := s.startOfLastSubject(batch)
				if last == 0 {
					defer batch.Release()
					s.merge(job.merger, batch, 0, batch.Len())
					return nil
				}
				full := job
				full.batch, full.count, job = batch, last, newJob()
				s.merge(job.merger, batch, last, batch.Len())
				return send(full)
			})
			if err != nil {
				return err
			}
			return send(job)
		},
		Work: func(ctx context.Context, worker int, job *mergeJob) error { return s.finish(ctx, job, to[worker]) },
		Consume: func(_ context.Context, job *mergeJob) error {
			found.Add(job.found)
			return nil
		},
	}.Run(ctx)
	if err != nil {
		return found, err
	}
	return found, flushAll(ctx, to)
}

func (s Step) startOfLastSubject(batch *sorter.Batch) int {
	_, last := batch.At(batch.Len() - 1)
	subject := s.Key.Subject(last)
	return sort.Search(batch.Len(), func(i int) bool {
		_, sorted := batch.At(i)
		return bytes.HasPrefix(sorted, subject)
	})
}

func (s Step) merge(merger *total.Merger, batch *sorter.Batch, from, to int) {
	var r key.Record
	var arena []byte
	for _, sorted := range batch.Records(from, to) {
		r, arena = s.Key.Record(sorted, arena[:0])
		merger.Add(&r)
	}
}

func (s Step) finish(ctx context.Context, job *mergeJob, to Collector) error {
	pass := func(rows *key.Batch) error { return to.Add(ctx, rows) }
	if job.batch != nil {
		defer job.batch.Release()
	}
	const atOnce = 64
	for from := 0; from < job.count; from += atOnce {
		s.merge(job.merger, job.batch, from, min(from+atOnce, job.count))
		if err := job.merger.Rows.Take(pass); err != nil {
			return err
		}
	}
	job.merger.Finish()
	return job.merger.Rows.Take(pass)
}
