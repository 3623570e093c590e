package ingest

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A live job tells these faults of an input from the others. [WithSource] adds the input's name.
var (
	// ErrUnexpectedHistory is explained at [SourceConfig].
	ErrUnexpectedHistory = record.Refuse("Rules", "this is a hand history, which could not be seen when the rules were chosen: name them, as in --rules holdem")
	ErrNoHistory         = record.Refuse("", "this is no hand history")
)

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
		return false, err
	case s.UnexpectedHistory && preview.ReadsHistory():
		return false, ErrUnexpectedHistory
	}
	hasGood := in.From.Offset > 0
	var firstBad record.Note
	err = preview.Scan(func(result *query.Result) bool {
		hasAny, hasGood = true, hasGood || len(result.Counted)+result.Filtered > 0
		if at := slices.IndexFunc(result.Notes, isBad); at >= 0 && firstBad.Kind == 0 {
			firstBad = result.Notes[at]
		}
		return preview.MayHideDamage() || !hasGood && !preview.ReadsHistory()
	})
	// Any file is read as plain text if nothing else fits, and any JSON as records. Only a good record shows that these are inputs.
	isStray := !hasGood && (preview.ReadsPlainText() || firstBad.Option == "NameColumn" || firstBad.Option == "HandColumn")
	switch {
	case err != nil:
		return hasAny, err
	case firstBad.Kind == record.OtherFile:
		return hasAny, ErrNoHistory
	case firstBad.Kind != 0 && (isStray || preview.IsRefused()):
		return hasAny, faultOf(source, nil, firstBad)
	}
	return hasAny, nil
}

func isBad(note record.Note) bool {
	return note.Kind == record.Rejected || note.Kind == record.OtherFile
}
