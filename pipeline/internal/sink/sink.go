// Package sink takes the rows of a ranking, in batches, to a stream of bytes, to messages or to a Go caller.
//
// Rows are unpacked and encoded on any number of goroutines, each with its own [Encoder], and
// written by one, in order.
package sink

import (
	"io"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A Sink takes the rows of one ranking.
type Sink interface {
	NewEncoder() Encoder
	Write(*Rows) error
	// Close follows the last rows.
	Close() error
}

// An Encoder adds ranked records to rows.
type Encoder func(to *Rows, records *key.Ranked)

// Rows is a batch of encoded rows.
type Rows struct {
	// Data has the bytes of a format whose rows can be encoded apart.
	Data []byte
	// Count is for the caller to keep.
	Count   int
	ends    []int      // of each key and row in Data, if the sink needs them
	values  []Row      // in place of Data, for a Go caller, who keeps them
	records key.Ranked // in place of Data, for a format that takes blocks
}

// Size returns about how many bytes the rows take.
func (r *Rows) Size() int {
	const valuesSize, recordSize = 1 << 10, 32 // beside a record's bytes
	return len(r.Data) + valuesSize*len(r.values) + r.records.Size(0, r.records.Len()) + recordSize*r.records.Len()
}

// Reset empties the rows, and keeps their memory.
func (r *Rows) Reset() {
	r.records.Reset()
	r.Data, r.Count, r.ends, r.values = r.Data[:0], 0, r.ends[:0], nil
}

// A Form is how records become bytes.
type Form struct {
	Columns []key.Column
	Format  Format
	// Keys are the columns of a message's key.
	Keys []key.Column
	// Essentials are the name, the class and the category, for a [Row]. A report has only those that it knows.
	Essentials []key.Column
	// Cores is how many blocks may be encoded at once, and Memory is the bytes that they may take together.
	Cores, Memory int
}

// ChangeFrom is [codec.Output.ChangeFrom]. Neither form may be a page.
func (f Form) ChangeFrom(earlier Form) (label string, isChanged bool) {
	return f.Format.(codec.Output).ChangeFrom(earlier.Format.(codec.Output))
}

// Flatten returns the form of records that a [key.Flattener] makes, and where the usual records have each of its fields.
func (f Form) Flatten() (flat Form, stored []key.Column) {
	flatten := func(columns []key.Column) []key.Column {
		columns = slices.Clone(columns)
		for i := range columns {
			if c := &columns[i]; c.From <= key.FromList {
				stored = append(stored, *c)
				c.From, c.Index = key.FromField, len(stored)-1
			}
		}
		return columns
	}
	f.Columns = flatten(f.Columns)
	f.Keys = flatten(f.Keys)
	return f, stored
}

// A Format is a [codec.Output], or another way to write columns, such as a page.
type Format interface {
	// Begin starts a file. It returns no writer if the rest of the file is just what encoders append.
	Begin(io.Writer, codec.Scratch) (*codec.BlockWriter, error)
	// NewEncoder is called only in that case.
	NewEncoder() codec.Encoder
}

// An Opener starts a sink, once the form of the rows is known.
type Opener func(Form) (Sink, error)

// WriteAll writes records that are all at hand, on one goroutine.
func (open Opener) WriteAll(form Form, records []key.Record) error {
	to, err := open(form)
	if err != nil {
		return err
	}
	const few = 16 // so that huge rows take little memory
	var rows Rows
	encode, ranked := to.NewEncoder(), new(key.Ranked)
	for len(records) > 0 {
		for some := range slices.Chunk(records, few) {
			encode(&rows, ranked.SetRecords(some...))
			if records = records[len(some):]; rows.Size() >= 64<<10 {
				break
			}
		}
		if err := to.Write(&rows); err != nil {
			return err
		}
		rows.Reset()
	}
	return to.Close()
}

// ToWriter opens sinks that write a file to w, and do not close it. A format may
// keep in a scratch file what it needs at its end.
func ToWriter(w io.Writer, scratch codec.Scratch) Opener {
	return func(form Form) (Sink, error) {
		blocks, err := form.Format.Begin(w, scratch)
		if blocks != nil {
			return newBlockSink(form, blocks), err
		}
		return byteSink{form, w}, err
	}
}

type byteSink struct {
	form Form
	w    io.Writer
}

func (s byteSink) NewEncoder() Encoder {
	unpacker, encode := key.NewUnpacker(s.form.Columns), s.form.Format.NewEncoder()
	return func(to *Rows, records *key.Ranked) { to.Data = encode(to.Data, unpacker.Unpack(records)) }
}

func (s byteSink) Write(rows *Rows) error {
	_, err := s.w.Write(rows.Data)
	return err
}

func (byteSink) Close() error { return nil }
