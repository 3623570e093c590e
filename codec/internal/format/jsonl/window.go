package jsonl

import (
	"sync"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/lockstep"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// A window is the objects that wait to be read. Its rows are those objects, and then the elements of their lists.
type window struct {
	lockstep.Window
	number   int // counts the windows, from 1
	size     int // of the objects, in bytes
	objects  []reading
	elements []element
	// unescaped has the strings that had escapes. Their spans count as if it followed the text.
	unescaped []byte

	rows, round column.Selection // for matching
	run         run
	spans       []column.Span
}

// windows passes their memory on from chunk to chunk.
var windows = sync.Pool{New: func() any { return new(window) }}

// A reading is what is known of one object.
type reading struct {
	position int64
	template *template // nil unless it has been matched
	// Its list has count elements from the row first on, and takes listSize bytes. Until the list ends, listSize is negative.
	first, count, listSize int32
	// needsTypes means that the text of its values is not enough, as for a list of cards or a name that is null.
	needsTypes bool
}

// An element belongs to an object, and knows the row of the next element of its list.
type element struct{ object, next int32 }

func (w *window) reset(text []byte) {
	w.Reset(text)
	clear(w.objects)
	w.number, w.size, w.objects, w.elements, w.unescaped = w.number+1, 0, w.objects[:0], w.elements[:0], w.unescaped[:0]
}

func (w *window) textOf(row int) []byte      { return w.Text[w.Records[row].Start:w.Records[row].End] }
func (w *window) elementAt(row int) *element { return &w.elements[row-len(w.objects)] }

func (w *window) objectOf(row int) int {
	if row < len(w.objects) {
		return row
	}
	return int(w.elementAt(row).object)
}

// valueAt tells the type of a cell by its first byte, or by the quote before it.
func (w *window) valueAt(cell column.Span) nested.Value {
	if cell == column.Null {
		return nested.Value{}
	}
	if own := int32(len(w.Text)); cell.Start >= own {
		return nested.Value{Text: w.unescaped[cell.Start-own : cell.End-own], Type: value.Text}
	}
	found := nested.Value{Text: w.Text[cell.Start:cell.End], Type: value.Number}
	switch first := w.Text[cell.Start]; {
	case w.Text[cell.Start-1] == '"':
		found.Type = value.Text
	case first == 't' || first == 'f':
		found.Type = value.Bool
	case first == '[' || first == '{':
		found.Type = value.JSON
	}
	return found
}

// A run is the records of some objects that have one template and consecutive positions.
type run struct {
	// Each record has the row of its object, its own row, and its number in the list, if there is a list.
	objects, rows, numbers []int32
	size                   int // in bytes, with the object's other values counted for each element
}

func (w *window) extendRun(object int, isList bool) {
	r, found, size := &w.run, &w.objects[object], column.Length(w.Records[object])
	if !isList {
		r.objects, r.rows, r.size = append(r.objects, int32(object)), append(r.rows, int32(object)), r.size+size
		return
	}
	for number, row := int32(1), found.first; number <= found.count; number, row = number+1, w.elementAt(int(row)).next {
		r.objects, r.rows, r.numbers = append(r.objects, int32(object)), append(r.rows, row), append(r.numbers, number)
	}
	r.size += int(found.listSize) + int(found.count)*(size-int(found.listSize))
}

// addMatched adds the records of an object that fits a template, and of the objects like it that follow. It returns the next object.
func (o *Objects) addMatched(from int) (next int) {
	b, first, r := o.batcher, &o.objects[from], &o.run
	t, isList := first.template, b.Unnest != ""
	o.records.Use(b, t.shape)
	*r = run{objects: r.objects[:0], rows: r.rows[:0], numbers: r.numbers[:0]}
	o.extendRun(from, isList)
	if first.needsTypes || b.AllInputs || len(r.rows) == 0 || len(r.rows) > b.Room() || r.size > record.MaxBatchBytes/2 {
		o.addOneByOne(t, first.position)
		return from + 1
	}
	room := b.Room()
	for next = from + 1; next < len(o.objects); next++ {
		object := &o.objects[next]
		if object.template != t || object.needsTypes || object.position != first.position+int64(next-from) || isList && object.count == 0 ||
			len(r.rows)+int(max(1, object.count)) > room || r.size+int(object.count)*column.Length(o.Records[next]) > record.MaxBatchBytes/2 {
			break
		}
		o.extendRun(next, isList)
	}
	o.addColumns(t)
	if isList {
		b.AddElements(first.position, r.numbers, r.size)
	} else {
		b.AddRows(first.position, len(r.rows), r.size)
	}
	return next
}

// rowsOf returns, for each record of the run, the row that has its cell of a column.
func (r *run) rowsOf(t *template, column int) []int32 {
	if t.inElement(column) {
		return r.rows
	}
	return r.objects
}

func (o *Objects) addColumns(t *template) {
	b := o.batcher
	columns, origins := b.Texts()
	for i, field := range t.shape.Fields {
		if field < 0 {
			continue
		}
		cells := o.gather(o.Cells(t.stores[i]), o.run.rowsOf(t, i))
		if len(o.unescaped) == 0 {
			columns[i].AppendSpans(b.Len(), cells)
		} else {
			columns[i].AppendMixed(b.Len(), cells, o.unescaped)
		}
	}
	origins.AppendSpans(b.Len(), o.gather(o.Records, o.run.rows))
}

// gather returns the spans of some rows of the run. They are valid until the next call.
func (w *window) gather(all []column.Span, rows []int32) []column.Span {
	if len(w.run.numbers) == 0 { // the rows are consecutive objects
		return all[rows[0]:][:len(rows)]
	}
	if len(w.spans) < len(rows) {
		w.spans = make([]column.Span, 2*len(rows))
	}
	spans := w.spans[:len(rows)]
	for i, row := range rows {
		spans[i] = all[row]
	}
	return spans
}

// addOneByOne adds the records of a run that is one object.
func (o *Objects) addOneByOne(t *template, position int64) {
	for i, row := range o.run.rows {
		origin := record.Origin{Position: position, Text: o.textOf(int(row))}
		if len(o.run.numbers) > 0 {
			origin.Element = i + 1
		}
		o.records.AddValues(o.batcher, t.shape, origin, func(column int) nested.Value {
			return o.valueAt(o.Cells(t.stores[column])[o.run.rowsOf(t, column)[i]])
		})
	}
}
