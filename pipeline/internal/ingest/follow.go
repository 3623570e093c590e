package ingest

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// Following says how to read inputs as they grow.
type Following struct {
	// Stop ends the sources but not the stages, so that all that was read is collected. Read then returns nil.
	Stop context.Context
	// Interval is the longest time between two looks at the files.
	Interval time.Duration
	MaxFiles int
	// DropsRepeats means that no harm comes of reading a record again. None does for a history in any case.
	DropsRepeats bool
	Logger       zerolog.Logger
}

// follow reads all inputs side by side. It returns early only if none can grow any more.
func (r *reader) follow(ctx context.Context) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer context.AfterFunc(r.Follow.Stop, func() { stop(nil) })()
	sources, ctx := errgroup.WithContext(ctx)
	for topic := range r.Inputs.Topics {
		sources.Go(func() error { return r.readTopic(ctx, topic, r.Memory/len(r.Inputs.Topics)) })
	}
	sources.Go(func() error {
		err := r.Inputs.Each(func(_ int, object location.Object) error {
			if object.Stream {
				sources.Go(func() error { return r.readPipe(ctx, object) })
			}
			return nil
		})
		if err != nil || !r.Inputs.HasPaths() {
			return err
		}
		return newTailer(r).run(ctx)
	})
	if err := sources.Wait(); r.Follow.Stop.Err() == nil {
		return err
	}
	return nil
}

func (r *reader) readPipe(ctx context.Context, object location.Object) error {
	content, done, err := object.Open(ctx, r.Memory, &r.Meter.Done)
	if err == nil {
		defer done()
		in := codec.Input{Name: object.Name, Reader: content, Growth: codec.Piped}
		_, err = r.sendChunks(ctx, object.Name, in, nil, func(*codec.Reader) (func(), error) { return func() {}, nil })
	}
	if err != nil && ctx.Err() == nil {
		return withSource(object.Name, err)
	}
	return err
}

// sendChunks sends what an input holds now, and adds its records to a print, if there is one.
// After each chunk, mark says how to advance the state.
func (r *reader) sendChunks(ctx context.Context, source string, in codec.Input, records *recordPrint, mark func(*codec.Reader) (advance func(), err error)) (*codec.Reader, error) {
	in.ChunkSize, in.Memory = r.ChunkSize, r.Memory
	chunks, err := r.Schema.NewReader(ctx, in)
	for err == nil {
		var item *workItem
		if item, err = r.items.get(ctx, source); err != nil {
			return nil, err
		}
		item.print = records
		var advance func()
		if err = chunks.Next(&item.chunk); err == nil {
			advance, err = mark(chunks)
		}
		if err != nil {
			r.items.free.Put(item)
			break
		}
		err = r.items.put(ctx, item, advance)
	}
	if errors.Is(err, io.EOF) {
		return chunks, nil
	}
	return nil, err
}
