package s3

import (
	"context"
	"io"
	"net/http"
	"sync"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

const (
	minPartSize = 5 << 20
	spools      = 4 // One spool is filled while the others are sent.
)

// partSize doubles every 1,000 parts, since the object's size is not known in advance.
// The 10,000 parts that a store allows then hold 4.8 TiB.
func partSize(number int) int64 { return minPartSize << ((number - 1) / 1000) }

// An Upload writes an object, which appears at Commit. An object that fits in a part takes one request.
type Upload struct {
	// The first failure ends ctx.
	ctx    context.Context
	cancel context.CancelCauseFunc
	whole  multipart

	all     [spools]disk.Spool
	free    flow.Pool[disk.Spool]
	current *disk.Spool
	number  int // of the current part
	sending sync.WaitGroup
}

// NewUpload sends no request yet. Of the parts on their way, what does not fit in memory
// goes to scratch files.
func (c *Client) NewUpload(ctx context.Context, at Path, memory int, scratch func() (disk.File, error)) *Upload {
	u := &Upload{whole: multipart{client: c, at: at}, free: make(flow.Pool[disk.Spool], spools), number: 1}
	u.ctx, u.cancel = context.WithCancelCause(ctx)
	for i := range u.all {
		u.all[i] = disk.Spool{MaxHeld: memory / spools, Scratch: scratch}
		u.free.Put(&u.all[i])
	}
	u.current = <-u.free
	return u
}

func (u *Upload) Write(p []byte) (written int, err error) {
	for written < len(p) && u.ctx.Err() == nil {
		if room := partSize(u.number) - u.current.Size(); room == 0 {
			err = u.nextPart()
		} else {
			n := int(min(room, int64(len(p)-written)))
			_, err = u.current.Write(p[written : written+n])
			written += n
		}
		if err != nil {
			u.cancel(err)
		}
	}
	return written, context.Cause(u.ctx)
}

// nextPart sends the current part, and waits for a spool to put the next in.
func (u *Upload) nextPart() error {
	if u.number == maxParts {
		return &Error{Kind: Refused, Reason: "it is larger than an object can be"}
	}
	if u.number == 1 {
		if err := u.whole.begin(u.ctx); err != nil {
			return err
		}
	}
	u.sendCurrent()
	next, err := u.free.Get(u.ctx)
	if err != nil {
		return err
	}
	next.Reset()
	u.current, u.number = next, u.number+1
	return nil
}

func (u *Upload) sendCurrent() {
	part, number := u.current, u.number
	u.sending.Go(func() {
		if err := u.whole.sendPart(u.ctx, number, io.NewSectionReader(part, 0, part.Size())); err != nil {
			u.cancel(err)
		}
		u.free.Put(part)
	})
}

// Commit must be followed by Abort if it fails.
func (u *Upload) Commit() error {
	defer u.release()
	if u.number > 1 && u.ctx.Err() == nil {
		u.sendCurrent()
		u.sending.Wait()
	}
	switch {
	case u.ctx.Err() != nil:
		return context.Cause(u.ctx)
	case u.number == 1:
		return u.whole.client.do(u.ctx, request{method: http.MethodPut, at: u.whole.at, body: io.NewSectionReader(u.current, 0, u.current.Size())})
	}
	return u.whole.complete(u.ctx)
}

// Abort reports an upload that it could not remove.
func (u *Upload) Abort() error {
	u.release()
	return u.whole.abort(u.ctx)
}

func (u *Upload) release() {
	u.cancel(io.ErrClosedPipe)
	u.sending.Wait()
	for i := range u.all {
		u.all[i].Close()
	}
}
