package jsonl

import (
	"bytes"

	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

// A lineSplitter reads one object from each line, so a bad line costs only itself.
type lineSplitter struct {
	*stream.Stream
	ownKeys []bool
}

func (s lineSplitter) Next(chunk *record.Chunk) error {
	data, position, err := s.Stream.Next(chunk.Data, stream.WholeLines)
	if err != nil {
		return err
	}
	chunk.Data = data
	chunk.Decode = func(b *record.Batcher) {
		objects := NewObjects(b.Request, s.ownKeys)
		for line := range bytes.Lines(data) {
			if object := stream.TrimLine(line); len(object) > 0 && object[0] != '#' && !b.Stopped() {
				objects.Add(b, position, object)
			}
			position++
		}
	}
	return nil
}
