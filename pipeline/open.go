package pipeline

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/compress"
)

// A transportError is a failure to fetch bytes, as opposed to a fault in them.
type transportError struct{ error }

func (e transportError) Unwrap() error { return e.error }

// meteredReader counts bytes, marks errors, and stops when ctx ends.
type meteredReader struct {
	ctx   context.Context
	r     io.Reader
	count *atomic.Int64
}

func (m meteredReader) Read(p []byte) (int, error) {
	if m.ctx.Err() != nil {
		return 0, transportError{context.Cause(m.ctx)}
	}
	return m.note(m.r.Read(p))
}

func (m meteredReader) note(n int, err error) (int, error) {
	m.count.Add(int64(n))
	if err != nil && err != io.EOF { //nolint:errorlint // a Reader returns io.EOF bare
		err = transportError{err}
	}
	return n, err
}

// meteredFile can also be read out of order.
type meteredFile struct {
	meteredReader
	file seekableReader
}

type seekableReader interface {
	io.ReadSeeker
	io.ReaderAt
}

func (m meteredFile) ReadAt(p []byte, offset int64) (int, error) {
	return m.note(m.file.ReadAt(p, offset))
}

func (m meteredFile) Seek(offset int64, whence int) (int64, error) {
	position, err := m.file.Seek(offset, whence)
	if whence == io.SeekStart {
		m.count.Add(offset) // a resumed job skips what is done
	}
	_, err = m.note(0, err)
	return position, err
}

// withBytes calls read with an input's bytes, decompressed, and sorts out
// whether an error is the input's fault.
func (j *job) withBytes(ctx context.Context, in *input, read func(io.Reader) error) error {
	open := j.openFile
	if in.file == nil {
		open = j.openSource
	}
	raw, head, closeRaw, err := open(ctx, in)
	if err != nil {
		return blame(in.name, err)
	}
	defer closeRaw()
	plain, closePlain, err := compress.NewReader(raw, in.name, head, j.budget.codec)
	if err != nil {
		return blame(in.name, err)
	}
	defer closePlain()
	return read(plain)
}

func (j *job) openFile(ctx context.Context, in *input) (r io.Reader, head []byte, done func(), err error) {
	file, err := j.config.fs.OpenFile(in.name, os.O_RDONLY, 0)
	if err != nil {
		return nil, nil, nil, transportError{err}
	}
	done = func() { _ = file.Close() }
	head = make([]byte, compress.MagicSize)
	n, err := file.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		done()
		return nil, nil, nil, transportError{err}
	}
	var content seekableReader = file
	if in.end > 0 {
		content = io.NewSectionReader(file, 0, in.end)
	}
	return meteredFile{meteredReader{ctx, content, &j.meter.done}, content}, head[:n], done, nil
}

// blockedReadGrace is how long a job that is over waits for a read to return.
const blockedReadGrace = 100 * time.Millisecond

// openSource reads through a goroutine, because nothing interrupts a blocked
// read of a terminal or a pipe, and a job must still be able to stop.
func (j *job) openSource(ctx context.Context, in *input) (r io.Reader, head []byte, done func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	pipe, feed := io.Pipe()
	context.AfterFunc(ctx, func() { feed.CloseWithError(context.Cause(ctx)) })
	fed := make(chan struct{})
	go func() {
		defer close(fed)
		feed.CloseWithError(copySource(ctx, feed, in.source))
	}()
	done = func() {
		cancel()
		select {
		case <-fed:
		case <-time.After(blockedReadGrace):
		}
	}
	buffered := bufio.NewReader(meteredReader{ctx, pipe, &j.meter.done})
	if head, err = buffered.Peek(compress.MagicSize); err != nil && !errors.Is(err, io.EOF) {
		done()
		return nil, nil, nil, err
	}
	return buffered, head, done, nil
}

func copySource(ctx context.Context, to io.Writer, source Source) error {
	from, err := source.Open(ctx)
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

// blame turns an error from reading into one that says whose fault it is.
func blame(source string, err error) error {
	if fault, ok := errors.AsType[*codec.Error](err); ok {
		return &InputError{Source: source, Position: fault.Line, Reason: fault.Reason}
	}
	failure, ok := errors.AsType[transportError](err)
	if !ok {
		return &InputError{Source: source, Reason: compress.Explain(err)}
	}
	pathErr, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok:
		return fmt.Errorf("%s: %w", source, failure.error)
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission):
		return &InputError{Source: source, Reason: pathErr.Err.Error()}
	}
	return pathErr
}
