package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// ErrOutputClosed means that whoever read the output, such as head, stopped
// before its end.
var ErrOutputClosed = location.ErrOutputClosed

// UsageError is a configuration that cannot work.
type UsageError struct {
	Reason string
	// Field is the one of [Config] to change, such as "Top" or "Kafka.Group", if the Reason is about one.
	Field string
}

func (e *UsageError) Error() string { return e.Reason }

// InputError is bad or missing input. Trying again will not help.
type InputError struct {
	Source string
	// Partition is nil unless the fault is in a message of a topic.
	Partition *int
	// Position is the message's offset, or else the line. Line 0 is the source as
	// a whole.
	Position int64
	Reason   string
	// Text is the bad record, if there is one.
	Text string
	// Field is the one of [Config] that the Reason is about or suggests, such as "Unnest", if any.
	Field string
}

func (e *InputError) Error() string {
	return (&fault.Input{Source: e.Source, Partition: e.Partition, Position: e.Position, Reason: e.Reason, Text: e.Text}).Error()
}

// exported turns the faults that the stages report into this package's errors.
func exported(err error) error {
	if usage, ok := errors.AsType[*fault.Usage](err); ok {
		return &UsageError{usage.Reason, usage.Field}
	}
	if input, ok := errors.AsType[*fault.Input](err); ok {
		return &InputError{input.Source, input.Partition, input.Position, input.Reason, input.Text, input.Field}
	}
	// The codec's errors from reading have become faults of an input by now.
	if unfit, ok := errors.AsType[*record.Error](err); ok {
		return &UsageError{unfit.Error(), unfit.Option()}
	}
	return err
}

func explainFullDisk(err error, scratchDir string) error {
	full, ok := errors.AsType[*fs.PathError](err)
	if !ok || !disk.IsFull(err) || full.Path == os.Stdout.Name() {
		return err
	}
	dir := full.Path
	if !disk.IsDir(dir) {
		dir = filepath.Dir(dir)
	}
	return fmt.Errorf("%w: free some room in %s, or use another disk; what does not fit in --memory goes to --checkpoint, or else to --tmp-dir (%s)",
		err, dir, scratchDir)
}
