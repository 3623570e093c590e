// Package native reads records from Go values.
//
// Cells become text on the way in, in the spelling of their type, so they filter,
// group and sort as the cells of any file do.
package native

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine"
)

// Records holds copies of the records of one chunk. The zero value is ready.
type Records struct {
	text    []byte
	cells   []cell
	records []entry
}

// A cell lies in the text, from the end of the one before.
type cell struct {
	end int32
	typ value.Type
}

// An entry has one cell for each of its labels.
type entry struct {
	position int64
	labels   []string // shared with the entry before, if they are the same
	err      error
}

// fixedLabels come before the columns of every record.
var fixedLabels = []string{"name", "hand", "board"}

// Reset empties the records, and keeps their memory.
func (r *Records) Reset() { r.text, r.cells, r.records = r.text[:0], r.cells[:0], r.records[:0] }

// Add copies a record, and returns the size of all in bytes.
func (r *Records) Add(position int64, name string, hole, board []engine.Card, columns map[string]any) (size int) {
	const cellSize, entrySize = 8, 48
	added, start := entry{position: position, labels: r.labelsOf(columns)}, len(r.text)
	r.endCell(append(r.text, name...), value.Text)
	r.endCell(appendCards(r.text, hole), value.Text)
	r.endCell(appendCards(r.text, board), value.Text)
	for _, label := range added.labels[len(fixedLabels):] {
		text, typ, err := appendValue(r.text, columns[label])
		if err != nil {
			added.err = fmt.Errorf("column %.40q: %w", label, err)
		}
		r.endCell(text, typ)
	}
	if len(r.text)-start > record.MaxSize {
		added.err = record.ErrTooLong
		r.emptyLastCells(len(added.labels), start)
	}
	r.records = append(r.records, added)
	return len(r.text) + cellSize*len(r.cells) + entrySize*len(r.records)
}

func (r *Records) endCell(text []byte, typ value.Type) {
	r.text, r.cells = text, append(r.cells, cell{int32(len(text)), typ})
}

func (r *Records) emptyLastCells(count, start int) {
	r.text = r.text[:start]
	for i := range count {
		r.cells[len(r.cells)-1-i].end = int32(start)
	}
}

func (r *Records) labelsOf(columns map[string]any) []string {
	if len(r.records) > 0 {
		last := r.records[len(r.records)-1].labels
		isGone := func(label string) bool {
			_, has := columns[label]
			return !has
		}
		if own := last[len(fixedLabels):]; len(own) == len(columns) && !slices.ContainsFunc(own, isGone) {
			return last
		}
	}
	return slices.Concat(fixedLabels, slices.Sorted(maps.Keys(columns)))
}

func appendCards(dst []byte, cards []engine.Card) []byte {
	for _, card := range cards {
		dst = card.Append(dst)
	}
	return dst
}

func appendValue(dst []byte, given any) ([]byte, value.Type, error) {
	v := reflect.Indirect(reflect.ValueOf(given))
	if _, isText := given.(encoding.TextMarshaler); isText || v.Kind() != reflect.Slice && v.Kind() != reflect.Array || v.Type().Elem().Kind() == reflect.Uint8 {
		return appendScalar(dst, given)
	}
	text, err := appendList(dst, v)
	return text, value.JSON, err
}

