package codec

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/text"
	"github.com/showdown/showdown/codec/internal/history/dialect"
	"github.com/showdown/showdown/codec/internal/native"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/stream"
)

type (
	// Record is one player's scored hand: its Group, its Fields and its Class,
	// and the Place that the caller gives it. Group and Fields are packed: they
	// hold no zero byte, and compare as bytes in the order of the output. Fields
	// begins with the name, which ends at the first [Separator]. With TieBreak, a key
	// comes before it; with Distinct, one follows the last field, and with KeepTime
	// the time follows that, both for the caller to remove.
	Record = record.Record
	// Batch is some of the Records of a chunk, and the Notes that fall among them.
	Batch = record.Batch
	// Deal is the Records of one copy of a deal in a hand history.
	Deal = record.Deal
	// Note is something in the input that is not a good record.
	Note = record.Note
	// Found is what only the records can tell of the output's columns, such as which
	// ones input.* stands for. It can be stored as JSON, and merged in any order.
	Found = record.Found
	// Position is how far an input has been read. It can be stored as JSON.
	Position = record.Position
	// Error is a fault of an input as a whole, past which it cannot be read.
	Error = record.Error
)

// Separator is less than every byte of a packed value.
const Separator = record.Separator

// PlayerMark begins a last field that tells who a deal's player is, for BestPerPlayer.
const PlayerMark = record.PlayerMark

// AllEmpty reports whether every value of a packed list, such as the key of Distinct, is empty.
func AllEmpty(list []byte) bool { return record.AllEmpty(list) }

// The kinds of [Note].
const (
	Rejected   = record.Rejected   // a bad record
	Counted    = record.Counted    // a count line, which starts a block
	Ignored    = record.Ignored    // a hand of a game that the rules do not cover
	Lacking    = record.Lacking    // a column, named by Text, that none of the chunk's records has
	Undecided  = record.Undecided  // a deal whose history does not tell who won
	PassedOver = record.PassedOver // an input with no records: it is empty, or else is what Reason says
)

// Chunk is whole records that can be decoded apart from the rest of their input.
// The zero value is ready, and a chunk can be filled again once it is decoded.
type Chunk struct {
	inner    record.Chunk
	layout   *record.Layout // for its input
	messages messages
	values   native.Records
}

// Input is a source of bytes to read records from.
type Input struct {
	Name      string // its extension tells the format
	Reader    io.Reader
	ChunkSize int // in bytes, roughly
	Memory    int // for what cannot be cut into chunks, such as Parquet pages
	// From is where to go on from: a position of an earlier Reader of this input,
	// or one that has only the Block of the input before it.
	From   Position
	Growth Growth
}

// Reader cuts an input into chunks.
type Reader struct {
	layout   *record.Layout
	format   *format.Format
	text     *stream.Stream // nil for a binary format
	splitter record.Splitter
	growth   Growth
	badEnd   bool // the text that is left was tried, and has a fault
}

// NewReader starts to read an input, which must stay open until the reader has
// returned an error or ctx has ended.
func (s *Schema) NewReader(ctx context.Context, in Input) (*Reader, error) {
	r := &Reader{layout: s.layout.ForFile(in.Name), growth: in.Growth}
	err := r.open(ctx, s, in)
	if in.From.Offset == noted && r.text != nil { // it has grown into something that has records
		return r, err
	}
	if err == nil && in.From.Offset > 0 {
		err = r.splitter.Resume(in.From)
	}
	return r, err
}

func (r *Reader) open(ctx context.Context, s *Schema, in Input) (err error) {
	if r.format, err = namedFormat(in.Name, s.options.InputFormat); err != nil {
		return err
	}
	if r.format == nil || r.format.ReadText != nil {
		if err := r.openText(ctx, s, in); err != nil || r.splitter != nil {
			return err
		}
	}
	switch note := r.lackOfRecords(); {
	case note.Kind != 0: // so it lacks no column, whatever is asked for
		r.text, r.splitter = nil, &noRecords{note: note, block: in.From.Block}
	case s.layout.Rules == nil && !r.format.Has(format.History):
		r.text, r.splitter = nil, &noRecords{note: Note{Kind: Rejected, Reason: s.needsHistory(r.format.Name)}}
	case s.options.PerBlock && !r.format.Has(format.Counted):
		return &Error{Reason: "--per-block needs text with count lines: part other input with --group-by"}
	case s.options.Unnest != "" && !r.format.Has(format.Nested):
		return &Error{Reason: fmt.Sprintf("--unnest needs nested records, as in JSON or Parquet, and this is read as %s", r.format.Name)}
	case r.text == nil:
		r.splitter, err = r.format.ReadFile(ctx, in.Reader, r.layout, in.Memory)
	default:
		r.splitter, err = r.format.ReadText(r.text, r.layout)
	}
	return err
}

