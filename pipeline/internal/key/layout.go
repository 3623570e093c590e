package key

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine"
)

// A Layout is the key of a ranking's last sort, which orders the output.
type Layout uint8

// The layouts.
const (
	ByClass Layout = iota // for one ranking
	ByGroup               // for one ranking of each group
)

// Buckets returns the number of buckets that the sorter needs, given the number of classes.
func (l Layout) Buckets(classes int) int {
	if l == ByClass {
		return classes + 1
	}
	return 1
}

// GroupKeys sets keys to the ByGroup key of each row of a batch. The keys of ByClass are just the fields.
func GroupKeys(keys *column.Cells, batch *Batch) {
	rows, classes := batch.Rows, batch.Classes
	groups, fields := batch.Groups.Text(rows).Cells(rows), batch.Fields.Text(rows).Cells(rows)
	text, spans := keys.Data[:0], slices.Grow(keys.Spans[:0], len(classes))[:len(classes)]
	for _, row := range rows {
		start := len(text)
		text = appendClass(NextField(column.AppendShort(text, groups.At(row))), classes[row])
		text = column.AppendShort(text, fields.At(row))
		spans[row] = column.SpanOf(start, len(text))
	}
	keys.Data, keys.Spans = text, spans
}

// Record takes a key apart. The record refers to the key.
func (l Layout) Record(bucket int, key []byte, r *Record) {
	if l == ByClass {
		r.Class, r.Fields = engine.Class(bucket), key
		return
	}
	parseGroupKey(key, r)
}

func parseGroupKey(key []byte, r *Record) {
	end := bytes.IndexByte(key, Separator)
	r.Group = key[:end]
	r.Class, r.Fields = cutClass(key[end+1:])
}

// longClass is the first class whose first byte would be 0xff. That byte begins three more.
const longClass = 0x7f << 7

func appendClass(dst []byte, class engine.Class) []byte {
	if class >= longClass {
		dst = append(dst, 0xff, 0x80|byte(class>>14))
	}
	return append(dst, 0x80|byte(class>>7), 0x80|byte(class))
}

func cutClass(key []byte) (class engine.Class, rest []byte) {
	if key[0] == 0xff {
		class, key = engine.Class(key[1]&0x7f)<<14, key[2:]
	}
	return class | engine.Class(key[0]&0x7f)<<7 | engine.Class(key[1]&0x7f), key[2:]
}

// Cards returns the cards of a record that carries its hand and then, perhaps, its board.
func Cards(r *Record) (hole, board []byte) {
	_, rest := cutField(r.Fields)
	hole, board, _ = bytes.Cut(rest[1:], []byte{Separator})
	return hole, board
}

// Tie returns the key of --tie-break, of a record that has one.
func Tie(r *Record) []byte {
	tie, _ := cutField(r.Fields)
	return tie
}

// CutTime takes from a record the field that a live board's --since adds.
func CutTime(r *Record) (millis int64) {
	end := bytes.LastIndexByte(r.Fields, Separator)
	millis, _ = strconv.ParseInt(string(r.Fields[end+1:]), 10, 64) // the query wrote it
	r.Fields = r.Fields[:end]
	return millis
}

// cutField takes the first of some fields. The rest keeps its separator.
func cutField(fields []byte) (first, rest []byte) {
	if end := bytes.IndexByte(fields, Separator); end >= 0 {
		return fields[:end], fields[end:]
	}
	return fields, nil
}

// NextField ends a field, so that another can be appended.
func NextField(fields []byte) []byte { return append(fields, Separator) }
