// Package sink takes the rows of a ranking, in batches, to a stream of bytes or
// to messages.
//
// Rows are encoded on any number of goroutines, each with its own [Encoder], and
// written by one, in order.
package sink

import (
	"io"

	"github.com/showdown/showdown/codec"
)

// A Sink takes the rows of one ranking.
type Sink interface {
	NewEncoder() Encoder
	Write(*Rows) error
	// Close follows the last rows.
	Close() error
}

// An Encoder adds ranked records to rows.
type Encoder func(to *Rows, records []codec.Record)

// Rows is a batch of encoded rows.
type Rows struct {
	Data   []byte
	ends   []int       // of each key and row in Data, if the sink needs them
	values []codec.Row // in place of Data, for a Go caller, who keeps them
}

// Size returns about how many bytes the rows take.
func (r *Rows) Size() int {
	const valuesSize = 1 << 10
	return len(r.Data) + valuesSize*len(r.values)
}

// Reset empties the rows, and keeps their memory.
func (r *Rows) Reset() { *r = Rows{Data: r.Data[:0], ends: r.ends[:0]} }

// An Opener starts a sink, once the form of the rows is known.
type Opener func(Form) (Sink, error)

// WriteAll writes records that are all at hand, on one goroutine.
func (open Opener) WriteAll(form Form, records []codec.Record) error {
	to, err := open(form)
	if err != nil {
		return err
	}
	const enough = 64 << 10
	var rows Rows
	encode := to.NewEncoder()
	for i := range records {
		encode(&rows, records[i:i+1])
		if rows.Size() < enough && i+1 < len(records) {
			continue
		}
		if err := to.Write(&rows); err != nil {
			return err
		}
		rows.Reset()
	}
	return to.Close()
}

// A Form is how records become bytes.
type Form struct {
	NewEncoder func() AppendFunc
	// NewWriter adds what a file has around its rows, such as a header.
	NewWriter func(io.Writer) (io.WriteCloser, error)
	// NewKeyEncoder, or what it returns, is nil if messages have no keys.
	NewKeyEncoder func() func(dst []byte, r *codec.Record) []byte
	// NewRowMaker gives rows as Go values instead.
	NewRowMaker func() func(*codec.Record) codec.Row

	output *codec.Output // nil unless it is one of the codec's formats
}

// WithWriter returns the form with another writer in place of the format's own.
func (f Form) WithWriter(newWriter func(io.Writer) (io.WriteCloser, error)) Form {
	f.NewWriter, f.output = newWriter, nil
	return f
}

// SpillingTo lets the writer of a format keep in a scratch file what it needs at its end.
func (open Opener) SpillingTo(scratch func() (io.ReadWriteSeeker, error)) Opener {
	return func(form Form) (Sink, error) {
		if form.output != nil {
			form.NewWriter = form.output.SpillingTo(scratch).NewWriter
		}
		return open(form)
	}
}

// AppendFunc appends the encoding of records to dst.
type AppendFunc func(dst []byte, records []codec.Record) []byte

// FormOf returns the form of one of the codec's formats.
func FormOf(output *codec.Output) Form {
	return Form{func() AppendFunc { return output.NewEncoder().Append }, output.NewWriter, output.NewKeyEncoder, output.NewRowMaker, output}
}

// ToWriter opens sinks that write a file to w, and do not close it.
func ToWriter(w io.Writer) Opener {
	return func(form Form) (Sink, error) {
		file, err := form.NewWriter(w)
		return byteSink{form, file}, err
	}
}

type byteSink struct {
	form Form
	file io.WriteCloser
}

func (s byteSink) NewEncoder() Encoder {
	encode := s.form.NewEncoder()
	return func(to *Rows, records []codec.Record) { to.Data = encode(to.Data, records) }
}

func (s byteSink) Write(rows *Rows) error {
	_, err := s.file.Write(rows.Data)
	return err
}

func (s byteSink) Close() error { return s.file.Close() }
