package ingest

import (
	"context"
	"errors"
	"io"
	"iter"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A SourceConfig is the inputs, and how to cut them into chunks.
type SourceConfig struct {
	Inputs *location.Inputs
	// Values, if not nil, are read after the objects.
	Values iter.Seq2[Values, error]
	Codec  *codec.Codec
	Query  *query.Query
	// Follow, if not nil, reads the inputs in place of this package, as they grow.
	Follow func(context.Context, *Feed) error
	// UnexpectedHistory means that the rules were chosen for there being no hand history.
	UnexpectedHistory bool
	// PerBlock numbers the blocks across inputs, so each must be read after the last.
	PerBlock  bool
	ChunkSize int
	BatchRows int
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

// openChunks opens an object, to be cut into chunks from a position on. The caller calls done even after an error.
func (s *SourceConfig) openChunks(ctx context.Context, object location.Object, size int, from record.Position) (_ *codec.Reader, done func(), err error) {
	content, done, err := object.Open(ctx, s.Memory, &s.Meter.Done)
	if err != nil {
		return nil, func() {}, err
	}
	chunks, err := s.Codec.NewReader(ctx, codec.Input{Name: object.Name, Reader: content, ChunkSize: size, Memory: s.Memory, From: from})
	return chunks, done, err
}

// A Feed fills work items from a source, and advances the state's positions.
type Feed struct {
	SourceConfig
	state *State
	items *queue
	small gathered
}

func (f *Feed) read(ctx context.Context) error {
	err := f.Inputs.Each(func(number int, object location.Object) error {
		if number < f.state.Bookmark.Input {
			return nil
		}
		if f.isSmall(number, object) {
			return f.gather(ctx, number, object)
		}
		if err := f.sendGathered(ctx); err != nil {
			return err
		}
		return f.readObject(ctx, number, object)
	})
	if err == nil {
		err = f.sendGathered(ctx)
	}
	if err == nil && f.Values != nil {
		err = f.readValues(ctx)
	}
	if err != nil {
		return err
	}
	for topic := range f.Inputs.Topics {
		if err := f.ReadTopic(ctx, topic, f.Memory); err != nil {
			return err
		}
	}
	return nil
}

func (f *Feed) readObject(ctx context.Context, number int, object location.Object) error {
	bookmark := &f.state.Bookmark
	from := bookmark.Position
	if bookmark.Input != number { // the objects between were skipped
		from = record.Position{Block: from.Block}
	}
	chunks, done, err := f.openChunks(ctx, object, f.ChunkSize, from)
	defer done()
	if err != nil {
		return WithSource(object.Name, err)
	}
	for last := false; !last; {
		item, err := f.items.get(ctx, object.Name)
		if err != nil {
			return err
		}
		err = chunks.Next(&item.chunk)
		last = errors.Is(err, io.EOF)
		next := Bookmark{number, chunks.Position()}
		if last {
			next = Bookmark{next.Input + 1, record.Position{Block: next.Position.Block}}
		} else if err != nil {
			return WithSource(object.Name, err)
		}
		item.last, item.goesOn = last, object.End > 0
		if err := f.items.put(ctx, item, func() { *bookmark = next }); err != nil {
			return err
		}
	}
	return nil
}
