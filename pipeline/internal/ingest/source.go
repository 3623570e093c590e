package ingest

import (
	"context"
	"errors"
	"io"
	"iter"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
)

// A SourceConfig is the inputs, and how to cut them into chunks.
type SourceConfig struct {
	Inputs *location.Inputs
	// Values, if not nil, are read after the objects.
	Values iter.Seq2[Values, error]
	Schema *codec.Schema
	// Follow, if not nil, reads the inputs as they grow.
	Follow *Following
	// PerBlock numbers the blocks across inputs, so each must be read after the last.
	PerBlock  bool
	ChunkSize int
	Memory    int // for decompressing and fetching
	Meter     *meter.Meter
}

// phase measures what is left to read, if it is all in one unit and has an end.
func (s *SourceConfig) phase(from *State) (meter.Phase, error) {
	phase := meter.Phase{Name: "read", InBytes: s.Inputs.Count > 0}
	known := s.Follow == nil && s.Values == nil && (s.Inputs.Count == 0 || len(s.Inputs.Topics) == 0)
	err := s.Inputs.Each(func(number int, object location.Object) error {
		known = known && !object.Stream
		phase.Total += object.Size
		if number < from.Bookmark.Input {
			phase.Done = phase.Total
		}
		return nil
	})
	for _, topic := range from.Topics {
		phase.Total += topic.Offsets()
	}
	if !known {
		phase.Done, phase.Total = 0, 0
	}
	return phase, err
}

// A reader fills work items from a source, and advances the state's positions.
type reader struct {
	SourceConfig
	state *State
	items *queue
	small gathered
}

func (r *reader) read(ctx context.Context) error {
	err := r.Inputs.Each(func(number int, object location.Object) error {
		if number < r.state.Bookmark.Input {
			return nil
		}
		if r.isSmall(number, object) {
			return r.gather(ctx, number, object)
		}
		if err := r.sendGathered(ctx); err != nil {
			return err
		}
		return r.readObject(ctx, number, object)
	})
	if err == nil {
		err = r.sendGathered(ctx)
	}
	if err == nil && r.Values != nil {
		err = r.readValues(ctx)
	}
	if err != nil {
		return err
	}
	for topic := range r.Inputs.Topics {
		if err := r.readTopic(ctx, topic, r.Memory); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readObject(ctx context.Context, number int, object location.Object) error {
	content, done, err := object.Open(ctx, r.Memory, &r.Meter.Done)
	if err != nil {
		return withSource(object.Name, err)
	}
	defer done()
	bookmark := &r.state.Bookmark
	from := bookmark.Position
	if bookmark.Input != number { // the objects between were skipped
		from = codec.Position{Block: from.Block}
	}
	chunks, err := r.Schema.NewReader(ctx, codec.Input{
		Name: object.Name, Reader: content, ChunkSize: r.ChunkSize, Memory: r.Memory, From: from,
	})
	if err != nil {
		return withSource(object.Name, err)
	}
	for last := false; !last; {
		item, err := r.items.get(ctx, object.Name)
		if err != nil {
			return err
		}
		err = chunks.Next(&item.chunk)
		last = errors.Is(err, io.EOF)
		next := Bookmark{number, chunks.Position()}
		if last {
			next = Bookmark{next.Input + 1, codec.Position{Block: next.Position.Block}}
		} else if err != nil {
			return withSource(object.Name, err)
		}
		item.last, item.goesOn = last, object.End > 0
		if err := r.items.put(ctx, item, func() { *bookmark = next }); err != nil {
			return err
		}
	}
	return nil
}
