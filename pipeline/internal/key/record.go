// Package key turns columns into the keys that the sorter orders, and keys back into columns. No
// other package knows these bytes.
//
// A row becomes a [Record]: a group, a class and its packed fields. A sort then makes a bucket and a key of those:
//
//	             bucket            key
//	ByClass      the class         [tie ¦] name ¦ field ¦ …
//	ByGroup      0                 group ¦ CLASS [tie ¦] name ¦ field ¦ …
//	ByPlayer     hash of the key   group ¦ name ¦ CLASS [tie] ¦ field ¦ …
//	ByDistinct   up to CLASS       distinct ¦ CLASS [tie ¦] name ¦ group ¦ field ¦ …
//
// ¦ is the [Separator], which is less than every byte of a value. CLASS is two bytes of seven bits with
// the top bits set, or four for the great classes of --rules auto. So a key has no zero byte, keys
// compare as bytes in the order of the output, and equal keys are equal rows. The tie is there only
// with --tie-break. The records of a hand history first go as one key for each deal.
//
// Read record.go, pack.go, values.go, fields.go, order.go, ranked.go and unpack.go for columns and records, and then
// layout.go and the other files for the keys. Checkpoints store these bytes: a change of them is a new version.
package key

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
)

// A Record is one row, with just the fields that the output needs.
type Record struct {
	// Group is the packed value of the group column, or a list of the values of several.
	Group []byte
	// Fields is the key of --tie-break, the name, the carried columns, a deal's player behind a [PlayerMark],
	// the key of --distinct and a kept time, as far as there are any, with a Separator between.
	Fields []byte
	// Class orders the records of a group before their fields do. The summary counts records by it.
	Class engine.Class
	// Place is set once the records are in order.
	Place int64
}

// PlayerMark begins the field that tells who a deal's player is. No text has this byte.
const PlayerMark = 0xff

// A Batch is records as columns. Their fields are packed only when they are
// asked for, so a row that is dropped by its class costs no more.
type Batch struct {
	Rows    column.Selection
	Classes []engine.Class
	Groups  column.Column // nil if there is one ranking
	Fields  column.Column
	// Deals is not empty if the records are from a hand history. Each row is then in one of them.
	Deals []Deal
}

// A Deal is the rows of one copy of a deal that have passed the filters. A copy
// with no rows still hides a worse copy that has some.
type Deal struct {
	record.Deal
	Rows column.Selection
}

// AppendRecords appends the records of some rows. They refer to the batch.
func (b *Batch) AppendRecords(records []Record, rows column.Selection) []Record {
	if len(rows) == 0 {
		return records
	}
	fields, start := b.Fields.Text(rows), len(records)
	records = slices.Grow(records, len(rows))[:start+len(rows)]
	for i, row := range rows {
		r := &records[start+i]
		r.Group, r.Fields, r.Class, r.Place = nil, fields.At(row), b.Classes[row], 0
	}
	if b.Groups != nil {
		groups := b.Groups.Text(rows)
		for i, row := range rows {
			records[start+i].Group = groups.At(row)
		}
	}
	return records
}

// A Buffer makes a batch of copies of records. The zero value is empty.
type Buffer struct {
	batch          Batch
	groups, fields column.Text
	size           int
	chunk          []byte
}

// SetChunk names some bytes that stay as they are until the batch is taken, so that records which lie in them
// need no copy. The buffer must be empty.
func (b *Buffer) SetChunk(chunk []byte) {
	b.chunk = chunk
	b.groups.SetChunk(chunk)
	b.fields.SetChunk(chunk)
}

// Add copies a record, unless it lies in the chunk.
func (b *Buffer) Add(r *Record) {
	b.batch.Classes, b.size = append(b.batch.Classes, r.Class), b.size+len(r.Group)+len(r.Fields)
	b.groups.Append(r.Group)
	b.fields.Append(r.Fields)
}

// Full reports whether it is time to take the batch.
func (b *Buffer) Full() bool {
	return len(b.batch.Classes) >= column.MaxRows/4 || b.size >= record.MaxBatchBytes/4
}

// A Pass hands a batch to the next stage, which does not keep it.
type Pass func(*Batch) error

// Take lends the batch to a function, and then empties the buffer.
func (b *Buffer) Take(use Pass) error {
	b.batch.Rows, b.batch.Groups, b.batch.Fields = b.batch.Rows.All(len(b.batch.Classes)), &b.groups, &b.fields
	var err error
	if len(b.batch.Rows) > 0 {
		err = use(&b.batch)
	}
	b.batch.Classes, b.size = b.batch.Classes[:0], 0
	b.SetChunk(b.chunk)
	return err
}
