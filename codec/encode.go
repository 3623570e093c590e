package codec

import (
	"io"
	"time"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
)

// An Output is a table that is to be written.
type Output struct {
	// Format names one that is [Writable], and no [Page].
	Format       string
	Columns      []column.Heading
	FormulaGuard bool
	// NoHeader is for rows that do not begin a file of CSV or TSV.
	NoHeader bool
	// Zone is for a format whose times have none.
	Zone *time.Location
	// Cores is how many may encode Parquet or a table. Each takes about 2 MiB. The bytes do not depend on it.
	Cores int
	// Memory is what those cores may take together, in bytes.
	Memory int
}

// A Piece is some rows on their way from an encoder to a writer.
type Piece struct {
	// Data has the bytes of a format whose rows can be encoded apart.
	Data []byte
	// Cells has the rows themselves, for a format whose rows depend on each other.
	Cells column.Table
}

// Size returns about how much memory the rows take.
func (p *Piece) Size() int {
	const cellSize = 8
	return len(p.Data) + p.Cells.Size(p.Cells.Rows) + cellSize*len(p.Cells.Rows)*len(p.Cells.Columns)
}

// Reset empties the piece, and keeps its memory.
func (p *Piece) Reset() {
	p.Data = p.Data[:0]
	p.Cells.Reset()
}

// An Encoder adds the rows of a batch to a piece. Each goroutine needs its own.
type Encoder func(*Piece, *column.Batch)

// KeepCells is the encoder of a format whose rows depend on each other.
func KeepCells(to *Piece, batch *column.Batch) { to.Cells.AppendBatch(batch) }

// A Writer takes pieces in order, and adds what its format has around the rows.
type Writer interface {
	Write(*Piece) error
	// Close ends the file. It does not close the writer below.
	Close() error
}

// Scratch returns a file for what a writer must keep until its end, such as the footer of Parquet.
type Scratch func() (io.ReadWriteSeeker, error)

func (o Output) resolve(scratch Scratch) (*format.Format, format.Output) {
	return findFormat(o.Format, Writable), format.Output{Columns: o.Columns, FormulaGuard: o.FormulaGuard, Zone: o.Zone, Cores: o.Cores, Memory: o.Memory, Scratch: scratch}
}

// NewEncoder returns an encoder for one goroutine.
func (o Output) NewEncoder() Encoder {
	f, out := o.resolve(nil)
	if f.NewWriter != nil {
		return KeepCells
	}
	appendRows := f.NewEncoder(out)
	return func(to *Piece, batch *column.Batch) { to.Data = appendRows(to.Data, batch) }
}

// NewWriter begins a file. With no scratch, the writer keeps all in memory.
func (o Output) NewWriter(w io.Writer, scratch Scratch) (_ Writer, err error) {
	f, out := o.resolve(scratch)
	if f.NewWriter != nil {
		return cellWriter{f.NewWriter(out, w)}, nil
	}
	if f.Header != nil && !o.NoHeader {
		_, err = w.Write(f.Header(out))
	}
	return DataWriter{w}, err
}

type cellWriter struct{ format.Writer }

func (w cellWriter) Write(piece *Piece) error { return w.Writer.Write(&piece.Cells) }

// A DataWriter writes just the bytes of each piece.
type DataWriter struct{ To io.Writer }

// Write implements [Writer].
func (w DataWriter) Write(piece *Piece) error {
	_, err := w.To.Write(piece.Data)
	return err
}

// Close implements [Writer].
func (DataWriter) Close() error { return nil }
