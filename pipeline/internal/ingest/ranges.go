package ingest

import (
	"context"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// CutPoints finds offsets between an object's records, about so far apart. A fault
// in the data only ends the search: reading will report it, in its turn.
func (s *SourceConfig) CutPoints(ctx context.Context, object location.Object, apart int64) (points []int64, err error) {
	content, done, err := object.Open(ctx, s.Memory, &s.Meter.Done)
	if err != nil {
		return nil, WithSource(object.Name, err)
	}
	defer done()
	chunks, err := s.Codec.NewReader(ctx, codec.Input{
		Name: object.Name, Reader: content, ChunkSize: int(min(apart/16+1, 64<<10)), Memory: s.Memory,
	})
	for at := int64(0); err == nil && at+apart < object.Size; {
		if at, err = chunks.SeekTo(at + apart); err == nil && at < object.Size {
			points = append(points, at)
		}
	}
	if fault.IsFetch(err) {
		return nil, WithSource(object.Name, err)
	}
	return points, nil
}

// EndOf cuts an object into chunks from a position, and returns where they end. As for
// CutPoints, a fault in the data only ends them early.
func (s *SourceConfig) EndOf(ctx context.Context, object location.Object, from record.Position) (record.Position, error) {
	content, done, err := object.Open(ctx, s.Memory, &s.Meter.Done)
	if err != nil {
		return from, WithSource(object.Name, err)
	}
	defer done()
	chunks, err := s.Codec.NewReader(ctx, codec.Input{Name: object.Name, Reader: content, ChunkSize: s.ChunkSize, Memory: s.Memory, From: from})
	for chunk := new(codec.Chunk); err == nil; from = chunks.Position() {
		err = chunks.Next(chunk)
	}
	if fault.IsFetch(err) {
		return from, WithSource(object.Name, err)
	}
	return from, nil
}
