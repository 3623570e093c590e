package location

import (
	"context"
	"errors"
	"io"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// Create begins an object, which is compressed if its name calls for that. Errors
// name the flag that gave the address.
func Create(ctx context.Context, env *Env, flag, address string) (Draft, error) {
	if schemeOf(address).create == nil {
		return nil, fault.Usagef("%s %s: that kind of address can only be read", flag, address)
	}
	draft, err := schemeOf(address).create(ctx, env, flag, address)
	if err != nil {
		return nil, err
	}
	return compressed(draft, address)
}

// An Output is where a job's rows go: one ranking, or one live board after another.
type Output struct {
	begin   func(context.Context) (sink.Opener, ending, error)
	scratch func() (disk.File, error) // nil unless it takes bytes
	// Close ends any connections.
	Close func()
}

// OpenOutput returns the output at an address.
func OpenOutput(ctx context.Context, env *Env, address string) (*Output, error) {
	if !IsTopic(address) {
		return ToDrafts(env, func(ctx context.Context) (Draft, error) { return Create(ctx, env, "--output", address) }), nil
	}
	p, err := schemeOf(address).produce(ctx, env, address)
	if err != nil {
		return nil, err
	}
	return &Output{Close: p.Close, begin: func(ctx context.Context) (sink.Opener, ending, error) {
		draft := p.begin(ctx)
		return sink.ToMessages(draft.send), draft, nil
	}}, nil
}

// ToDrafts returns an output that asks for a draft each time it publishes.
func ToDrafts(env *Env, create func(context.Context) (Draft, error)) *Output {
	return &Output{Close: func() {}, scratch: env.scratch, begin: func(ctx context.Context) (sink.Opener, ending, error) {
		draft, err := create(ctx)
		return sink.ToWriter(closable{draft}), draft, err
	}}
}

// ToSink returns an output that has nothing to commit.
func ToSink(open sink.Opener) *Output {
	return &Output{Close: func() {}, begin: func(context.Context) (sink.Opener, ending, error) { return open, noEnding{}, nil }}
}

type noEnding struct{}

func (noEnding) Commit() error { return nil }
func (noEnding) Abort()        {}

// Publish begins a draft, and commits it if write succeeds.
func (o *Output) Publish(ctx context.Context, write func(sink.Opener) error) error {
	open, draft, err := o.begin(ctx)
	if err != nil {
		return err
	}
	var files []disk.File // A sink does not close its scratch files.
	defer func() {
		for _, file := range files {
			_ = file.Close() // its content is no longer needed
		}
	}()
	if o.scratch != nil {
		open = open.SpillingTo(func() (io.ReadWriteSeeker, error) {
			file, err := o.scratch()
			if err == nil {
				files = append(files, file)
			}
			return file, err
		})
	}
	return CommitAfter(draft, func() error { return write(open) })
}

// ErrOutputClosed means that the reader of an [Output] left before its end.
var ErrOutputClosed = errors.New("the output was closed")

// closable is a writer whose reader may leave early without that being a
// failure. Of no other pipe or socket is that true.
type closable struct{ io.Writer }

func (c closable) Write(p []byte) (int, error) {
	n, err := c.Writer.Write(p)
	if disk.IsClosedPipe(err) {
		err = ErrOutputClosed
	}
	return n, err
}

func outputIsFolder(flag, address string) error {
	return fault.Usagef("%s %s: that is a folder", flag, address)
}
