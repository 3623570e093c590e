package ingest

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// Opening a small object costs more than decoding it. So the source only gathers such
// objects, and the workers open them.
const (
	maxSmallSize = 32 << 10
	maxGathered  = 64
)

// gathered is small objects that are not yet sent.
type gathered struct {
	objects []location.Object
	size    int64
	next    int // the number that follows theirs
}

func (f *Feed) isSmall(number int, object location.Object) bool {
	begun := number == f.state.Bookmark.Input && f.state.Bookmark.Position.Offset > 0
	return !begun && !f.PerBlock && object.Independent() && object.Size <= int64(min(maxSmallSize, f.ChunkSize)) && f.Codec.ReadsAsText(object.Name)
}

func (f *Feed) gather(ctx context.Context, number int, object location.Object) error {
	g := &f.small
	g.objects = slices.Grow(g.objects, maxGathered-len(g.objects))
	g.objects, g.size, g.next = append(g.objects, object), g.size+object.Size, number+1
	if len(g.objects) < maxGathered && g.size < int64(f.ChunkSize) {
		return nil
	}
	return f.sendGathered(ctx)
}

func (f *Feed) sendGathered(ctx context.Context) error {
	g := f.small
	if f.small = (gathered{}); len(g.objects) == 0 {
		return nil
	}
	item, err := f.items.get(ctx, "")
	if err != nil {
		return err
	}
	item.objects = g.objects
	return f.items.put(ctx, item, func() { f.state.Bookmark = Bookmark{Input: g.next} })
}

// decodeObjects stops at the first that has a fault.
func (w *worker) decodeObjects(ctx context.Context, item *workItem) error {
	for _, object := range item.objects {
		item.source = object.Name
		if err := w.decodeObject(ctx, item, object); err != nil || item.fault != nil {
			return err
		}
		item.last = true
		item.nextOutcome()
	}
	return nil
}

// decodeObject leaves a fault of the object in the item, to be reported in its turn.
func (w *worker) decodeObject(ctx context.Context, item *workItem, object location.Object) error {
	s := &w.SourceConfig
	object.AtOnce = true
	content, done, err := object.Open(ctx, s.Memory, &s.Meter.Done)
	if err != nil {
		item.fault = WithSource(object.Name, err)
		return nil
	}
	defer done()
	if compress.HasLargeWindow(content) { // the memory is enough for one worker at a time
		if err := item.awaitTurn(ctx); err != nil {
			return err
		}
	}
	chunks, err := s.Codec.NewReader(ctx, codec.Input{Name: object.Name, Reader: content, ChunkSize: s.ChunkSize})
	if err != nil {
		item.fault = WithSource(object.Name, err)
		return nil
	}
	for {
		switch err := chunks.Next(&item.chunk); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			item.fault = WithSource(object.Name, err)
			return nil
		}
		if err := w.decodeChunk(ctx, item); err != nil || item.fault != nil {
			return err
		}
		item.nextOutcome()
	}
}
