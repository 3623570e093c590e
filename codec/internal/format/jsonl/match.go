package jsonl

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
)

// maxElements bounds the memory for the elements of one window. An object with more is parsed.
const maxElements = 8192

// match finds the values of the objects, from one on, that are valid and have a template's text. It tries a
// template only once in each window, and does nothing if the template is nil.
func (o *Objects) match(t *template, from int) {
	if t == nil || slices.Contains(o.tried, t) || len(o.tried) == maxTried {
		return
	}
	o.tried = append(o.tried, t)
	states, at, records := o.states, o.At[:len(o.states)], o.Records[:len(o.states)]
	if o.rows = o.rows.All(len(states)); from > 0 || slices.Contains(states, blank) {
		o.rows = o.rows.Keep(func(row int) bool {
			if row < from || states[row]&^needsTypes != unmatched {
				return false
			}
			states[row], at[row] = unmatched, records[row].Start
			return true
		})
	}
	matched, number := o.matchLayout(t, &t.object, o.rows), state(len(o.tried))
	at, records = o.At, o.Records // the elements have made them grow
	for _, row := range matched {
		if at[row] == records[row].End {
			states[row] += number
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
		o.states[object] |= needsTypes
	}
	o.At[row] = int32(end)
	return o.Skip(row, g.closer)
}

// matchLists reads the list of each of some objects: first all their first elements, then all their second elements,
// and so on. It narrows the objects to those whose elements all have the template's text.
func (o *Objects) matchLists(t *template, objects column.Selection) column.Selection {
	text, lists := nested.AsString(o.Text), slices.Grow(o.lists[:0], len(o.states))[:len(o.states)]
	o.lists, o.round = lists, o.round[:0]
	for _, object := range objects {
		start := int(o.At[object])
		if lists[object] = (list{first: int32(len(o.Records)), size: int32(-start)}); start < len(text) && text[start] == '[' {
			if at, next := skipSpace(text, start+1); next == ']' {
				o.endList(object, at)
			} else {
				o.round = append(o.round, o.addElement(object, at))
			}
		}
	}
	for round := o.round; len(round) > 0 && len(o.elements) <= maxElements; {
		matched := o.matchLayout(t, &t.element, round)
		round = round[:0]
		for _, row := range matched {
			ended, end := o.elementAt(row), o.At[row]
			object := int(ended.object)
			o.Records[row].End, ended.next = end, int32(len(o.Records))
			lists[object].count++
			switch at, next := skipSpace(text, int(end)); next {
			case ',':
				at, _ = skipSpace(text, at+1)
				round = append(round, o.addElement(object, at))
			case ']':
				o.endList(object, at)
			}
		}
	}
	return objects.Keep(func(object int) bool { return lists[object].size > 0 })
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
	o.lists[object].size += o.At[object]
}
