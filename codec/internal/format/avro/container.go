// Package avro reads Avro: container files, and the data in a topic's messages.
//
// Each datum is read by the schema that wrote it, and fields are then found by name.
//
// Read schema.go, decode.go and container.go in that order.
package avro

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
)

// Format is the container file.
var Format = format.Format{Name: "avro", Extensions: []string{".avro"}, Traits: format.Binary | format.Nested, ReadFile: open}

const (
	chunkSize = 128 << 10
	readSize  = 64 << 10
)

// A splitter cuts a file between records, not blocks, since some writers make one block of a whole table.
// Its positions count records.
type splitter struct {
	blocks
	decoder nested.Decoder
	tree    nested.Tree

	left    int64 // the records in the block; -1 between blocks
	read    int64
	buffer  []byte
	pending []byte // the end of the buffer: data of the block that no chunk has had
}

func open(_ context.Context, r io.Reader, request *record.Request, memory int) (_ record.Splitter, err error) {
	from := &source{Reader: r}
	s := &splitter{blocks: blocks{source: from, in: bufio.NewReaderSize(from, readSize), buffered: bufio.NewReader(nil), memory: memory}, left: -1}
	if s.atEnd() {
		return s, nil
	}
	if err := s.readHeader(); err != nil {
		return nil, s.explain(err)
	}
	if s.decoder, err = Compile([]string{s.schema}, nested.Select(request)); err != nil {
		return nil, record.Refuse("", "the schema of the Avro file cannot be read: %v", err)
	}
	return s, nil
}

func (s *splitter) Position() record.Position { return record.Position{Offset: s.read, Line: s.read} }

func (s *splitter) Next(chunk *record.Chunk) error {
	first := s.read + 1
	for chunk.Data = chunk.Data[:0]; len(chunk.Data) < chunkSize; {
		datum, err := s.nextDatum()
		if err != nil {
			return s.explain(err)
		}
		if datum == nil {
			break
		}
		chunk.Data = append(chunk.Data, datum...)
	}
	if len(chunk.Data) == 0 {
		return io.EOF
	}
	chunk.Decode = func(b *record.Batcher) { decodeAll(b, s.decoder, chunk.Data, first) }
	return nil
}

func decodeAll(b *record.Batcher, d nested.Decoder, data []byte, position int64) {
	var records nested.Records
	var skipped nested.Tree
	for ; len(data) > 0 && !b.Stopped(); position++ {
		rest, err := records.Read(d, data)
		if err == nil {
			records.Add(b, position)
		} else { // its values are past a limit
			b.Reject(position, err, nil)
			rest, _ = skipped.Load(d, data, nested.None) // the splitter has done the same
		}
		data = rest
	}
}

// nextDatum returns nil at the end of the file.
func (s *splitter) nextDatum() (datum []byte, err error) {
	for s.left <= 0 {
		switch {
		case s.left == 0:
			err = s.endBlock()
		case s.atEnd():
			return nil, nil
		default:
			s.left, err = s.begin()
		}
		if err != nil {
			return nil, err
		}
	}
	for {
		rest, err := s.tree.Load(s.decoder, s.pending, nested.None)
		size := len(s.pending) - len(rest)
		switch short := errors.Is(err, nested.ErrShort); {
		case size > record.MaxSize || short && len(s.pending) > record.MaxSize:
			return nil, &record.Error{Line: s.read + 1, Err: record.ErrTooLong}
		case short:
			err = s.fill()
		case err == nil && size == 0:
			return nil, record.Refuse("", "the records of the Avro file have no fields")
		case err == nil:
			datum, s.pending, s.left, s.read = s.pending[:size], rest, s.left-1, s.read+1
			return datum, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

// fill adds to what is pending, and fails if the block has no more.
func (s *splitter) fill() error {
	s.buffer = slices.Grow(append(s.buffer[:0], s.pending...), max(readSize, len(s.pending)))
	n, err := io.ReadFull(&s.blocks, s.buffer[len(s.buffer):cap(s.buffer)])
	s.pending = s.buffer[:len(s.buffer)+n]
	if n > 0 && errors.Is(err, io.ErrUnexpectedEOF) { // if the file is cut, its marker shows that
		return nil
	}
	return err
}

func (s *splitter) endBlock() error {
	// Reading to the end also verifies a checksum.
	if err := s.fill(); len(s.pending) > 0 {
		return errors.New("a block holds more than its records")
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	s.left = -1
	return s.end()
}

// Resume decompresses only the block in which it stops.
func (s *splitter) Resume(to record.Position) (err error) {
	for s.read < to.Line && err == nil {
		if s.left > 0 {
			_, err = s.nextDatum()
		} else if s.left, err = s.begin(); err == nil && s.read+s.left <= to.Line {
			s.read, s.left, err = s.read+s.left, -1, s.end()
		}
	}
	return s.explain(err)
}
