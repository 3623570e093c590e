package ingest

import (
	"context"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// CutPoints finds offsets between an object's records, each about the given bytes after the last.
func (s *SourceConfig) CutPoints(ctx context.Context, object location.Object, apart int64) (points []int64, err error) {
	chunks, done, err := s.openChunks(ctx, object, int(min(apart/16+1, 64<<10)), record.Position{})
	defer done()
	for at := int64(0); err == nil && at+apart < object.Size; {
		if at, err = chunks.SeekTo(at + apart); err == nil && at < object.Size {
			points = append(points, at)
		}
	}
	return points, onlyFetch(object, err)
}

// EndOf cuts an object into chunks from a position, and returns where they end.
func (s *SourceConfig) EndOf(ctx context.Context, object location.Object, from record.Position) (record.Position, error) {
	chunks, done, err := s.openChunks(ctx, object, s.ChunkSize, from)
	defer done()
	for chunk := new(codec.Chunk); err == nil; from = chunks.Position() {
		err = chunks.Next(chunk)
	}
	return from, onlyFetch(object, err)
}

// onlyFetch drops a fault in the data, which only ends a search early. The reading will report it, in its turn.
func onlyFetch(object location.Object, err error) error {
	if fault.IsFetch(err) {
		return WithSource(object.Name, err)
	}
	return nil
}
