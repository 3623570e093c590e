package live

import (
	"context"
	"errors"
	"time"
)

// lastBoardGrace bounds the work of a job that was stopped.
const lastBoardGrace = 3 * time.Second

// Peek returns the board as it is, and leaves it to be published.
func (b *Board) Peek() (View, error) {
	view, err := b.view()
	b.changed = true
	return view, err
}

// Run calls fill, and meanwhile publishes a view after each interval, and a last one once
// fill has returned. The function fill must return when ctx ends, although its own context lasts a little longer.
func (b *Board) Run(ctx context.Context, interval time.Duration, fill func(context.Context) error, publish func(context.Context, View) error) error {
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

	filled := make(chan error)
	go func() { filled <- fill(finishing) }()
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case err := <-filled:
			if err != nil {
				return err
			}
			return errors.Join(context.Cause(ctx), publishView(ctx.Err() == nil))
		case <-ticker.C:
			if err := publishView(false); err != nil {
				stop(err)
				<-filled
				return err
			}
		}
	}
}
