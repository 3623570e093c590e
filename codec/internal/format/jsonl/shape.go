package jsonl

import (
	"fmt"
	"slices"

	"github.com/showdown/showdown/codec/internal/record"
)

// A shape is a [record.Shape], and the keys by which it is found again.
type shape struct {
	keys  []key
	first int // the first key of the element, or 0 for a whole object
	record.Shape

	template *template // of the first object or element that had this shape; may be nil
}

// maxShapes bounds the search for a shape, and the memory of those that are kept.
const maxShapes = 16

// shapeOf returns that of the fields, of which those from first on are in a text.
func (o *Objects) shapeOf(layout *record.Layout, first int, text string) *shape {
	for _, known := range o.shapes {
		if known.first == first && slices.Equal(known.keys, o.keys) {
			return known
		}
	}
	s := &shape{keys: slices.Clone(o.keys), first: first, Shape: layout.ShapeOf(o.paths(), first)}
	s.checkInputs(layout, o.ownKeys)
	if !o.plain {
		s.template = newTemplate(s, &o.fields, first, text)
	}
	o.shapes = slices.Insert(o.shapes[:min(len(o.shapes), maxShapes-1)], 0, s)
	return s
}

// checkInputs keeps one file from mixing a key of its own with our column of that name.
func (s *shape) checkInputs(layout *record.Layout, ownKeys []bool) {
	for i, input := range layout.Inputs {
		switch at := s.Match.Inputs[i]; {
		case s.Err != nil:
		case ownKeys != nil && input.Overrides() && at >= 0 && !ownKeys[i]:
			s.Err = fmt.Errorf("this object has a key %q, which those at the start of the file lack: write input.%[1]s to use that key", input.Name)
		case ownKeys != nil && input.Overrides() && at < 0 && ownKeys[i]:
			s.Match.Without(i)
		}
	}
	s.CheckRequired(layout)
}

// findOwnKeys tells which of the layout's inputs the objects at the start of a file
// have. Any object may leave a key out, so one alone cannot tell.
func findOwnKeys(layout *record.Layout, head []byte) []bool {
	has := make([]bool, len(layout.Inputs))
	if !slices.ContainsFunc(layout.Inputs, func(input record.InputColumn) bool { return input.Overrides() }) {
		return has
	}
	var o Objects
	for start, end := nextValue(head, 0); end > 0; start, end = nextValue(head, end) {
		_ = o.each(layout, head[start:end], func(s *shape, _ error) { // bad records are reported when they are read
			for i := 0; s != nil && i < len(has); i++ {
				has[i] = has[i] || s.Match.Inputs[i] >= 0
			}
		})
	}
	return has
}
