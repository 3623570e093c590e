package pipeline

import (
	"cmp"
	"context"
	"io"

	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// A Source is a stream of bytes to read records from.
type Source interface {
	// Name appears in errors, and its extension tells the format.
	Name() string
	// Open is called once. The pipeline closes the reader.
	Open(ctx context.Context) (io.ReadCloser, error)
}

// ReaderSource returns a source that reads from r, and does not close it.
func ReaderSource(name string, r io.Reader) Source { return readerSource{name, r} }

type readerSource struct {
	name   string
	reader io.Reader
}

func (s readerSource) Name() string { return s.name }

func (s readerSource) Open(context.Context) (io.ReadCloser, error) {
	return io.NopCloser(s.reader), nil
}

// A Sink takes the bytes of a ranking, from one goroutine at a time.
type Sink interface {
	io.Writer
	// Commit is called after the last write, and makes the ranking durable.
	Commit() error
	// Abort is called instead of Commit, or after it has failed.
	Abort()
}

// WriterSink returns a sink that writes to w, and does not close it.
func WriterSink(w io.Writer) Sink { return writerSink{w} }

type writerSink struct{ io.Writer }

func (writerSink) Commit() error { return nil }
func (writerSink) Abort()        {}

// A destination is a caller's loop or sink, or else an address.
type destination struct {
	loop      sink.Opener
	sink      Sink
	address   string
	stoppable bool // a blocked call of the sink may be left behind
	used      bool
}

func (d *destination) open(ctx context.Context, env *location.Env) (*location.Output, error) {
	if d.loop != nil {
		return location.ToSink(d.loop), nil
	}
	if d.sink == nil {
		return location.OpenOutput(ctx, env, cmp.Or(d.address, location.Stdio))
	}
	return location.ToDrafts(env, func(context.Context) (location.Draft, error) {
		d.used = true
		if d.stoppable {
			return location.Stoppable(ctx, d.sink), nil
		}
		return d.sink, nil
	}), nil
}

// publish opens the destination for a single ranking, which is committed if write succeeds.
func (d *destination) publish(ctx context.Context, env *location.Env, write func(sink.Opener) error) error {
	output, err := d.open(ctx, env)
	if err != nil {
		return err
	}
	defer output.Close()
	return output.Publish(ctx, write)
}

// abortIfUnused tells a caller's sink of a job that failed before it could publish.
func (d *destination) abortIfUnused() {
	if d.sink != nil && !d.used {
		d.sink.Abort()
	}
}

// Scheme returns the start of an address, such as "s3://" or "gs://", or "" if it is a path on this machine.
func Scheme(address string) string { return location.SchemePrefix(address) }
