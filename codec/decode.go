package codec

import (
	"cmp"
	"context"
	"io"

	"github.com/showdown/showdown/codec/internal/pokerstars"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/stream"
)

type (
	// Record is one player's scored hand: its Group, its Fields and its Class,
	// and the Place that the caller gives it. Group and Fields are packed: they
	// hold no zero byte, and compare as bytes in the order of the output. Fields
	// begins with the name, which ends at the first [Separator].
	Record = record.Record
	// Batch is some of the Records of a chunk, and the Notes that fall among them.
	Batch = record.Batch
	// Note is something in the input that is not a good record.
	Note = record.Note
	// Position is how far an input has been read. It can be stored as JSON.
	Position = record.Position
	// Error is a fault of an input as a whole, past which it cannot be read.
	Error = record.Error
)

// Separator is less than every byte of a packed value.
const Separator = record.Separator

// The kinds of [Note].
const (
	Rejected = record.Rejected // a bad record
	Counted  = record.Counted  // a count line, which starts a block
	Ignored  = record.Ignored  // a hand of a game that the rules do not cover
)

// Chunk is whole records that can be decoded apart from the rest of their input.
// The zero value is ready, and a chunk can be filled again once it is decoded.
type Chunk struct {
	inner    record.Chunk
	messages []message
}

// Input is a source of bytes to read records from.
type Input struct {
	Name      string // its extension tells the format
	Reader    io.Reader
	ChunkSize int // in bytes, roughly
	Memory    int // for what cannot be cut into chunks, such as Parquet pages
	// From is where to go on from: a position of an earlier Reader of this input,
	// or one that has only the Block of the input before it.
	From Position
}

// Reader cuts an input into chunks.
type Reader struct{ splitter record.Splitter }

// NewReader starts to read an input, which must stay open until the reader has
// returned an error or ctx has ended.
func (s *Schema) NewReader(ctx context.Context, in Input) (*Reader, error) {
	splitter, err := s.split(ctx, in)
	if err == nil && in.From.Offset > 0 {
		err = splitter.Resume(in.From)
	}
	return &Reader{splitter}, err
}

var errNoBlocks = &Error{Reason: "--per-block needs text with count lines: part other input with --group-by"}

func (s *Schema) split(ctx context.Context, in Input) (record.Splitter, error) {
	named := cmp.Or(s.options.InputFormat, FormatOf(in.Name))
	f, err := findFormat("--input-format", cmp.Or(named, "text"), format.readable)
	switch {
	case err != nil:
		return nil, err
	case s.options.PerBlock && f.name != "text":
		return nil, errNoBlocks
	case f.open != nil:
		return f.open(ctx, in.Reader, s.layout, in.Memory)
	}
	text, err := stream.New(in.Reader, s.encoding, in.ChunkSize)
	if err != nil {
		return nil, err
	}
	text.Name, text.At.Block = in.Name, in.From.Block
	if named == "" && beginsAsHistory(text) {
		if s.options.PerBlock {
			return nil, errNoBlocks
		}
		return pokerstars.Open(text, s.layout)
	}
	return f.split(text, s.layout)
}

// Next fills a chunk, or returns [io.EOF].
func (r *Reader) Next(chunk *Chunk) error { return r.splitter.Next(&chunk.inner) }

// Leap moves on to a place between records at or beyond a byte offset, and
// returns that place's offset. It reads as little as the format allows, and so
// may lose count of lines. It returns [io.EOF] if the input cannot be entered there.
func (r *Reader) Leap(offset int64) (int64, error) {
	text, ok := r.splitter.(interface{ Seekable() bool })
	if !ok || !text.Seekable() {
		return 0, io.EOF
	}
	// In a table, only what comes before a line break tells if it is quoted.
	if _, needsContext := r.splitter.(interface{ NeedsContext() }); !needsContext && offset > r.Position().Offset {
		if err := r.splitter.Resume(Position{Offset: offset}); err != nil {
			return 0, err
		}
	}
	for chunk := new(Chunk); ; {
		if err := r.Next(chunk); err != nil || r.Position().Offset >= offset {
			return r.Position().Offset, err
		}
	}
}

// Position returns the end of the last chunk.
func (r *Reader) Position() Position { return r.splitter.Position() }

// Decoder decodes, checks and scores chunks.
type Decoder struct{ builder *record.Builder }

// NewDecoder returns a decoder for one goroutine.
func (s *Schema) NewDecoder() *Decoder { return &Decoder{record.NewBuilder(s.layout)} }

// Decode calls emit with the contents of a chunk, and stops at its first error,
// or at a fault of the input as a whole. A batch is valid only during the call.
func (d *Decoder) Decode(chunk *Chunk, emit func(*Batch) error) error {
	return d.builder.Build(chunk.inner.Decode, emit)
}
