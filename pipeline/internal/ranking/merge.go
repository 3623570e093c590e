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

// A Merger makes new records of the sorted records of some whole subjects. It may pass them on at any call.
type Merger interface {
	Add(r *key.Record, pass key.Pass) error
	// Finish follows the last record.
	Finish(pass key.Pass) error
}

// A merging is a merger, and what it has found.
type merging struct {
	Merger
	found *query.Findings
}

// A mergeJob is one batch of a sort. The last subject of a batch may go on in the next batch, so each job
// hands the merger of that subject to the next job. No subject needs to fit in memory.
type mergeJob struct {
	batch         *sorter.Batch
	before, after chan merging
	found         *query.Findings // by the merger that the job has finished, or nil
}

// merge runs mergers on every worker.
func (s Step) merge(ctx context.Context, from *sorter.Sorter, to []Collector, seen total.Seen, done *atomic.Int64) (found query.Findings, err error) {
	begin := func() merging {
		notes := new(query.Findings)
		return merging{s.NewMerger(seen, notes), notes}
	}
	passTo := func(ctx context.Context, worker int) key.Pass {
		return func(rows *key.Batch) error { return to[worker].Add(ctx, rows) }
	}
	latest := make(chan merging, 1)
	latest <- begin()
	err = flow.Stages[*mergeJob]{
		Workers: len(to),
		Produce: func(ctx context.Context, send func(*mergeJob) error) error {
			return from.Sorted(ctx, func(batch *sorter.Batch) error {
				job := &mergeJob{batch: batch, before: latest, after: make(chan merging, 1)}
				latest = job.after
				return send(job)
			})
		},
		Work: func(ctx context.Context, worker int, job *mergeJob) error {
			defer job.batch.Release()
			done.Add(int64(job.batch.Len()))
			return s.mergeBatch(ctx, job, begin, passTo(ctx, worker))
		},
		Consume: func(_ context.Context, job *mergeJob) error {
			if job.found != nil {
				found.Add(job.found)
			}
			return nil
		},
	}.Run(ctx)
	if err != nil {
		return found, err
	}
	last := <-latest
	if err := last.Finish(passTo(ctx, 0)); err != nil {
		return found, err
	}
	found.Add(last.found)
	return found, flushAll(ctx, to)
}

// mergeBatch begins with the last subject, so that the next job need not wait for the others.
func (s Step) mergeBatch(ctx context.Context, job *mergeJob, begin func() merging, pass key.Pass) error {
	split := s.startOfLastSubject(job.batch)
	var last merging
	var err error
	if split > 0 {
		last = begin()
	} else if last, err = flow.Receive(ctx, job.before); err != nil {
		return err
	}
	if err := s.feed(last, job.batch, split, job.batch.Len(), pass); err != nil {
		return err
	}
	if job.after <- last; split == 0 {
		return nil
	}
	others, err := flow.Receive(ctx, job.before)
	if err != nil {
		return err
	}
	if err := s.feed(others, job.batch, 0, split, pass); err != nil {
		return err
	}
	job.found = others.found
	return others.Finish(pass)
}

func (s Step) startOfLastSubject(batch *sorter.Batch) int {
	_, last := batch.At(batch.Len() - 1)
	subject := s.Key.Subject(last)
	return sort.Search(batch.Len(), func(i int) bool {
		_, sorted := batch.At(i)
		return bytes.HasPrefix(sorted, subject)
	})
}

func (s Step) feed(merger Merger, batch *sorter.Batch, from, to int, pass key.Pass) error {
	var r key.Record
	var arena []byte
	for _, sorted := range batch.Records(from, to) {
		r, arena = s.Key.Record(sorted, arena[:0])
		if err := merger.Add(&r, pass); err != nil {
			return err
		}
	}
	return nil
}
