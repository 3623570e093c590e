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
	if t == nil || slices.Contains(o.tried, t) || len(o.tried) == maxTried || !o.Reserve(t.unwanted()+1) {
		return
	}
	o.tried = append(o.tried, t)
	states, at, records := o.states, o.At[:len(o.states)], o.Records[:len(o.states)]
	if o.rows = o.rows.All(len(states)); from > 0 || slices.Contains(states, blank) {
		o.rows = o.rows.Keep(func(row int) bool {
			if row < from || states[row].kind() != unmatched {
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
			states[row] |= number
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
		contents, end := o.ReadString(start + 1)
		*cell, o.At[row] = contents, int32(end+1)
		return end >= 0 && o.Skip(row, g.closer)
	}
	end := valueEnd(text, start, fastDepth)
	if end == 0 || o.decoder.deep && text[start] == '{' { // which has keys of its own
		return false
	}
	if *cell = column.SpanOf(start, end); text[start] == 'n' {
		*cell = column.Null
	}
	if g.store == record.Name && text[start]-'0' > 9 || g.store != t.unwanted() && (text[start] == '[' || text[start] == '{') {
		o.states[object] |= needsTypes
	}
	o.At[row] = int32(end)
	return o.Skip(row, g.closer)
}

// matchLists reads the list of each of some objects: first all their first elements, then all their second elements,
// and so on. It narrows the objects to those whose elements all have the template's text.
func (o *Objects) matchLists(t *template, objects column.Selection) column.Selection {
	lists := slices.Grow(o.lists[:0], len(o.states))[:len(o.states)]
	round, owners := o.round[:0], o.owners[:0]
	for _, object := range objects {
		start := int(o.At[object])
		if lists[object] = (list{start: int32(start)}); start >= len(o.Text) || o.Text[start] != '[' {
			continue
		}
		if at, next := skipSpace(nested.AsString(o.Text), start+1); next == ']' {
			o.At[object], lists[object].size = int32(at+1), int32(at+1-start)
		} else {
			lists[object].first, o.At[object], owners = int32(len(o.Records)+len(owners)), int32(at), append(owners, int32(object))
		}
	}
	for o.lists = lists; len(owners) > 0 && len(o.elements) <= maxElements && o.Reserve(t.unwanted()+1); {
		round = o.beginElements(round, owners)
		owners = o.endElements(owners, o.matchLayout(t, &t.element, round))
	}
	o.round, o.owners = round, owners
	return objects.Keep(func(object int) bool { return lists[object].size > 0 })
}

// beginElements begins an element wherever each of some objects has been read to. It returns their rows, in the memory of rows.
func (w *window) beginElements(rows column.Selection, objects []int32) column.Selection {
	first := w.Extend(len(objects))
	w.elements = slices.Grow(w.elements, len(objects))[:len(w.elements)+len(objects)]
	at, records, elements, rows := w.At, w.Records[first:], w.elements[len(w.elements)-len(objects):], slices.Grow(rows[:0], len(objects))[:len(objects)]
	for i, object := range objects {
		rows[i], elements[i].object, records[i].Start, at[first+i] = first+i, object, at[object], at[object]
	}
	return rows
}

// endElements moves each element's object on to its next element, or past its list. It returns, in the memory of goOn, the objects that have another.
func (w *window) endElements(goOn []int32, rows column.Selection) []int32 {
	text, at, records, lists, objects := nested.AsString(w.Text), w.At, w.Records, w.lists, len(w.positions)
	goOn = goOn[:0]
	for _, row := range rows {
		ended := &w.elements[row-objects]
		records[row].End, ended.next = at[row], int32(len(records)+len(goOn))
		lists[ended.object].count++
		switch end, next := skipSpace(text, int(at[row])); next {
		case ',':
			end, _ = skipSpace(text, end+1)
			at[ended.object], goOn = int32(end), append(goOn, ended.object)
		case ']':
			at[ended.object] = int32(end + 1)
			lists[ended.object].size = int32(end+1) - lists[ended.object].start
		}
	}
	return goOn
}
