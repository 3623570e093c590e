package csv

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/rows"
)

// A template is the text that tied rows have around their records' fields. In a
// large ranking most rows are tied, and their fields need next to no change.
type template struct {
	from, to int  // the columns that show the fields; none if there is no template
	noBoard  bool // the last field is a board that is not shown

	before, after []byte
}

// minTied is how many rows pay for making a template.
const minTied = 4

// findTemplate needs the name, and cards after it, in the order they are carried.
func (e *rowEncoder) findTemplate() template {
	shown := e.ColumnOf
	if e.Layout.OptionalBoard && shown[len(shown)-1] == len(e.Columns) {
		shown = shown[:len(shown)-1]
	}
	for i, column := range shown {
		if column != shown[0]+i || column >= len(e.Columns) || i > 0 && !e.plain[column] {
			return template{}
		}
	}
	return template{from: shown[0], to: shown[0] + len(shown), noBoard: len(shown) < len(e.ColumnOf)}
}

func countTied(records []record.Record) int {
	first := &records[0]
	for i := range records {
		r := &records[i]
		if r.Class != first.Class || r.Place != first.Place || len(r.Group)+len(first.Group) > 0 && !bytes.Equal(r.Group, first.Group) {
			return i
		}
	}
	return len(records)
}

func (e *rowEncoder) appendTied(dst []byte, tied []record.Record) []byte {
	f, values := &e.template, e.Of(&tied[0])
	f.before = e.appendCells(f.before[:0], values[:f.from], e.plain, e.FormulaGuard)
	f.after = e.appendCells(append(f.after[:0], byte(e.delimiter)), values[f.to:], e.plain[f.to:], e.FormulaGuard)
	f.after[len(f.after)-1] = '\n'
	for i := range tied {
		fields := tied[i].Fields
		if f.noBoard {
			fields = fields[:bytes.LastIndexByte(fields, record.Separator)]
		}
		if row, ok := e.appendFields(rows.AppendShort(dst, f.before), fields); ok {
			dst = append(row, f.after...)
		} else {
			dst = e.appendRecord(dst, &tied[i])
		}
	}
	return dst
}

// appendFields copies fields a word at a time, with d for each separator. It
// fails if the name might need quotes or a guard. A name holds no tab and no line break.
func (d delimiter) appendFields(dst, fields []byte) (row []byte, ok bool) {
	size := (len(fields) + 7) &^ 7
	if size == 0 || cap(fields) < size || startsFormula[fields[0]] {
		return nil, false
	}
	dst = slices.Grow(dst, size)
	from, to := fields[:size], dst[len(dst):len(dst)+size]
	var special, inWord uint64
	for at := 0; at < size; at += 8 {
		word := binary.LittleEndian.Uint64(from[at : at+8])
		special, inWord = special|inWord, bytesEqual(word, ',')|bytesEqual(word, ';')|bytesEqual(word, '"')
		binary.LittleEndian.PutUint64(to[at:at+8], word+bytesEqual(word, record.Separator)*uint64(d-record.Separator))
	}
	special |= inWord << (8 * (size - len(fields)) & 63) // less what lies beyond the end
	return dst[:len(dst)+len(fields)], special == 0
}

// bytesEqual has a 1 in each byte of word that equals char.
func bytesEqual(word uint64, char byte) uint64 {
	const ones, low7 = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	diff := word ^ uint64(char)*ones
	return ^(diff&low7 + low7 | diff) >> 7 & ones
}
