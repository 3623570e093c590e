package codec

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/showdown/showdown/codec/internal/format/csv"
	"github.com/showdown/showdown/codec/internal/stream"
)

// ErrNotText is the error of [ReadText] for a binary file.
var ErrNotText = errors.New("this is not text")

// ReadText returns a small file as UTF-8, and stops soon after a limit. The encoding is
// meant for the job's inputs, so it applies only if the file is not UTF-8 already.
func ReadText(file io.Reader, encoding string, limit int) ([]byte, error) {
	saved, err := io.ReadAll(io.LimitReader(file, int64(2*limit+4))) // the limit and more, in UTF-16
	if err != nil {
		return nil, err
	}
	fallback, _ := htmlindex.Get(encoding) // New refuses an unknown encoding
	if utf8.Valid(saved) && bytes.IndexByte(saved, 0) < 0 {
		fallback = nil
	}
	content, err := stream.New(bytes.NewReader(saved), fallback, 1)
	if err != nil {
		return nil, err
	}
	if content.Binary != nil {
		return nil, ErrNotText
	}
	return content.Peek(limit + 1)
}

// ReadPairs passes on the cells of two columns of a small CSV table. A header with the two labels is optional.
func ReadPairs(text []byte, labels [2]string, add func(line int64, first, second []byte) error) error {
	return csv.ReadPairs(text, labels, add)
}
