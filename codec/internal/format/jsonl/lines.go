package jsonl

import (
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
		objects, lines := NewObjects(b, s.ownKeys), &b.Window
		for at := 0; at < len(data) && !b.Stopped(); at = int(lines.Records[len(lines.Records)-1].End) + 1 {
			lines.SetLines(data, at)
			for _, line := range lines.Records {
				if object := trimLine(data[line.Start:line.End]); len(object) > 0 && object[0] != '#' {
					objects.Add(position, object)
				}
				position++
			}
		}
		objects.Close()
	}
	return nil
}

// trimLine is [stream.TrimLine], without the call if the line is within braces.
func trimLine(line []byte) []byte {
	if len(line) > 0 && line[0] == '{' && line[len(line)-1] == '}' {
		return line
	}
	return stream.TrimLine(line)
}
