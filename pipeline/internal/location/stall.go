package location

import (
	"context"
	"time"
)

// stallGrace is how long a job that was stopped waits for a blocked call.
const stallGrace = 250 * time.Millisecond

// unlessStalled leaves a call behind if it is still blocked shortly after ctx has
// ended. Nothing interrupts a write to a full pipe, or the opening of a pipe that has
// no reader, and a job must still be able to stop.
func unlessStalled[T any](ctx context.Context, call func() (T, error)) (value T, stalled bool, err error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(stallGrace):
			return value, true, context.Cause(ctx)
		}
	}
	return result, false, err
}

// Stoppable returns a draft that gives up on a blocked write once ctx has ended.
// After that it makes no more calls of the draft that it wraps. The blocked write
// keeps its bytes, which is safe because a failed output is not written again.
func Stoppable(ctx context.Context, draft Draft) Draft { return &stoppable{ctx: ctx, draft: draft} }

type stoppable struct {
	ctx     context.Context
	draft   Draft
	stalled bool
}

func (s *stoppable) call(call func() (int, error)) (n int, err error) {
	if s.stalled {
		return 0, context.Cause(s.ctx)
	}
	n, s.stalled, err = unlessStalled(s.ctx, call)
	return n, err
}

func (s *stoppable) Write(p []byte) (int, error) {
	return s.call(func() (int, error) { return s.draft.Write(p) })
}

func (s *stoppable) Commit() error {
	_, err := s.call(func() (int, error) { return 0, s.draft.Commit() })
	return err
}

func (s *stoppable) Abort() {
	if !s.stalled {
		s.draft.Abort()
	}
}
