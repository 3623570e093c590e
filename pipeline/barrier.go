package pipeline

import (
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/showdown/showdown/pipeline/internal/flow"
)

// checkpointInterval leaves time to save within the promised 30 seconds.
const checkpointInterval = 20 * time.Second

// withCheckpoints takes checkpoints by the clock while read runs, and a last
// one after it. Those that full buffers call for are taken by dispatch.
func (r *reading) withCheckpoints(ctx context.Context, read func(context.Context) error) error {
	if r.keeper == nil {
		return read(ctx)
	}
	r.clock = time.NewTicker(r.budget.checkpointEach)
	defer r.clock.Stop()
	finished := make(chan struct{})
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(finished)
		return read(running)
	})
	group.Go(func() (err error) {
		for err == nil {
			select {
			case <-finished:
				return nil
			case <-r.clock.C:
				r.sending.Lock()
				err = r.checkpoint(running)
				r.sending.Unlock()
			}
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	return r.checkpoint(ctx)
}

// checkpoint is a barrier. With the sources held back by the caller, it waits
// for all that was sent to be settled, and so finds every stage at one place in
// the input.
func (r *reading) checkpoint(ctx context.Context) error {
	// A failed spill may have lost records, so no later checkpoint can be trusted.
	if r.checkpointErr == nil {
		r.checkpointErr = r.saveProgress(ctx)
	}
	return r.checkpointErr
}

func (r *reading) saveProgress(ctx context.Context) error {
	if _, err := flow.Receive(ctx, r.lastSent); err != nil {
		return err
	}
	if err := r.collect(ctx); err != nil {
		return err
	}
	if err := r.sorted.SpillAll(ctx); err != nil {
		return err
	}
	now := progress{Bookmark: r.bookmark, Tally: r.tally, Runs: r.sorted.Runs()}
	now.Tally.Categories = maps.Clone(r.tally.Categories)
	for _, topic := range r.topics {
		now.Topics = append(now.Topics, snapshot{slices.Clone(topic.Ranges), topic.Window})
	}
	r.clock.Reset(r.budget.checkpointEach)
	return r.keeper.save(now)
}
