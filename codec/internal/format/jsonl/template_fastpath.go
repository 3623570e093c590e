package jsonl

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

// A template is the text of an object without its values. The objects of one file mostly
// differ in nothing else, so comparing text takes the place of parsing their keys.
type template struct {
	gaps []gap
	tail string // follows the last value

	list    int    // the field that --unnest names, or -1
	element *shape // that of the last element of such a list, if there was one
}

// A gap is where the value of one field goes.
type gap struct {
	before string
	field  int
}

// newTemplate takes an object that was parsed into the fields from first on. It returns
// nil if the object's own fields are not all that a record needs.
func newTemplate(s *shape, f *fields, first int, object string) *template {
	t, rest := &template{list: -1}, object
	if first == 0 {
		t.list = s.List
	}
	for field := first; field < len(f.keys); field++ {
		k, raw := f.keys[field], f.values[field].Raw
		if k.depth > fastDepth || k.opens && (field == s.List || slices.Contains(s.FieldOf, field)) {
			return nil
		}
		if !k.opens {
			at := int(uintptr(unsafe.Pointer(unsafe.StringData(raw))) - uintptr(unsafe.Pointer(unsafe.StringData(rest))))
			t.gaps, rest = append(t.gaps, gap{rest[:at], field}), rest[at+len(raw):]
		}
	}
	t.tail = rest
	return t
}

// match sets the values of the object that a text starts with, and returns its length.
// It returns 0 unless that object is valid, and has the template's keys. Each value goes
// to the index of its field plus shift. A list that matchAll takes also sets f.elements.
func (t *template) match(text string, f *fields, shift int) (length int) {
	if t == nil {
		return 0
	}
	at := 0
	for _, g := range t.gaps {
		start := at + len(g.before)
		if start >= len(text) || text[at:start] != g.before {
			return 0
		}
		v := &f.values[g.field+shift]
		if at = plainStringEnd(text, start); at > 0 {
			v.Type, v.Raw, v.Str = gjson.String, text[start:at], text[start+1:at-1]
			continue
		}
		if g.field == t.list && t.element != nil {
			if at = start + t.element.matchAll(text[start:], f); at > start {
				f.values[g.field].Type, f.values[g.field].Raw = gjson.JSON, text[start:at]
				continue
			}
			f.elements, v = f.elements[:0], &f.values[g.field]
		}
		if at = valueEnd(text, start, fastDepth); at == 0 || f.deep && text[start] == '{' { // which has keys of its own
			return 0
		}
		if first := text[start]; first-'0' <= 9 { // a number's value is never needed
			v.Type, v.Raw = gjson.Number, text[start:at]
		} else {
			*v = gjson.Parse(text[start:at])
		}
	}
	if !strings.HasPrefix(text[at:], t.tail) {
		return 0
	}
	return at + len(t.tail)
}

// matchAll is match for a list whose elements all have this shape. Their values are
// kept one after another, because none may be used before the whole object is known to be valid.
func (s *shape) matchAll(text string, f *fields) (length int) {
	const maxValues = 1024
	if text[0] != '[' {
		return 0
	}
	width := len(s.keys) - s.first
	for at, next := 0, byte(','); next == ','; {
		shift := len(f.elements) * width
		if shift > maxValues {
			return 0
		}
		for len(f.values) < len(s.keys)+shift {
			f.values = append(f.values, gjson.Result{})
		}
		start, _ := skipSpace(text, at+1)
		end := start + s.template.match(text[start:], f, shift)
		if end == start {
			return 0
		}
		f.elements = append(f.elements, text[start:end])
		if at, next = skipSpace(text, end); next == ']' {
			return at + 1
		}
	}
	return 0
}
