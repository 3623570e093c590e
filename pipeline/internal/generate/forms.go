package generate

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// Text is the default format. It has no place for a ranking's columns, so the
// codec only reads it.
const Text = "text"

// Formats lists those that a tournament can be written in, and read from again.
func Formats() []string {
	return append([]string{Text}, codec.Formats(codec.Readable|codec.Writable)...)
}

// Form returns the form of the records in one of the Formats. Records that follow others have no header.
func (t Tournament) Form(format string, follows bool) sink.Form {
	labels, sample := []string{"name", "hand", "board"}, t.Rules.Random(rand.NewPCG(0, 0))
	if _, onBoard := sample.Size(); onBoard == 0 {
		labels = labels[:2]
	}
	if t.Tables > 0 {
		labels = append(labels, "table", "time")
	}
	var form sink.Form
	for i, label := range labels {
		form.Columns = append(form.Columns, key.Column{Index: i, Heading: column.Heading{Label: label, Shape: value.Shape{Type: value.Text}, Plain: true}})
	}
	if form.Format = (codec.Output{Format: format, Columns: key.Headings(form.Columns), NoHeader: follows}); format == Text {
		form.Format = lines{t.Records, !follows && t.Records != Endless}
	}
	return form
}

// lines is the format Text.
type lines struct {
	count    int64
	hasCount bool
}

func (lines) NewEncoder() codec.Encoder {
	return func(dst []byte, batch *column.Batch) []byte {
		columns := batch.AppendTexts(nil)
		for _, row := range batch.Rows {
			for i, cells := range columns {
				dst = append(append(dst, cells.At(row)...), " |\n"[i])
			}
			dst[len(dst)-1] = '\n'
		}
		return dst
	}
}

func (l lines) Begin(w io.Writer, _ codec.Scratch) (_ *codec.BlockWriter, err error) {
	if l.hasCount {
		_, err = fmt.Fprintln(w, l.count)
	}
	return nil, err
}

// Endless is the Records of a tournament that goes on until it is stopped.
const Endless = math.MaxInt64
