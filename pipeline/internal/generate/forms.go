package generate

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/sink"
	"github.com/showdown/showdown/pipeline/internal/sortkey"
)

// Text is the default format. It has no place for a ranking's columns, so the
// codec only reads it.
const Text = "text"

// Formats lists those that a tournament can be written in, and read from again.
func Formats() []string {
	return append([]string{Text}, codec.Formats(codec.Readable|codec.Writable)...)
}

// Form returns the form of the records in one of the Formats.
func (t Tournament) Form(format string) (sink.Form, error) {
	if format == Text {
		return sink.Form{NewEncoder: func() sink.AppendFunc { return appendLines }, NewWriter: t.writeCount}, nil
	}
	columns, sample := []string{"name", "hand", "board"}, t.Rules.Random(rand.NewPCG(0, 0))
	if _, onBoard := sample.Size(); onBoard == 0 {
		columns = columns[:2]
	}
	if t.Tables > 0 {
		columns = append(columns, "table", "time")
	}
	schema, err := codec.NewSchema(codec.Options{Rules: t.Rules, Format: format, Columns: columns})
	if err != nil {
		return sink.Form{}, err
	}
	return sink.FormOf(schema.Output(true, nil)), nil
}

func appendLines(dst []byte, records []codec.Record) []byte {
	for i := range records {
		name, hole, board := sortkey.Cards(&records[i])
		dst = append(append(append(dst, name...), ' '), hole...)
		if board != nil {
			dst = append(append(dst, '|'), board...)
		}
		dst = append(dst, '\n')
	}
	return dst
}

func (t Tournament) writeCount(w io.Writer) (io.WriteCloser, error) {
	if t.Records == Endless {
		return nopCloser{w}, nil
	}
	_, err := fmt.Fprintln(w, t.Records)
	return nopCloser{w}, err
}

// Endless is the Records of a tournament that goes on until it is stopped.
const Endless = math.MaxInt64

// WithoutHeader returns the form of records that follow others.
func WithoutHeader(form sink.Form) sink.Form {
	return form.WithWriter(func(w io.Writer) (io.WriteCloser, error) { return nopCloser{w}, nil })
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
