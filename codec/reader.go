package codec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/jsonl"
	"github.com/showdown/showdown/codec/internal/format/text"
	"github.com/showdown/showdown/codec/internal/history/dialect"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
)

// Input is a source of bytes to read records from.
type Input struct {
	Name      string // its extension tells the format
	Reader    io.Reader
	ChunkSize int // in bytes, roughly
	Memory    int // for what cannot be cut into chunks, such as Parquet pages
	// From is where to go on from: a position of an earlier Reader of this input,
	// or one that has only the Block of the input before it.
	From   record.Position
	Growth Growth
}

// Reader cuts an input into chunks.
type Reader struct {
	codec    *Codec
	request  *record.Request
	format   *format.Format
	text     *stream.Stream // nil for a binary format
	splitter record.Splitter
	growth   Growth
	badEnd   bool // the text that is left was tried, and has a fault
}

// NewReader starts to read an input, which must stay open until the reader has
// returned an error or ctx has ended.
func (c *Codec) NewReader(ctx context.Context, in Input) (*Reader, error) {
	return c.newReader(ctx, in, c.client.Request(in.Name, false))
}

func (c *Codec) newReader(ctx context.Context, in Input, request *record.Request) (*Reader, error) {
	r := &Reader{codec: c, request: request, growth: in.Growth}
	err := r.open(ctx, in)
	if in.From.Offset == noted && r.text != nil { // it has grown into something that has records
		return r, err
	}
	if err == nil && in.From.Offset > 0 {
		err = r.splitter.Resume(in.From)
	}
	return r, err
}

func (r *Reader) open(ctx context.Context, in Input) (err error) {
	if r.format = r.codec.formatOf(in.Name); r.format == nil || r.format.ReadText != nil {
		if err := r.openText(ctx, in); err != nil || r.splitter != nil {
			return err
		}
	}
	if r.codec.amongHistories != nil && r.isOtherFile(in.Name) && r.codec.amongHistories(in.Name) {
		r.format, r.text, r.splitter = &text.Format, nil, &noRecords{note: record.Note{Kind: record.OtherFile}, block: in.From.Block}
		return nil
	}
	note := r.lackOfRecords()
	if r.request.History.Table.NeedsHeader() && r.format == &text.Format {
		r.format = findFormat("csv", Readable)
	}
	switch {
	case note.Kind != 0: // so it lacks no column, whatever is asked for
		r.text, r.splitter = nil, &noRecords{note: note, block: in.From.Block}
	case r.request.Rules == nil && !r.format.Has(format.History):
		r.text, r.splitter = nil, &noRecords{note: r.needsHistory()}
	case r.request.History.Table.KeepsOrder() && r.format.Has(format.History):
		return record.Refuse("", "this is a hand history, and %s takes a table: rank and export have the cards, classes and equities of a history", r.request.History.Command)
	case r.request.ExtraColumn(record.Block) >= 0 && !r.format.Has(format.Counted):
		return record.Refuse("PerBlock", "--per-block needs text with count lines: part other input with --group-by")
	case r.request.Unnest != "" && !r.format.Has(format.Nested):
		return record.Refuse("Unnest", "--unnest needs nested records, as in JSON or Parquet, and this is read as %s", r.format.Name)
	case r.text == nil:
		r.splitter, err = r.format.ReadFile(ctx, in.Reader, r.request, in.Memory)
	default:
		r.splitter, err = r.format.ReadText(r.text, r.request)
	}
	return err
}

func isTableOfEntries(text *stream.Stream) bool {
	head, _ := text.Peek(stream.HeadSize) // it is read already
	return entriesHeader.Match(head)
}

// needsHistory is the note for other input, where the request has no rules.
func (r *Reader) needsHistory() record.Note {
	err := fmt.Errorf("%s needs hand histories, and this is read as %s", cmp.Or(r.request.History.Command, "--rules auto"), r.format.Name)
	if r.request.History.Command == "" {
		err = option.Errorf("Rules", "%w", err)
	} else if r.text != nil && isTableOfEntries(r.text) {
		err = fmt.Errorf("%w: showdown results and showdown league read a table of finishes", err)
	}
	return badFile(err)
}

func (r *Reader) isOtherFile(name string) bool {
	if r.text == nil { // Every history is text.
		return r.request.Rules == nil
	}
	return isOtherFile(name, r.format, r.text, r.request)
}

func badFile(reason error) record.Note {
	note := record.NoteOf(record.Rejected, reason, nil)
	note.Noun = "file"
	return note
}

// openText sets a splitter only if there is nothing to read yet.
func (r *Reader) openText(ctx context.Context, in Input) (err error) {
	if in.Growth == Piped {
		r.text, err = stream.NewPiped(ctx, in.Reader, r.codec.encoding, in.ChunkSize)
	} else if r.text, err = stream.New(in.Reader, r.codec.encoding, in.ChunkSize); err == nil {
		r.text.Growing = in.Growth != Complete
	}
	if err != nil {
		return err
	}
	r.text.Name, r.text.At.Block = in.Name, in.From.Block
	enough, err := r.awaitStart(r.format)
	if r.codec.named == nil {
		r.format = recognise(r.text, r.format, r.request)
	}
	mayBeHistory := in.Growth == Growing && r.request.Rules == nil && r.format == &text.Format
	if (!enough || mayBeHistory && len(r.text.Rest()) < stream.HeadSize) && in.From.Offset == 0 {
		r.text, r.splitter = nil, &noRecords{done: true}
	}
	return err
}

// lackOfRecords returns the note for a text that can have none, or else the zero value.
func (r *Reader) lackOfRecords() record.Note {
	switch {
	case r.text == nil:
		return record.Note{}
	case r.text.Binary != nil:
		return record.NoteOf(record.Rejected, r.text.Binary, nil)
	case r.text.Blank():
		return record.Note{Kind: record.PassedOver}
	}
	head, _ := r.text.Peek(stream.HeadSize) // it is read already
	switch {
	case r.format == &jsonl.Format && r.request.Unnest == "" && dialect.IsPokerNowJSON(head):
		return badFile(errors.New("this is PokerNow's JSON, which is not read: download the game's full log, poker_now_log_….csv, in its place"))
	case r.format != &text.Format && !r.format.Has(format.History):
		return record.Note{}
	}
	switch description, isSummary := dialect.Other(head); {
	case isSummary && r.request.History.Table == record.Facts:
	case isSummary:
		return record.Note{Kind: record.PassedOver, Reason: description}
	case description != "":
		return badFile(errors.New(description))
	case r.request.History.Table == record.Facts && r.format == &text.Format && !entriesHeader.Match(head):
		return badFile(fmt.Errorf("%s needs hand histories, the summaries of tournaments, or tables with the columns tournament, name and finish", r.request.History.Command))
	}
	return record.Note{}
}

// Next fills a chunk, or returns [io.EOF].
func (r *Reader) Next(chunk *Chunk) error {
	chunk.request = r.request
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
		if err := r.splitter.Resume(record.Position{Offset: offset}); err != nil {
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
func (r *Reader) Position() record.Position { return r.splitter.Position() }

// ReadsHistory reports whether the input has turned out to be a hand history.
func (r *Reader) ReadsHistory() bool { return r.format != nil && r.format.Has(format.History) }
