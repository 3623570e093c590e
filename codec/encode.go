package codec

import (
	"io"
	"slices"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/csv"
	"github.com/showdown/showdown/codec/internal/format/names"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/rows"
)

// Output is the form of one ranking's rows.
type Output struct {
	format   *format.Format
	rows     rows.Output
	noHeader bool
}

// Output settles the columns, which depend on whether any [Batch] had a board, and on all that the batches found.
func (s *Schema) Output(hasBoard bool, found Found) *Output {
	layout := s.layout.Settled(found)
	o := &Output{format: s.output, rows: rows.Output{Layout: layout, Columns: layout.Shown(hasBoard, found), FormulaGuard: !s.options.NoFormulaGuard}}
	if s.options.NamesIfOneGame && !layout.ByGame {
		o.format, o.rows.Columns = &names.Format, slices.DeleteFunc(o.rows.Columns, func(c record.Column) bool { return c.Kind != record.Name })
	}
	return o
}

// OnCores returns the form whose writer encodes Parquet and tables on so many cores. Each
// takes about 2 MiB. The bytes do not depend on it.
func (o *Output) OnCores(cores int) *Output {
	parallel := *o
	parallel.rows.Cores = cores
	return &parallel
}

// WithoutHeader returns the form of rows that do not begin a file of CSV or TSV.
func (o *Output) WithoutHeader() *Output {
	bare := *o
	bare.noHeader = true
	return &bare
}

// Encoder encodes records.
type Encoder struct{ append rows.AppendFunc }

// NewEncoder returns an encoder for one goroutine.
func (o *Output) NewEncoder() *Encoder {
	if o.format.NewWriter != nil {
		return &Encoder{rows.Frame(o.rows)}
	}
	return &Encoder{o.format.NewEncoder(o.rows)}
}

// Append appends the encoded records to dst. It may read the spare capacity of
// their fields, and overwrite that of dst.
func (e *Encoder) Append(dst []byte, records []Record) []byte { return e.append(dst, records) }

// NewKeyEncoder returns nil unless there is a MessageKey. A key of several columns is a row of CSV.
func (o *Output) NewKeyEncoder() func(dst []byte, r *Record) []byte {
	keys := rows.Output{Layout: o.rows.Layout, Columns: o.rows.Layout.Keys}
	switch len(keys.Columns) {
	case 0:
		return nil
	case 1:
		cells := rows.NewCells(keys)
		return func(dst []byte, r *Record) []byte { return append(dst, cells.Of(r)[0]...) }
	}
	appendRows := csv.CSV.NewEncoder(keys)
	return func(dst []byte, r *Record) []byte {
		dst = appendRows(dst, []Record{*r})
		return dst[:len(dst)-1]
	}
}

// NewWriter returns a writer that takes whole results of [Encoder.Append], and
// adds what the format has around its rows. Closing it does not close w.
func (o *Output) NewWriter(w io.Writer) (_ io.WriteCloser, err error) {
	if o.format.NewWriter != nil {
		return rows.InBlocks(o.rows, o.format.NewWriter(o.rows, w)), nil
	}
	if o.format.Header != nil && !o.noHeader {
		_, err = w.Write(o.format.Header(o.rows))
	}
	return nopCloser{w}, err
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }
