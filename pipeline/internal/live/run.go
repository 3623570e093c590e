package live

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Publisher writes one state of a board.
type Publisher func(context.Context, View) error

// lastBoardGrace bounds the work of a job that was stopped.
const lastBoardGrace = 3 * time.Second

// Peek returns the board as it is, and leaves it to be published.
func (b *Board) Peek() (View, error) {
	view, err := b.view()
	b.changed = true
	return view, err
}

// Run calls fill, and meanwhile publishes a view after each interval, and a last one once
// fill has returned. That must do so when ctx ends: its own context lasts a little longer.
func (b *Board) Run(ctx context.Context, interval time.Duration, fill func(context.Context) error, publish Publisher) error {
	// A signal does not cut a board off, unless it takes too long.
	finishing, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(lastBoardGrace, func() { stop(context.Cause(ctx)) })
	})()
	publishView := func(last bool) error {
		view, err := b.view()
		if err != nil {
			return err
		}
		view.Last = last
		return publish(finishing, view)
	}

	group, running := errgroup.WithContext(finishing)
	filled := make(chan struct{})
	group.Go(func() error {
		defer close(filled)
		return fill(running)
	})
	group.Go(func() error {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-filled:
				return nil
			case <-ticker.C:
				if err := publishView(false); err != nil {
					return err
				}
			}
		}
	})
	if err := group.Wait(); err != nil {
		return err
	}
	return errors.Join(context.Cause(ctx), publishView(ctx.Err() == nil))
}
