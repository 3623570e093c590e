package jsonl

import (
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
)

// maxElements bounds the memory for the elements of one window. An object with more is parsed.
const maxElements = 8192

// match finds the values of the objects, from one on, that are valid and have a template's text. It tries a
// template only once in each window, and does nothing if the template is nil.
func (o *Objects) match(t *template, from int) {
	if t == nil || t.triedIn == o.number || from == len(o.objects) {
		return
	}
	t.triedIn = o.number
	rows := o.rows[:0]
	for row := from; row < len(o.objects); row++ {
		if object := &o.objects[row]; object.template == nil {
			*object, o.At[row] = reading{position: object.position}, o.Records[row].Start
			rows = append(rows, row)
		}
	}
	o.rows = rows
	for _, row := range o.matchLayout(t, &t.object, rows) {
		if o.At[row] == o.Records[row].End {
			o.objects[row].template = t
		}
	}
}

// matchLayout reads some objects or elements, and narrows the rows to those that have the layout.
func (o *Objects) matchLayout(t *template, l *layout, rows column.Selection) column.Selection {
	for i := range l.gaps {
		g := &l.gaps[i]
		if rows = o.Expect(rows, g.far); g.isList {
			rows = o.Expect(o.matchLists(t, o.Expect(rows, g.lead)), g.closer)
			continue
		}
		cells := o.Cells(g.store)
		rows = o.Read(rows, cells, g.forms, func(row int) bool { return o.readValue(t, g, row, &cells[row]) })
	}
	return o.Expect(rows, l.tail)
}

// readValue reads a value that is in no usual form, and reports whether it is valid.
func (o *Objects) readValue(t *template, g *gap, row int, cell *column.Span) bool {
	if !o.Skip(row, g.lead) {
		return false
	}
	object := o.objectOf(row)
	text, start := nested.AsString(o.Text[:o.Records[object].End]), int(o.At[row])
	if g.store != t.unwanted() && start < len(text) && text[start] == '"' {
		unescaped, end := appendUnescaped(o.unescaped, text, start)
		*cell = column.SpanOf(len(o.Text)+len(o.unescaped), len(o.Text)+len(unescaped))
		o.At[row], o.unescaped = int32(end), unescaped
		return end > 0 && o.Skip(row, g.closer)
	}
	end := valueEnd(text, start, fastDepth)
	if end == 0 || o.decoder.deep && text[start] == '{' { // which has keys of its own
		return false
	}
	if *cell = column.SpanOf(start, end); text[start] == 'n' {
		*cell = column.Null
	}
	if g.store == record.Name || g.store != t.unwanted() && (text[start] == '[' || text[start] == '{') {
		o.objects[object].needsTypes = true
	}
	o.At[row] = int32(end)
	return o.Skip(row, g.closer)
}

// matchLists reads the list of each of some objects: first all their first elements, then all their second elements,
// and so on. It narrows the objects to those whose elements all have the template's text.
func (o *Objects) matchLists(t *template, objects column.Selection) column.Selection {
	round := o.round[:0]
	for _, object := range objects {
		o.objects[object].listSize = -o.At[object]
		if !o.Skip(object, "[") {
			continue
		}
		if at, next := skipSpace(nested.AsString(o.Text), int(o.At[object])); next == ']' {
			o.endList(object, at)
		} else {
			round = append(round, o.addElement(object, at))
			o.objects[object].first = int32(round[len(round)-1])
		}
	}
	for o.round = round; len(round) > 0 && len(o.elements) <= maxElements; {
		matched := o.matchLayout(t, &t.element, round)
		round = round[:0]
		for _, row := range matched {
			object := o.objectOf(row)
			o.Records[row].End = o.At[row]
			o.objects[object].count++
			switch at, next := skipSpace(nested.AsString(o.Text), int(o.At[row])); next {
			case ',':
				at, _ = skipSpace(nested.AsString(o.Text), at+1)
				round = append(round, o.addElement(object, at))
				o.elementAt(row).next = int32(round[len(round)-1])
			case ']':
				o.endList(object, at)
			}
		}
	}
	return objects.Keep(func(object int) bool { return o.objects[object].listSize > 0 })
}

// addElement returns the row of a new element, which starts at an offset.
func (o *Objects) addElement(object, start int) (row int) {
	o.Window.Add(column.SpanOf(start, start))
	o.elements = append(o.elements, element{object: int32(object)})
	return len(o.Records) - 1
}

// endList takes the offset of the closing bracket.
func (o *Objects) endList(object, bracket int) {
	o.At[object] = int32(bracket + 1)
	o.objects[object].listSize += o.At[object]
}
