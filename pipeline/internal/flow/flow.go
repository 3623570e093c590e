// Package flow runs a producer, parallel workers and a consumer, joined by bounded channels.
//
// The consumer sees jobs in the order they were produced, whatever the number of
// workers. Every wait ends when its context does, and no goroutine outlives the call
// that started it.
package flow

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// Send puts a value on a channel, unless ctx ends first.
func Send[T any](ctx context.Context, to chan<- T, value T) error {
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Receive takes a value from a channel, unless ctx ends first. A closed channel
// gives the zero value.
func Receive[T any](ctx context.Context, from <-chan T) (value T, err error) {
	if ctx.Err() != nil {
		return value, context.Cause(ctx)
	}
	select {
	case value = <-from:
		return value, nil
	case <-ctx.Done():
		return value, context.Cause(ctx)
	}
}

// A Pool lends a fixed set of values. Get waits while all are in use, which bounds a
// stage's memory and slows the stage before it.
type Pool[T any] chan *T

// NewPool returns a pool of size zero values.
func NewPool[T any](size int) Pool[T] {
	pool := make(Pool[T], size)
	for range size {
		pool <- new(T)
	}
	return pool
}

// Get waits for a value.
func (p Pool[T]) Get(ctx context.Context) (*T, error) { return Receive(ctx, p) }

// Put gives a value back. It never waits.
func (p Pool[T]) Put(value *T) { p <- value }

// Lead is how many jobs, for each worker, the producer can be ahead of the consumer.
const Lead = 8

// Stages is a producer, parallel workers, and a consumer that sees the jobs in
// the order they were produced.
type Stages[Job any] struct {
	Workers int
	Produce func(ctx context.Context, send func(Job) error) error
	Work    func(ctx context.Context, worker int, job Job) error
	Consume func(ctx context.Context, job Job) error
}

// Run runs the stages under one errgroup and returns when all have stopped. A
// producer's error is returned only after the jobs sent before it are consumed.
func (s Stages[Job]) Run(ctx context.Context) error {
	type pendingJob struct {
		job  Job
		done chan struct{}
	}
	todo := make(chan *pendingJob, s.Workers)
	inOrder := make(chan *pendingJob, Lead*s.Workers)
	group, ctx := errgroup.WithContext(ctx)

	var produceErr error
	group.Go(func() error {
		defer close(todo)
		defer close(inOrder)
		produceErr = s.Produce(ctx, func(job Job) error {
			next := &pendingJob{job, make(chan struct{})}
			if err := Send(ctx, inOrder, next); err != nil {
				return err
			}
			return Send(ctx, todo, next)
		})
		return nil
	})
	for worker := range s.Workers {
		group.Go(func() error {
			for next := range todo {
				if err := s.Work(ctx, worker, next.job); err != nil {
					return err
				}
				close(next.done)
			}
			return nil
		})
	}
	group.Go(func() error {
		for next := range inOrder {
			if _, err := Receive(ctx, next.done); err != nil {
				return err
			}
			if err := s.Consume(ctx, next.job); err != nil {
				return err
			}
		}
		return produceErr
	})
	return group.Wait()
}

// Each calls work once for each worker, in parallel, and waits for them all.
func Each(ctx context.Context, workers int, work func(ctx context.Context, worker int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for worker := range workers {
		group.Go(func() error { return work(ctx, worker) })
	}
	return group.Wait()
}

// A Collector takes what one worker produces. Whoever fills it and whoever
// implements it need not know each other.
type Collector[Batch any] interface {
	// Add copies what it keeps of a batch.
	Add(ctx context.Context, batch Batch) error
	// Flush passes on whatever is held back.
	Flush(ctx context.Context) error
}
