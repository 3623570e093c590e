package key

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine"
)

// Ranked is records in the order of the output, as columns. It owns its bytes. The zero value is empty.
type Ranked struct {
	Classes []engine.Class
	Places  []int64
	// Groups has no spans if there is one ranking. Both have the same data.
	Groups, Fields column.Cells
}

// Len returns the number of records.
func (r *Ranked) Len() int { return len(r.Classes) }

// Record returns one record, which refers to the columns.
func (r *Ranked) Record(row int) Record {
	return Record{Group: r.Group(row), Fields: r.Fields.At(row), Class: r.Classes[row], Place: r.Places[row]}
}

// Group returns nil if there is one ranking.
func (r *Ranked) Group(row int) []byte {
	if len(r.Groups.Spans) == 0 {
		return nil
	}
	return r.Groups.At(row)
}

// SetRecords copies some records.
func (r *Ranked) SetRecords(records ...Record) *Ranked {
	text := slices.Grow(r.Fields.Data[:0], 1) // a nil cell would be null
	r.Keep(nil)
	for i := range records {
		start, record := len(text), &records[i]
		text = append(append(text, record.Group...), record.Fields...)
		r.Classes, r.Places = append(r.Classes, record.Class), append(r.Places, record.Place)
		r.Groups.Spans = append(r.Groups.Spans, column.SpanOf(start, start+len(record.Group)))
		r.Fields.Spans = append(r.Fields.Spans, column.SpanOf(start+len(record.Group), len(text)))
	}
	r.Groups.Data, r.Fields.Data = text, text
	return r
}

// SetKeys copies some sorted keys, puts back their prefix, and takes them apart. It leaves the places to the caller.
func (r *Ranked) SetKeys(layout Layout, buckets []engine.Class, keys column.Cells, prefix *NamePrefix) {
	r.Classes, r.Places = append(r.Classes[:0], buckets...), slices.Grow(r.Places[:0], len(buckets))[:len(buckets)]
	prefix.restore(&r.Fields, keys)
	if r.Groups = (column.Cells{Data: r.Fields.Data, Spans: r.Groups.Spans[:0]}); layout == ByClass {
		return
	}
	r.Groups.Spans = r.Fields.Cut(r.Groups.Spans, Separator)
	text, classes := r.Fields.Data, r.Classes
	for row := range classes {
		fields := &r.Fields.Spans[row]
		class, rest := cutClass(text[fields.Start:])
		classes[row], fields.Start = class, int32(len(text)-len(rest))
	}
}

// Append copies the records with an index in [first, end), and leaves no gap between them.
func (r *Ranked) Append(from *Ranked, first, end int) {
	r.Classes, r.Places = append(r.Classes, from.Classes[first:end]...), append(r.Places, from.Places[first:end]...)
	text, starts, fields := r.Fields.Data, from.starts(), from.Fields.Spans
	for next := first; first < end; first = next {
		for next++; next < end && starts[next].Start == fields[next-1].End; {
			next++
		}
		shift := int32(len(text)) - starts[first].Start
		text = append(text, from.Fields.Data[starts[first].Start:fields[next-1].End]...)
		if r.Fields.Spans = appendShifted(r.Fields.Spans, fields[first:next], shift); len(from.Groups.Spans) > 0 {
			r.Groups.Spans = appendShifted(r.Groups.Spans, starts[first:next], shift)
		}
	}
	text = slices.Grow(text, column.ShortSize)
	r.Groups.Data, r.Fields.Data = text, text
}

// starts returns the spans with which the records begin.
func (r *Ranked) starts() []column.Span {
	if len(r.Groups.Spans) > 0 {
		return r.Groups.Spans
	}
	return r.Fields.Spans
}

func appendShifted(dst, spans []column.Span, shift int32) []column.Span {
	all := slices.Grow(dst, len(spans))[:len(dst)+len(spans)]
	added := all[len(dst):][:len(spans)]
	for i, s := range spans {
		added[i] = column.Span{Start: s.Start + shift, End: s.End + shift}
	}
	return all
}

// Size returns the bytes of the records with an index in [first, end), and of any gaps between them.
func (r *Ranked) Size(first, end int) int {
	if first == end {
		return 0
	}
	return int(r.Fields.Spans[end-1].End - r.starts()[first].Start)
}

// Reset empties the records, and keeps their memory.
func (r *Ranked) Reset() {
	r.Keep(nil)
	r.Fields.Data = r.Fields.Data[:0]
}

// Keep leaves only some rows, and numbers them anew.
func (r *Ranked) Keep(rows column.Selection) {
	r.Classes, r.Places, r.Fields.Spans = keep(r.Classes, rows), keep(r.Places, rows), keep(r.Fields.Spans, rows)
	if len(r.Groups.Spans) > 0 {
		r.Groups.Spans = keep(r.Groups.Spans, rows)
	}
}

func keep[T any](values []T, rows column.Selection) []T {
	for i, row := range rows {
		values[i] = values[row]
	}
	return values[:len(rows)]
}

// mayHaveEscapes reports false only if no group and no field has one.
func (r *Ranked) mayHaveEscapes() bool { return bytes.IndexByte(r.Fields.Data, escape) >= 0 }

// hasOnly reports true only if no record has more than that many fields. Each must have at least that many.
func (r *Ranked) hasOnly(fields int) bool {
	return len(r.Groups.Spans) == 0 && bytes.Count(r.Fields.Data, []byte{Separator}) == r.Len()*(fields-1)
}
