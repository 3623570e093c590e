package parquet

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// A cell that is longer than maxCell is in no valid record, and may be cut short.
const maxCell = record.MaxSize + record.MaxName

var (
	errTooFewValues  = errors.New("it has fewer rows than its row group")
	errTooManyValues = errors.New("it has more rows than its row group")
)

// A cellReader reads a column as text, a cell at a time.
type cellReader struct {
	*field
	column       *columnReader
	batch        batch
	entry, value int // the next of each in the batch
	text, item   []byte
	flat         flatColumn
}

// peek returns the levels of the next entry, if there is one.
func (r *cellReader) peek() (repetition, definition uint32, more bool, err error) {
	if r.entry == len(r.batch.definitions) {
		if more, err := r.nextBatch(); !more {
			return 0, 0, false, err
		}
	}
	if r.maxRepetition > 0 {
		repetition = r.batch.repetitions[r.entry]
	}
	return repetition, r.batch.definitions[r.entry], true, nil
}

var emptyCell = []byte{}

// next returns the next cell, which is valid until the next call. Null is nil.
func (r *cellReader) next() ([]byte, error) {
	if err := r.refill(); err != nil {
		return nil, err
	}
	if r.isList() {
		return r.nextList()
	}
	r.text = r.text[:0]
	return r.takeCell(), nil
}

// refill leaves at least one entry in the batch.
func (r *cellReader) refill() error {
	if r.entry < len(r.batch.definitions) {
		return nil
	}
	if more, err := r.nextBatch(); !more {
		return cmp.Or(err, errTooFewValues)
	}
	return nil
}

func (r *cellReader) takeCell() []byte {
	value, ok := r.take()
	if ok && r.format != nil {
		start := len(r.text)
		r.text = r.format(r.text, value)
		value = r.text[start:]
	}
	if ok && value == nil {
		return emptyCell
	}
	return value
}

func (r *cellReader) nextList() ([]byte, error) {
	if r.batch.repetitions[r.entry] > r.level {
		return nil, errors.New("it starts in the middle of a list")
	}
	if definition := r.batch.definitions[r.entry]; r.asJSON && definition < r.itemDefinition {
		r.entry++
		if definition+1 < r.itemDefinition {
			return nil, nil
		}
		return []byte("[]"), nil
	}
	open, between, end := "", " ", ""
	if r.asJSON {
		open, between, end = "[", ",", "]"
	}
	for text := append(r.text[:0], open...); ; {
		if item, ok := r.take(); len(text) <= maxCell {
			text = r.appendItem(text, item[:min(len(item), maxCell+1)], ok)
		}
		// A list may go on in the next batch, and in the next page.
		if repetition, _, _, err := r.peek(); err != nil || repetition <= r.level {
			r.text = append(text, end...)
			return r.text, err
		}
		if len(text) <= maxCell {
			text = append(text, between...)
		}
	}
}

func (r *cellReader) appendItem(dst, item []byte, ok bool) []byte {
	if ok && r.format != nil {
		r.item = r.format(r.item[:0], item)
		item = r.item
	}
	switch {
	case !r.asJSON || !utf8.Valid(item): // the record's check will refuse that
		return append(dst, item...)
	case !ok:
		return append(dst, "null"...)
	}
	if (r.typ == value.Number || r.typ == value.Float || r.typ == value.Bool) && json.Valid(item) {
		return append(dst, item...)
	}
	quoted, _ := json.Marshal(string(item)) // text cannot fail
	return append(dst, quoted...)
}

// take moves past an entry, and returns its value if it has one.
func (r *cellReader) take() (value []byte, ok bool) {
	r.entry++
	if r.batch.definitions[r.entry-1] != r.maxDefinition {
		return nil, false
	}
	r.value++
	return r.batch.value(r.value - 1), true
}

func (r *cellReader) nextBatch() (more bool, err error) {
	r.entry, r.value = 0, 0
	r.batch, err = r.column.next()
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	return err == nil, err
}
