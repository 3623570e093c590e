package jsonl

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
)

// A run is the elements of the lists of some objects, in order.
type run struct {
	// Each element has the row of its object, its own row, and its number in its list.
	objects, rows, numbers []int32
	size                   int // in bytes, with the object's other values counted for each element
}

// maxRunSize leaves a batch room for what it has already.
const maxRunSize = record.MaxBatchBytes / 2

// addMatched adds the records of an object that fits a template, and of the objects like it that follow. It returns the next object.
func (o *Objects) addMatched(from int) (next int) {
	b, states, positions := o.batcher, o.states, o.positions[:len(o.states)]
	t, byColumns := o.tried[states[from].kind()-1], states[from]&needsTypes == 0 && !b.AllInputs
	o.records.Use(b, t.shape)
	last := min(len(states), from+b.Room())
	for next = from + 1; byColumns && next < last && states[next] == states[from] && positions[next] == positions[next-1]+1; {
		next++
	}
	if b.Unnest != "" {
		return o.addElements(t, from, next, byColumns)
	}
	if !byColumns {
		o.addValues(t, from, from, 0)
		return next
	}
	o.addColumns(t, func(_ bool, all []column.Span) []column.Span { return all[from:next] })
	b.AddRows(positions[from], next-from, int(o.Records[next-1].End-o.Records[from].Start))
	return next
}

// addElements adds the elements of as many of some objects as it can add together, and returns the next object.
func (o *Objects) addElements(t *template, from, to int, byColumns bool) (next int) {
	if next = o.listElements(from, to, o.batcher.Room()); next > from && byColumns {
		o.addColumns(t, o.gather)
		o.batcher.AddElements(o.positions[from], o.run.numbers, o.run.size)
		return next
	}
	for number, row := 1, int(o.lists[from].first); number <= int(o.lists[from].count); number, row = number+1, int(o.elementAt(row).next) {
		o.addValues(t, from, row, number)
	}
	return from + 1
}

// listElements makes a run of the first objects, for as long as their lists are not empty and have room. It returns the next object.
func (w *window) listElements(from, to, room int) (next int) {
	resize := func(values []int32) []int32 { return slices.Grow(values[:0], room)[:room] }
	objects, rows, numbers := resize(w.run.objects), resize(w.run.rows), resize(w.run.numbers)
	count, size := 0, 0
	for next = from; next < to; next++ {
		l := &w.lists[next]
		added := int(l.size) + int(l.count)*(column.Length(w.Records[next])-int(l.size))
		if l.count == 0 || count+int(l.count) > room || size+added > maxRunSize {
			break
		}
		for number, row := int32(1), l.first; number <= l.count; number, row = number+1, w.elementAt(int(row)).next {
			objects[count], rows[count], numbers[count] = int32(next), row, number
			count++
		}
		size += added
	}
	w.run = run{objects[:count], rows[:count], numbers[:count], size}
	return next
}

// gather returns a span for each element of the run: its own, or its object's. They are valid until the next call.
func (w *window) gather(inElement bool, all []column.Span) []column.Span {
	rows := w.run.objects
	if inElement {
		rows = w.run.rows
	}
	spans := slices.Grow(w.spans[:0], len(rows))[:len(rows)]
	for i, row := range rows {
		spans[i] = all[row]
	}
	w.spans = spans
	return spans
}

// addColumns takes a function that picks the records' spans from those of all rows.
func (o *Objects) addColumns(t *template, pick func(inElement bool, all []column.Span) []column.Span) {
	b := o.batcher
	columns, origins := b.Texts()
	for i, field := range t.shape.Fields {
		if field >= 0 {
			columns[i].AppendMixed(b.Len(), pick(t.inElement(i), o.Cells(t.stores[i])), o.Unescaped)
		}
	}
	origins.AppendSpans(b.Len(), pick(true, o.Records))
}

// addValues adds one record. It takes the record's own row, and its number in the object's list or 0.
func (o *Objects) addValues(t *template, object, row, number int) {
	origin := record.Origin{Position: o.positions[object], Element: number, Text: o.textOf(row)}
	o.records.AddValues(o.batcher, t.shape, origin, func(column int) nested.Value {
		if t.inElement(column) {
			return o.valueAt(o.Cells(t.stores[column])[row])
		}
		return o.valueAt(o.Cells(t.stores[column])[object])
	})
}
