// Package option lets an error name the option that it is about, or that would mend it.
//
// An option is named as its field of pipeline.Config is, such as "Unnest" or "Kafka.Group".
package option

import (
	"cmp"
	"errors"
	"fmt"
)

// A named error knows its option, which may be "".
type named interface {
	error
	Option() string
}

type optionError struct {
	error
	option string
}

func (e optionError) Option() string { return e.option }
func (e optionError) Unwrap() error  { return e.error }

// Errorf is [fmt.Errorf] for an error about an option.
func Errorf(option, format string, args ...any) error {
	return optionError{fmt.Errorf(format, args...), option}
}

// Suggest adds advice to the end of an error. The advice is about an option, but an
// option that the error already has comes first.
func Suggest(err error, option, advice string, args ...any) error {
	return Errorf(cmp.Or(Of(err), option), "%w%s", err, fmt.Sprintf(advice, args...))
}

// Of returns the option of an error, or "".
func Of(err error) string {
	if found, ok := errors.AsType[named](err); ok {
		return found.Option()
	}
	return ""
}
