// Package fault has the two kinds of error that no retry will mend. Package
// pipeline turns them into its exported errors.
package fault

import (
	"fmt"
	"strconv"
)

// Usage is a configuration that cannot work.
type Usage struct{ Reason string }

func (e *Usage) Error() string { return e.Reason }

// Usagef returns a [*Usage].
func Usagef(format string, args ...any) error { return &Usage{fmt.Sprintf(format, args...)} }

// Input is bad or missing input.
type Input struct {
	Source    string
	Partition *int  // nil unless the fault is in a message
	Position  int64 // the message's offset, or else the line, or 0
	Reason    string
	Text      string // the bad record, if there is one
}

func (e *Input) Error() string {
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
