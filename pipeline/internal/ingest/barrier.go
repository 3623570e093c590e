package ingest

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/showdown/showdown/pipeline/internal/flow"
)

// Checkpoints makes a job's progress durable.
type Checkpoints interface {
	// Interval is the longest time between two checkpoints.
	Interval() time.Duration
	// Due reports whether one should be taken sooner.
	Due() bool
	// Save is called while all stages are idle, and all collectors flushed. The last call follows the reading.
	Save(ctx context.Context, state State, last bool) error
}

// A barrier takes checkpoints: it holds the source back until every item sent is
// finished, so that all stages are at one place in the input.
type barrier struct {
	*Feed
	checkpoints Checkpoints
	workers     workers
	readSource  func(context.Context) error

	clock *time.Ticker
	err   error
}

// read takes checkpoints by the clock while the source is read, and a last one after it.
func (b *barrier) read(ctx context.Context) error {
	b.items.afterSend = func(ctx context.Context) error {
		if !b.checkpoints.Due() {
			return nil
		}
		return b.checkpoint(ctx, false)
	}
	b.clock = time.NewTicker(b.checkpoints.Interval())
	defer b.clock.Stop()
	finished := make(chan struct{})
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(finished)
		return b.readSource(running)
	})
	group.Go(func() (err error) {
		for err == nil {
			select {
			case <-finished:
				return nil
			case <-b.clock.C:
				b.Change(func() { err = b.checkpoint(running, false) })
			}
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	return b.checkpoint(ctx, true)
}

// checkpoint must be called while no item can be sent.
func (b *barrier) checkpoint(ctx context.Context, last bool) error {
	// A failed spill may have lost records, so no later checkpoint can be trusted.
	if b.err == nil {
		b.err = b.save(ctx, last)
	}
	return b.err
}

func (b *barrier) save(ctx context.Context, last bool) error {
	if _, err := flow.Receive(ctx, b.items.lastSent); err != nil {
		return err
	}
	b.workers.addTo(&b.state.Tally)
	if err := b.workers.flush(ctx); err != nil {
		return err
	}
	defer b.clock.Reset(b.checkpoints.Interval())
	return b.checkpoints.Save(ctx, b.state.clone(), last)
}
