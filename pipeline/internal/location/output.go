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
		return nil, fault.Usagef(fault.FieldOf(flag), "%s %s: that kind of address can only be read", flag, address)
	}
	draft, err := schemeOf(address).create(ctx, env, flag, address)
	if err != nil {
		return nil, err
	}
	return compressed(draft, address)
}

// OpenFolder refuses an address at which no folder can be written.
func OpenFolder(ctx context.Context, env *Env, address string) (Folder, error) {
	if schemeOf(address).openFolder == nil {
		return nil, fault.Usagef("Output", "--output %s: that kind of address has no folders", address)
	}
	return schemeOf(address).openFolder(ctx, env, address)
}

// An Output is where a job's rows go: one ranking, or one live board after another.
type Output struct {
	// Publish begins a ranking or a board, and commits it if write succeeds.
	Publish func(ctx context.Context, write func(sink.Opener) error) error
	// Close ends any connections.
	Close func()
}

// OpenOutput returns the output at an address.
func OpenOutput(ctx context.Context, env *Env, address string) (*Output, error) {
	if IsTopic(address) {
		return openTopicOutput(ctx, &env.Kafka, address)
	}
	return ToDrafts(env, func(ctx context.Context) (Draft, error) { return Create(ctx, env, "--output", address) }), nil
}

// ToSink returns an output that has nothing to commit.
func ToSink(open sink.Opener) *Output {
	return &Output{Close: func() {}, Publish: func(_ context.Context, write func(sink.Opener) error) error { return write(open) }}
}

// ToDrafts returns an output that asks for a draft each time it publishes.
func ToDrafts(env *Env, create func(context.Context) (Draft, error)) *Output {
	return &Output{Close: func() {}, Publish: func(ctx context.Context, write func(sink.Opener) error) error {
		draft, err := create(ctx)
		if err != nil {
			return err
		}
		var files []disk.File // A sink does not close its scratch files.
		defer func() {
			for _, file := range files {
				_ = file.Close() // its content is no longer needed
			}
		}()
		open := sink.ToWriter(closable{draft}, func() (io.ReadWriteSeeker, error) {
			file, err := env.scratch()
			if err == nil {
				files = append(files, file)
			}
			return file, err
		})
		return CommitAfter(draft, func() error { return write(open) })
	}}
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
	return fault.Usagef(fault.FieldOf(flag), "%s %s: that is a folder", flag, address)
}