func appendScalar(dst []byte, given any) ([]byte, value.Type, error) {
	v := reflect.Indirect(reflect.ValueOf(given))
	if !v.IsValid() {
		return dst, value.Unknown, nil
	}
	switch plain := v.Interface().(type) {
	case json.Number:
		text, err := value.Number.Append(dst, []byte(plain), nil)
		return text, value.Number, err
	case time.Time:
		text, err := plain.UTC().MarshalText() // so that one instant is one group
		return append(dst, text...), value.Time, err
	}
	if marshaler, ok := given.(encoding.TextMarshaler); ok {
		text, err := marshaler.MarshalText()
		return append(dst, text...), value.Text, err
	}
	switch {
	case v.Kind() == reflect.String:
		return append(dst, v.String()...), value.Text, nil
	case v.Kind() == reflect.Bool:
		return strconv.AppendBool(dst, v.Bool()), value.Bool, nil
	case v.CanInt():
		return strconv.AppendInt(dst, v.Int(), 10), value.Number, nil
	case v.CanUint():
		return strconv.AppendUint(dst, v.Uint(), 10), value.Number, nil
	case v.CanFloat():
		return strconv.AppendFloat(dst, v.Float(), 'f', -1, v.Type().Bits()), value.Float, nil
	}
	return dst, value.Unknown, fmt.Errorf("a %T is not text, a number, a time or a truth value", given)
}

// appendList appends an array of JSON.
func appendList(dst []byte, list reflect.Value) ([]byte, error) {
	dst = append(dst, '[')
	for i := range list.Len() {
		if i > 0 {
			dst = append(dst, ',')
		}
		text, typ, err := appendScalar(nil, list.Index(i).Interface())
		switch {
		case err != nil:
			return dst, err
		case typ == value.Unknown:
			dst = append(dst, "null"...)
		case typ == value.Text || !json.Valid(text): // such as a time, or NaN
			dst = value.AppendQuoted(dst, text)
		default:
			dst = append(dst, text...)
		}
	}
	return append(dst, ']'), nil
}

// Decode adds the records to batches.
func (r *Records) Decode(b *record.Batcher) {
	var (
		s          *shape
		own, cells [][]byte
		types      []value.Type
	)
	rest, start := r.cells, int32(0)
	for _, e := range r.records {
		if s == nil || &e.labels[0] != &s.labels[0] {
			s = newShape(b.Request, e.labels)
			s.match.LabelsOf = func(record.Origin) []string { return e.labels }
			b.NoteColumns(&s.match, record.Origin{}) // even a bad record shows what the caller has named
		}
		own, cells, types = own[:0], cells[:0], types[:0]
		for _, c := range rest[:len(e.labels)] {
			own, start = append(own, r.text[start:c.end:c.end]), c.end
		}
		for _, label := range s.match.Columns {
			if label < 0 || rest[label].typ == value.Unknown {
				cells, types = append(cells, nil), append(types, value.Unknown)
			} else {
				cells, types = append(cells, own[label]), append(types, rest[label].typ)
			}
		}
		if rest = rest[len(e.labels):]; e.err != nil || s.err != nil {
			b.Reject(e.position, cmp.Or(e.err, s.err), quote(own[record.Name], own[record.Hand]))
			continue
		}
		b.Use(&s.match, s)
		b.Add(record.Origin{Position: e.position}, cells, types)
	}
}

func quote(name, hand []byte) []byte { return fmt.Appendf(nil, "%s %s", name, hand) }

// A shape is what follows from the labels of a record.
type shape struct {
	labels []string
	match  record.Match
	err    error // why no record of this shape is good
}

func newShape(request *record.Request, labels []string) *shape {
	s := &shape{labels: labels}
	s.match, _ = request.MatchInputs(labels) // a record may leave a column out
	s.err = request.CheckRequired(&s.match, labels)
	for i, label := range labels {
		if slices.ContainsFunc(labels[:i], func(earlier string) bool { return strings.EqualFold(earlier, label) }) {
			s.err = fmt.Errorf("two of its fields and columns are named %.40q", label)
		}
	}
	for _, label := range s.match.Labels {
		s.err = cmp.Or(s.err, record.CheckLabel(label))
	}
	return s
}

// Word implements [record.Wording].
func (*shape) Word(b *record.Batch, row int, _ record.Origin, reason error) ([]byte, error) {
	return quote(b.Columns[record.Name].Text(b.Rows).At(row), b.Columns[record.Hand].Text(b.Rows).At(row)), reason
}
