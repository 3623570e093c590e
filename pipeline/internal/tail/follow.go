// Package tail reads inputs as they grow: files that are written, rotated or saved again, pipes and topics.
//
// A live board forgets the records that are beaten, so it can take none back. A file is therefore known by
// its content, each record is read once, and after a correction all files are read again.
//
// Read follow.go, filemark.go and tail.go first. files.go tells which file is which, and edits.go what has
// become of a file that has changed. aside.go is for files that cannot be read. openfile.go, recheck.go and recordprint.go compare contents.
package tail

import (
	"context"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// Config says how to read inputs as they grow.
type Config struct {
	// Stop ends the sources but not the stages, so that all that was read is collected.
	Stop context.Context
	// Marks is kept up to date, by way of [ingest.Feed.Change].
	Marks *Marks
	// Interval is the longest time between two looks at the files.
	Interval time.Duration
	MaxFiles int
	// DropsRepeats means that no harm comes of reading a record again. None does for a history in any case.
	DropsRepeats bool
	// FailsOnError means that a file which cannot be read ends the job, and is not set aside.
	FailsOnError bool
	Logger       zerolog.Logger
}

// Follow reads all inputs side by side. It returns early only if none can grow any more, and returns nil after Stop.
func (c Config) Follow(ctx context.Context, feed *ingest.Feed) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer context.AfterFunc(c.Stop, func() { stop(nil) })()
	sources, ctx := errgroup.WithContext(ctx)
	for topic := range feed.Inputs.Topics {
		sources.Go(func() error { return feed.ReadTopic(ctx, topic, feed.Memory/len(feed.Inputs.Topics)) })
	}
	sources.Go(func() error {
		err := feed.Inputs.Each(func(_ int, object location.Object) error {
			if object.Stream {
				sources.Go(func() error { return readPipe(ctx, feed, object) })
			}
			return nil
		})
		if err != nil || !feed.Inputs.HasPaths() {
			return err
		}
		return (&tailer{Config: c, Feed: feed, sightings: make(map[string]*sighting)}).run(ctx)
	})
	if err := sources.Wait(); c.Stop.Err() == nil {
		return err
	}
	return nil
}

func readPipe(ctx context.Context, feed *ingest.Feed, object location.Object) error {
	content, done, err := object.Open(ctx, feed.Memory, &feed.Meter.Done)
	if err == nil {
		defer done()
		in := codec.Input{Name: object.Name, Reader: content, Growth: codec.Piped}
		_, err = feed.SendChunks(ctx, object.Name, in, nil, func(*codec.Reader) (func(), error) { return func() {}, nil })
	}
	if err != nil && ctx.Err() == nil {
		return ingest.WithSource(object.Name, err)
	}
	return err
}
