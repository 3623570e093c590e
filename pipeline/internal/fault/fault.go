// Package fault has the two kinds of error that no retry will mend, which package pipeline
// turns into its exported errors. It also tells a failure to fetch from those two.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/showdown/showdown/codec/option"
)

// Usage is a configuration that cannot work.
type Usage struct {
	Reason string
	Field  string // of pipeline.Config, which the reason is about; may be ""
}

func (e *Usage) Error() string { return e.Reason }

// Option implements what [option.Of] asks for.
func (e *Usage) Option() string { return e.Field }

// Usagef returns a [*Usage] about a field, which may be "".
func Usagef(field, format string, args ...any) error {
	return &Usage{fmt.Sprintf(format, args...), field}
}

// AsUsage makes a [*Usage] of an error, unless that is nil.
func AsUsage(err error) error {
	if err == nil {
		return nil
	}
	return &Usage{err.Error(), option.Of(err)}
}

// FieldOf returns the field for a flag such as --tmp-dir, for code that serves several flags.
func FieldOf(flag string) (field string) {
	for word := range strings.FieldsFuncSeq(flag, func(char rune) bool { return char == '-' }) {
		field += strings.ToUpper(word[:1]) + word[1:]
	}
	return field
}

// Input is bad or missing input.
type Input struct {
	Source    string
	Partition *int  // nil unless the fault is in a message
	Position  int64 // the message's offset, or else the line, or 0
	Reason    string
	Field     string // of pipeline.Config, which the reason is about or suggests; may be ""
	Text      string // the bad record, if there is one
}

// Inputf returns an [*Input] about a source as a whole.
func Inputf(source, format string, args ...any) error {
	return &Input{Source: source, Reason: fmt.Sprintf(format, args...)}
}

// InputOf makes an error a fault of an input.
func InputOf(source string, position int64, err error) *Input {
	return &Input{Source: source, Position: position, Reason: err.Error(), Field: option.Of(err)}
}

// Option implements what [option.Of] asks for.
func (e *Input) Option() string { return e.Field }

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

// ErrShrunk means that an object ended before the size with which it was listed.
var ErrShrunk = errors.New("it was cut shorter while it was being read")

// A Fetch is a failure to get bytes, which a retry may mend, as opposed to a fault in the bytes.
type Fetch struct{ Err error }

func (e Fetch) Error() string { return e.Err.Error() }
func (e Fetch) Unwrap() error { return e.Err }

// IsFetch reports whether an error holds a [Fetch].
func IsFetch(err error) bool { return errors.As(err, new(Fetch)) }