// openText sets a splitter only if there is nothing to read yet.
func (r *Reader) openText(ctx context.Context, s *Schema, in Input) (err error) {
	if in.Growth == Piped {
		r.text, err = stream.NewPiped(ctx, in.Reader, s.encoding, in.ChunkSize)
	} else if r.text, err = stream.New(in.Reader, s.encoding, in.ChunkSize); err == nil {
		r.text.Growing = in.Growth != Complete
	}
	if err != nil {
		return err
	}
	r.text.Name, r.text.At.Block = in.Name, in.From.Block
	enough, err := r.awaitStart(s, r.format)
	if s.input == nil {
		r.format = recognise(r.text, r.format)
	}
	mayBeHistory := in.Growth == Growing && s.layout.Rules == nil && r.format == &text.Format
	if (!enough || mayBeHistory && len(r.text.Rest()) < stream.HeadSize) && in.From.Offset == 0 {
		r.text, r.splitter = nil, &noRecords{done: true}
	}
	return err
}

// lackOfRecords returns the note for a text that can have none, or else the zero value.
func (r *Reader) lackOfRecords() Note {
	switch {
	case r.text == nil:
		return Note{}
	case r.text.Binary != "":
		return Note{Kind: Rejected, Reason: r.text.Binary}
	case r.text.Blank():
		return Note{Kind: PassedOver}
	case r.format != &text.Format && !r.format.Has(format.History):
		return Note{}
	}
	head, _ := r.text.Peek(stream.HeadSize) // it is read already
	switch description, isSummary := dialect.Other(head); {
	case isSummary:
		return Note{Kind: PassedOver, Reason: description}
	case description != "":
		return Note{Kind: Rejected, Reason: description}
	}
	return Note{}
}

// ReadsAsText reports whether an input of that name is in a format that needs no [Input.Memory].
func (s *Schema) ReadsAsText(name string) bool {
	named, err := namedFormat(name, s.options.InputFormat)
	return err == nil && (named == nil || named.ReadText != nil)
}

// InputColumns returns those that the start of an input has. Its faults are left for
// the reading to report.
func (s *Schema) InputColumns(ctx context.Context, in Input) (columns []string) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	watched, layout := *s, *s.layout
	watched.layout, layout.OnLabels = &layout, func(labels []string) { columns = append(columns, labels...) }
	var chunk Chunk
	if r, err := watched.NewReader(ctx, in); err == nil && columns == nil && r.Next(&chunk) == nil {
		_ = watched.NewDecoder().Decode(&chunk, func(*Batch) error { return nil })
	}
	return columns
}

// Next fills a chunk, or returns [io.EOF].
func (r *Reader) Next(chunk *Chunk) error {
	chunk.layout = r.layout
	err := r.splitter.Next(&chunk.inner)
	if errors.Is(err, io.EOF) && r.text != nil && r.text.Growing {
		return r.nextAtEnd(chunk)
	}
	return err
}

// SeekTo moves on to a place between records at or beyond a byte offset, and
// returns that place's offset. It reads as little as the format allows, and so
// may lose count of lines. It returns [io.EOF] if the input cannot be entered there.
func (r *Reader) SeekTo(offset int64) (int64, error) {
	if r.text == nil || !r.text.Seekable() {
		return 0, io.EOF
	}
	if r.format.Has(format.Splittable) && !r.text.Sequential && offset > r.Position().Offset {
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
	d.builder.From(chunk.layout)
	return d.builder.Build(chunk.inner.Decode, emit)
}
