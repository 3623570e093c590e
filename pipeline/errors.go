package pipeline

import (
	"errors"
	"fmt"
	"strconv"
)

// ErrOutputClosed means that whoever read the output, such as head, stopped
// before its end.
var ErrOutputClosed = errors.New("the output was closed")

// UsageError is a configuration that cannot work.
type UsageError struct{ Reason string }

func (e *UsageError) Error() string { return e.Reason }

func usagef(format string, args ...any) error {
	return &UsageError{Reason: fmt.Sprintf(format, args...)}
}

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
}

func (e *InputError) Error() string {
	const quoted = 80
	message := e.Source
	if e.Partition != nil {
		message += fmt.Sprintf(" partition %d offset %d", *e.Partition, e.Position)
	} else if e.Position > 0 {
		message += ":" + strconv.FormatInt(e.Position, 10)
	}
	message += ": " + e.Reason
	if e.Text != "" {
		message += fmt.Sprintf(", in %.*q", quoted, e.Text)
	}
	if len([]rune(e.Text)) > quoted {
		message += "…"
	}
	return message
}
