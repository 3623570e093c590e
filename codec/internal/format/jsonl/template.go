package jsonl

import (
	"slices"
	"unsafe"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/internal/lockstep"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
)

// A template is the text of an object without its values. The objects of one file mostly
// differ in nothing else, so comparing text takes the place of parsing their keys.
type template struct {
	shape *nested.Shape // of the records
	// stores says, for each column that has a field, where the window keeps its cells.
	stores []int

	object  layout
	element layout // of the list that --unnest names
}

// A layout is the gaps of one object, and the text that follows the closer of the last.
type layout struct {
	gaps []gap
	tail string
}

// A gap is where the value of one field goes.
type gap struct {
	// The text before the value is far and then lead, and its closer is the one byte behind it.
	far, lead, closer string

	forms  []lockstep.Form // the usual ways to write all but far
	store  int             // the window's cells for the value
	isList bool            // --unnest names it
}

// learnTemplate follows the plain reading of an object. It returns nil if no template can read the object.
func learnTemplate(records *nested.Records, request *record.Request, object []byte) *template {
	top, s := records.Top, records.Top
	if request.Unnest != "" {
		s = records.Element
	}
	if s == nil || s.Err != nil {
		return nil
	}
	if known, ok := s.Template.(*template); ok {
		return known
	}
	// An object that is needed as a whole has no gap of its own.
	isOpen := func(field int) bool { return field >= 0 && s.Keys[field].Opens }
	if isOpen(top.List) || slices.ContainsFunc(s.Fields, isOpen) || slices.ContainsFunc(s.Keys, func(k nested.Key) bool { return k.Depth > fastDepth }) {
		return nil
	}
	t := &template{shape: s}
	for _, field := range s.Fields {
		t.stores = append(t.stores, slices.Index(s.Fields, field))
	}
	if t.object = t.layoutOf(object, 0, top.List); s != top {
		t.element = t.layoutOf(records.ElementText, s.Outer, -1)
	}
	s.Template = t
	return t
}

// layoutOf takes an object whose fields are the shape's from first on, and the field of the list.
func (t *template) layoutOf(object []byte, first, list int) layout {
	l, field := layout{tail: nested.AsString(object)}, first
	var addGaps func(object gjson.Result)
	addGaps = func(object gjson.Result) {
		for _, v := range object.ForEach {
			if field++; t.shape.Keys[field-1].Opens {
				addGaps(v)
				continue
			}
			start := int(uintptr(unsafe.Pointer(unsafe.StringData(v.Raw))) - uintptr(unsafe.Pointer(unsafe.StringData(l.tail))))
			end := start + len(v.Raw)
			g := newGap(l.tail[:start], l.tail[end:end+1], v.Type == gjson.Number)
			if g.store, g.isList = slices.Index(t.shape.Fields, field-1), field-1 == list; g.store < 0 {
				g.store = t.unwanted()
			}
			l.gaps, l.tail = append(l.gaps, g), l.tail[end+1:]
		}
	}
	addGaps(gjson.Parse(l.tail))
	return l
}

// unwanted returns the store that all values share which no column needs.
func (t *template) unwanted() int { return len(t.shape.Fields) }

// inElement reports whether a column is filled by a field of the list's elements.
func (t *template) inElement(column int) bool { return t.shape.Fields[column] >= t.shape.Outer }

func newGap(before, closer string, isNumber bool) gap {
	cut := max(0, len(before)+len(`"`)-lockstep.MaxLead)
	g := gap{far: before[:cut], lead: before[cut:], closer: closer}
	text, escaped, number := lockstep.Text(g.lead+`"`, '\\', `"`+closer), lockstep.Escaped(g.lead+`"`, `"`+closer), lockstep.Number(g.lead, closer)
	if g.forms = []lockstep.Form{text, escaped, number}; isNumber {
		g.forms = []lockstep.Form{number, text, escaped}
	}
	return g
}
