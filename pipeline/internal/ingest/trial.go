package ingest

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// These are the reasons of two faults that a live job tells from the others.
const (
	// UnexpectedHistory is explained at [SourceConfig].
	UnexpectedHistory = "this is a hand history, which could not be seen when the rules were chosen: name them, as in --rules holdem"
	NoHistory         = "this is no hand history"
)

// HasReason reports whether an error is a fault of the input with that reason.
func HasReason(err error, reason string) bool {
	bad, ok := errors.AsType[*fault.Input](err)
	return ok && bad.Reason == reason
}

// A Preview decodes an input, and gives nothing to the collectors.
type Preview struct {
	*codec.Reader
	scanner *Scanner
	chunk   codec.Chunk
}

// NewPreview opens an input until ctx ends.
func (s *SourceConfig) NewPreview(ctx context.Context, in codec.Input) (*Preview, error) {
	in.ChunkSize, in.Memory = s.ChunkSize, s.Memory
	chunks, err := s.Codec.NewReader(ctx, in)
	return &Preview{Reader: chunks, scanner: NewScanner(s.Query, s.BatchRows)}, err
}

// Scan calls take with the result of each batch, until take returns false or the input ends.
func (p *Preview) Scan(take func(*query.Result) (goesOn bool)) (err error) {
	for err == nil {
		if err = p.Next(&p.chunk); err == nil {
			err = p.scanner.Scan(&p.chunk, func(result *query.Result) error {
				if !take(result) {
					return io.EOF
				}
				return nil
			})
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Try returns the fault for which an input must be left out as a whole, if it has one. It also reports
// whether it has found anything at all. A live board cannot take a record back, so it must know of
// damage before it takes the first.
func (s *SourceConfig) Try(ctx context.Context, source string, in codec.Input) (hasAny bool, _ error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	preview, err := s.NewPreview(ctx, in)
	switch {
	case err != nil:
		return false, WithSource(source, err)
	case s.UnexpectedHistory && preview.ReadsHistory():
		return false, &fault.Input{Source: source, Reason: UnexpectedHistory, Field: "Rules"}
	}
	// Any file is read as plain text if nothing else fits, so only a good record shows that it is an input.
	isInput := in.From.Offset > 0 || !preview.ReadsPlainText()
	var firstBad *fault.Input
	err = preview.Scan(func(result *query.Result) bool {
		hasAny, isInput = true, isInput || len(result.Counted)+result.Filtered > 0
		if at := slices.IndexFunc(result.Notes, isBad); at >= 0 && firstBad == nil {
			firstBad = faultOf(source, nil, result.Notes[at])
		}
		return !isInput || preview.MayHideDamage()
	})
	switch {
	case err != nil:
		return hasAny, WithSource(source, err)
	case firstBad != nil && (!isInput || preview.IsRefused()):
		return hasAny, firstBad
	}
	return hasAny, nil
}

func isBad(note record.Note) bool {
	return note.Kind == record.Rejected || note.Kind == record.OtherFile
}

// faultOf takes a note that is bad. The partition is nil unless the source is a topic.
func faultOf(source string, partition *int, note record.Note) *fault.Input {
	if note.Kind == record.OtherFile {
		note.Reason = NoHistory
	}
	return &fault.Input{Source: source, Partition: partition, Position: note.Position, Reason: note.Reason, Field: note.Option, Text: note.Text}
}
