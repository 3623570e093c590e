package jsonl

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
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
		objects := NewObjects(b, s.ownKeys)
		defer objects.Close()
		for at := 0; at < len(data) && !b.Stopped(); {
			at, position = objects.setLines(at, position)
			objects.readWindow()
		}
	}
	return nil
}

// setLines fills an empty window with the lines from an offset on. It takes the position of the first, and returns the offset and position of the next.
func (w *window) setLines(start int, first int64) (next int, nextPosition int64) {
	w.SetLines(w.Text, start)
	text, lines := w.Text, w.Records
	next, w.positions = int(lines[len(lines)-1].End)+1, slices.Grow(w.positions, len(lines))[:len(lines)]
	w.clearStates()
	for row, line := range lines {
		if w.positions[row] = first + int64(row); text[line.Start] == '{' && text[line.End-1] == '}' {
			continue
		}
		if object := stream.TrimLine(w.textOf(row)); len(object) == 0 || object[0] == '#' {
			w.states[row] = blank
		} else {
			start := cap(text) - cap(object)
			lines[row], w.At[row] = column.SpanOf(start, start+len(object)), int32(start)
		}
	}
	return next, first + int64(len(lines))
}
