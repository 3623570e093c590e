package codec

import (
	"io"

	"github.com/showdown/showdown/codec/record"
)

// noRecords reads an input as one note: a bad record, so that a job that skips those
// goes on after it, or that it is passed over.
type noRecords struct {
	note  record.Note
	block int64
	done  bool
}

// noted is the offset after the note. It is no place in the text.
const noted = 1

func (n *noRecords) Position() record.Position { return record.Position{Offset: noted, Block: n.block} }

func (n *noRecords) Resume(record.Position) error {
	n.done = true
	return nil
}

func (n *noRecords) Next(chunk *record.Chunk) error {
	if n.done {
		return io.EOF
	}
	n.done = true
	chunk.Decode = func(b *record.Batcher) { b.Note(n.note, 0) }
	return nil
}
