package codec

import (
	"cmp"
	"io"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/jsonl"
	"github.com/showdown/showdown/codec/internal/format/text"
	"github.com/showdown/showdown/codec/internal/stream"
)

// namedFormat returns the format that the flag or else the name of an input
// tells, or nil if neither does.
func namedFormat(name, inputFormat string) (*format.Format, error) {
	named := cmp.Or(inputFormat, FormatOf(name))
	if named == "" {
		return nil, nil
	}
	return findFormat("--input-format", named, Readable)
}

// recognise tells a format by its content. Only one in disguise overrules an extension.
func recognise(content *stream.Stream, byExtension *format.Format) *format.Format {
	head, _ := content.Peek(stream.HeadSize) // it is read already
	for _, f := range formats {
		if f.Recognise != nil && (byExtension == nil || f.Has(format.Disguised)) && f.Recognise(head) {
			return f
		}
	}
	if byExtension == nil && jsonl.Begins(head) { // only now, since a history may be JSON too
		return &jsonl.Format
	}
	return cmp.Or(byExtension, &text.Format)
}

// IsHistory reports whether an input will be read as a hand history, given the
// InputFormat and Encoding of [Options]. If its name does not tell, it calls
// peek, which may pass the start of the input to sniff.
func IsHistory(name, inputFormat, encoding string, peek func(sniff func(io.Reader))) bool {
	f, err := namedFormat(name, inputFormat)
	if err == nil && (f == nil || inputFormat == "" && f.ReadText != nil && !f.Has(format.History)) {
		peek(func(head io.Reader) {
			fallback, _ := htmlindex.Get(encoding) // NewSchema refuses an unknown one
			if content, err := stream.New(head, fallback, 1); err == nil {
				f = recognise(content, f)
			}
		})
	}
	return f != nil && f.Has(format.History)
}
