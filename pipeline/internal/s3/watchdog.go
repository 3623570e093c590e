package s3

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"
)

// A watchdog ends a request on which no byte has moved for a while. A deadline
// would also end a request that is only large.
type watchdog struct {
	timer    *time.Timer
	patience time.Duration
	cancel   context.CancelCauseFunc

	lending sync.Mutex
	stopped bool
}

func newWatchdog(ctx context.Context, patience time.Duration) (context.Context, *watchdog) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing was sent or received for %v", patience)) })
	return ctx, &watchdog{timer: timer, patience: patience, cancel: cancel}
}

func (w *watchdog) stop() {
	w.lending.Lock()
	defer w.lending.Unlock()
	w.stopped = true
	w.timer.Stop()
	w.cancel(nil)
}

// watch counts each read as a sign of life.
func (w *watchdog) watch(r io.Reader) io.ReadCloser {
	return readFunc(func(p []byte) (int, error) {
		w.timer.Reset(w.patience)
		return r.Read(p)
	})
}

// lend watches the body of a request, and takes it back at the stop. After an early
// reply the transport may go on reading, while the owner fills it with other bytes.
func (w *watchdog) lend(body io.Reader) io.ReadCloser {
	watched := w.watch(body)
	return readFunc(func(p []byte) (int, error) {
		w.lending.Lock()
		defer w.lending.Unlock()
		if w.stopped {
			return 0, io.ErrClosedPipe
		}
		return watched.Read(p)
	})
}

type readFunc func([]byte) (int, error)

func (f readFunc) Read(p []byte) (int, error) { return f(p) }
func (readFunc) Close() error                 { return nil }
