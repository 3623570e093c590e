package codec

import (
	"cmp"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/showdown/showdown/codec/internal/pokerstars"
	"github.com/showdown/showdown/codec/internal/stream"
)

// IsHistory reports whether an input will be read as a hand history, given the
// InputFormat and Encoding of [Options]. If its name does not tell, it calls
// peek, which may pass the start of the input to sniff.
func IsHistory(name, inputFormat, encoding string, peek func(sniff func(io.Reader))) (is bool) {
	if named := strings.ToLower(cmp.Or(inputFormat, FormatOf(name))); named != "" {
		return named == "phh" || named == "pokerstars"
	}
	peek(func(head io.Reader) {
		fallback, _ := htmlindex.Get(encoding) // NewSchema refuses an unknown one
		text, err := stream.New(head, fallback, 1)
		is = err == nil && beginsAsHistory(text)
	})
	return is
}

func beginsAsHistory(text *stream.Stream) bool {
	head, _ := text.Peek(stream.HeadSize) // it is read already
	return pokerstars.Begins(head)
}
