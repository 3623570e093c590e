package codec

import (
	"io"

	"github.com/showdown/showdown/codec/internal/rows"
)

// Output is the form of one ranking's rows.
type Output struct {
	format format
	rows   rows.Output
}

// Output settles the columns, which depend on whether any [Batch] had a board.
func (s *Schema) Output(hasBoard bool) *Output {
	return &Output{s.output, rows.Output{
		Layout:       s.layout,
		Columns:      s.layout.Shown(hasBoard),
		FormulaGuard: !s.options.NoFormulaGuard,
	}}
}

// WithoutHeader returns the form of rows that do not begin a file of CSV or TSV.
func (o *Output) WithoutHeader() *Output {
	bare := *o
	bare.rows.NoHeader = true
	return &bare
}

// Encoder encodes records.
type Encoder struct{ append rows.AppendFunc }

// NewEncoder returns an encoder for one goroutine.
func (o *Output) NewEncoder() *Encoder { return &Encoder{o.format.encode(o.rows)} }

// Append appends the encoded records to dst. It may read the spare capacity of
// their fields, and overwrite that of dst.
func (e *Encoder) Append(dst []byte, records []Record) []byte { return e.append(dst, records) }

// NewWriter returns a writer that takes whole results of [Encoder.Append], and
// adds what the format has around its rows. Closing it does not close w.
func (o *Output) NewWriter(w io.Writer) (io.WriteCloser, error) { return o.format.write(o.rows, w) }
