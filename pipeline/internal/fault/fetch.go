package fault

import "errors"

// ErrShrunk means that an object ended before the size with which it was listed.
var ErrShrunk = errors.New("it was cut shorter while it was being read")

// A Fetch is a failure to get bytes, which a retry may mend, as opposed to a fault in the bytes.
type Fetch struct{ Err error }

func (e Fetch) Error() string { return e.Err.Error() }
func (e Fetch) Unwrap() error { return e.Err }

// IsFetch reports whether an error holds a [Fetch].
func IsFetch(err error) bool { return errors.As(err, new(Fetch)) }
