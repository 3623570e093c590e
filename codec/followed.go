package codec

import "github.com/showdown/showdown/codec/internal/format"

// ReadsHistory reports whether the input has turned out to be a hand history.
func (r *Reader) ReadsHistory() bool { return r.format != nil && r.format.Has(format.History) }

// Verbatim reports whether the offset of a [Position] counts the input's own bytes, and not converted bytes.
func (r *Reader) Verbatim() bool { return r.text != nil && r.text.Seekable() }
