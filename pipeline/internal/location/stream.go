package location

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A Source is bytes that can be read once.
type Source interface {
	Name() string
	Open(ctx context.Context) (io.ReadCloser, error)
}

// A stream is the store of one source. It reads through a goroutine, because
// nothing interrupts a blocked read of a terminal or a pipe, and a job must
// still be able to stop.
type stream struct {
	name string
	open func(context.Context) (io.ReadCloser, error)
	id   string // see Object
	slow bool   // Peek takes only what comes first
	head []byte // peeked at, and still to be read

	pipe   *io.PipeReader // nil until the source is opened
	cancel context.CancelCauseFunc
	copied chan struct{}
}

func (s *stream) List(_ context.Context, visit func(Object) error) error {
	return visit(Object{Name: s.name, Stream: true, id: s.id})
}

func (s *stream) start(ctx context.Context) {
	if s.pipe != nil {
		return
	}
	var feed *io.PipeWriter
	s.pipe, feed = io.Pipe()
	s.copied = make(chan struct{})
	ctx, s.cancel = context.WithCancelCause(ctx)
	context.AfterFunc(ctx, func() { feed.CloseWithError(context.Cause(ctx)) })
	go func() {
		defer close(s.copied)
		feed.CloseWithError(s.copyTo(ctx, feed))
	}()
}

func (s *stream) copyTo(ctx context.Context, to io.Writer) error {
	from, err := s.open(ctx)
	if err != nil {
		return err
	}
	stop := context.AfterFunc(ctx, func() { _ = from.Close() })
	_, err = io.CopyBuffer(to, meteredReader{ctx, from, new(atomic.Int64)}, make([]byte, 256<<10))
	if stop() {
		err = errors.Join(err, from.Close())
	}
	return err
}

func (s *stream) Open(ctx context.Context, _ Object) (io.ReadCloser, error) {
	s.start(ctx)
	context.AfterFunc(ctx, func() { s.cancel(context.Cause(ctx)) }) // Peek may have started it under another context
	head := s.head
	s.head = nil
	return struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(head), s.pipe), s}, nil
}

// blockedReadGrace is how long a job that is over waits for a read to return.
const blockedReadGrace = 100 * time.Millisecond

func (s *stream) Close() error {
	if s.pipe == nil {
		return nil
	}
	s.pipe = nil
	s.cancel(nil)
	select {
	case <-s.copied:
	case <-time.After(blockedReadGrace):
	}
	return nil
}

// PeekSize is the most that Peek reads of a stream. It is more than any compressed block.
const PeekSize = 256 << 10

// Peeked returns how many bytes Peek has read of a stream.
func (o Object) Peeked() int {
	if s, isStream := o.store.(*stream); isStream {
		return len(s.head)
	}
	return 0
}

// Peek is like Open, but returns only the start of a stream, and leaves all of it
// to be read again.
func (o Object) Peek(ctx context.Context, memory int) (start io.Reader, done func(), err error) {
	s, isStream := o.store.(*stream)
	if !isStream {
		return o.Open(ctx, memory, new(atomic.Int64))
	}
	s.start(ctx)
	if err := s.readHead(); err != nil {
		return nil, nil, fault.Fetch{Err: err}
	}
	return compress.NewReader(bytes.NewReader(s.head), o.Name, s.head, memory)
}

func (s *stream) readHead() error {
	if !s.slow {
		more, err := io.ReadAll(io.LimitReader(s.pipe, int64(PeekSize-len(s.head))))
		s.head = append(s.head, more...)
		return err
	}
	if s.head != nil {
		return nil
	}
	s.head = make([]byte, PeekSize)
	n, err := io.ReadAtLeast(s.pipe, s.head, 1)
	s.head = s.head[:n]
	return unlessEOF(err)
}
