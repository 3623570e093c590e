package jsonl

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// A template is the text of an object without its values. The objects of one file mostly
// differ in nothing else, so comparing text takes the place of parsing their keys.
type template struct {
	shape *nested.Shape
	gaps  []gap
	tail  string // follows the last value

	list    int       // the field that --unnest names, or -1
	element *template // of the elements of that list; nil until one is seen
}

// A gap is where the value of one field goes.
type gap struct {
	before string
	field  int
}

// learnTemplate follows the plain reading of an object.
func (o *Objects) learnTemplate(request *record.Request, object []byte) {
	top, element := o.records.Top, o.records.Element
	if o.last = nil; top == nil || request.Unnest == "" && top.Err != nil || request.Unnest != "" && top.List < 0 {
		return
	}
	if o.last = o.templateOf(top, 0, object); o.last != nil && element != nil && element.Err == nil && !readsOpenField(element) {
		o.last.list, o.last.element = top.List, o.templateOf(element, element.Outer, o.records.ElementText)
	}
	if o.last != nil && top.List >= 0 && o.last.element == nil {
		o.last = nil
	}
}

// readsOpenField reports whether a record needs an object as a whole, which has no gap of its own.
func readsOpenField(s *nested.Shape) bool {
	isOpen := func(field int) bool { return field >= 0 && s.Keys[field].Opens }
	return isOpen(s.List) || slices.ContainsFunc(s.Fields, isOpen)
}

// templateOf takes an object whose fields are the shape's from first on. It returns nil if no template can read it.
func (o *Objects) templateOf(s *nested.Shape, first int, object []byte) *template {
	if known, ok := s.Template.(*template); ok {
		return known
	}
	if readsOpenField(s) || slices.ContainsFunc(s.Keys, func(k nested.Key) bool { return k.Depth > fastDepth }) {
		return nil
	}
	t, field := &template{shape: s, list: -1, tail: nested.AsString(object)}, first
	var addGaps func(object gjson.Result)
	addGaps = func(object gjson.Result) {
		for _, v := range object.ForEach {
			if field++; s.Keys[field-1].Opens {
				addGaps(v)
				continue
			}
			at := int(uintptr(unsafe.Pointer(unsafe.StringData(v.Raw))) - uintptr(unsafe.Pointer(unsafe.StringData(t.tail))))
			t.gaps, t.tail = append(t.gaps, gap{t.tail[:at], field - 1}), t.tail[at+len(v.Raw):]
		}
	}
	addGaps(gjson.Parse(t.tail))
	s.Template = t
	return t
}

// addByTemplate reports false, and adds nothing, unless the object is like the last.
func (o *Objects) addByTemplate(b *record.Batcher, position int64, object []byte) bool {
	t := o.last
	if t == nil || len(object) == 0 || o.match(t, nested.AsString(object), 0) != len(object) {
		return false
	}
	if t.list < 0 {
		o.records.AddValues(b, t.shape, record.Origin{Position: position, Text: object}, o.values, 0)
		return true
	}
	s := t.element.shape
	for i, element := range o.elements {
		o.records.AddValues(b, s, record.Origin{Position: position, Element: i + 1, Text: element}, o.values, i*(len(s.Keys)-s.Outer))
	}
	return true
}

// match sets the values of the object that a text starts with, and returns its length. It returns 0 unless
// that object is valid, and has the template's keys. Each value goes to the index of its field plus shift.
func (o *Objects) match(t *template, text string, shift int) (length int) {
	for len(o.values) < len(t.shape.Keys)+shift {
		o.values = append(o.values, nested.Value{})
	}
	at, data := 0, asBytes(text)
	for _, g := range t.gaps {
		start := at + len(g.before)
		if start >= len(text) || text[at:start] != g.before {
			return 0
		}
		if g.field == t.list {
			if at = start + o.matchElements(t.element, text[start:]); at == start {
				return 0
			}
			continue
		}
		v := &o.values[g.field+shift]
		if at = plainStringEnd(text, start); at > 0 {
			v.Text, v.Type = data[start+1:at-1], value.Text
			continue
		}
		if at = valueEnd(text, start, fastDepth); at == 0 || o.decoder.deep && text[start] == '{' { // which has keys of its own
			return 0
		}
		if text[start]-'0' <= 9 { // a number's value is never needed
			v.Text, v.Type = data[start:at], value.Number
		} else {
			*v = valueOf(new(gjson.Parse(text[start:at])))
		}
	}
	if !strings.HasPrefix(text[at:], t.tail) {
		return 0
	}
	return at + len(t.tail)
}

// matchElements is match for a list whose elements all fit one template. Their values are kept
// one after another, because none may be used before the whole object is known to be valid.
func (o *Objects) matchElements(t *template, text string) (length int) {
	const maxValues = 8192
	if o.elements = o.elements[:0]; t == nil || text[0] != '[' {
		return 0
	}
	if at, next := skipSpace(text, 1); next == ']' {
		return at + 1
	}
	width := len(t.shape.Keys) - t.shape.Outer
	for at, next := 0, byte(','); next == ',' && len(o.elements)*max(1, width) < maxValues; {
		start, _ := skipSpace(text, at+1)
		end := start + o.match(t, text[start:], len(o.elements)*width)
		if end == start {
			return 0
		}
		o.elements = append(o.elements, asBytes(text[start:end]))
		if at, next = skipSpace(text, end); next == ']' {
			return at + 1
		}
	}
	return 0
}
