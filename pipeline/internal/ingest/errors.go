package ingest

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// WithSource names the input in an error from reading it. The result is a
// [*fault.Input], unless a retry might succeed.
func WithSource(source string, err error) error {
	if bad, ok := errors.AsType[*record.Error](err); ok {
		return fault.InputOf(source, bad.Line, bad)
	}
	if errors.Is(err, fault.ErrShrunk) {
		return fault.InputOf(source, 0, fault.ErrShrunk)
	}
	if !fault.IsFetch(err) {
		return fault.InputOf(source, 0, compress.Explain(err))
	}
	pathErr, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok:
		return fmt.Errorf("%s: %w", source, err)
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission):
		return &fault.Input{Source: source, Reason: pathErr.Err.Error()}
	}
	return pathErr
}

// IsRotation reports whether an error says that a file was moved or emptied after it was listed.
func IsRotation(err error) bool {
	return errors.Is(err, fault.ErrShrunk) || errors.Is(err, fs.ErrNotExist)
}

// faultOf takes the note of a bad record. The partition is nil unless the source is a topic.
func faultOf(source string, partition *int, note record.Note) *fault.Input {
	return &fault.Input{Source: source, Partition: partition, Position: note.Position, Reason: note.Reason, Field: note.Option, Text: note.Text}
}
