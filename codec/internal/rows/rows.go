// Package rows turns ranked records into the cells of the output's columns, for
// the formats to write.
package rows

import (
	"io"

	"github.com/showdown/showdown/codec/internal/record"
)

// Output is what a format needs to know of the ranking it writes.
type Output struct {
	Layout       *record.Layout
	Columns      []record.Column
	FormulaGuard bool
	Cores        int // that a [Writer] may use
	// Scratch returns a file for what a [Writer] must keep until its end. If it is nil, memory is used.
	Scratch func() (io.ReadWriteSeeker, error)
	// Counts has how many records of each category the rows come from. It may be nil.
	Counts map[string]int64
	// Rejected is how many bad ones were skipped.
	Rejected int64
}

// Labels returns the cells of a header row.
func (o Output) Labels() (row [][]byte) {
	for _, column := range o.Columns {
		row = append(row, []byte(column.Label))
	}
	return row
}

// AppendFunc encodes records. It may keep scratch space, so each worker needs
// its own.
type AppendFunc func(dst []byte, records []record.Record) []byte

// AppendShort is append, for text that is mostly short. One fixed-width move
// has no branch on the length to mispredict.
func AppendShort(dst, text []byte) []byte {
	const short = 16
	at := len(dst)
	if len(text) > short || cap(text) < short || cap(dst)-at < short {
		return append(dst, text...)
	}
	*(*[short]byte)(dst[at : at+short]) = *(*[short]byte)(text[:short])
	return dst[:at+len(text)]
}
