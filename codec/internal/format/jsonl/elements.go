package jsonl

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/internal/record"
)

// eachElement is each for an object with the list that --unnest names.
func (o *Objects) eachElement(layout *record.Layout, outer *shape, visit func(*shape, error)) error {
	list := o.values[outer.List].Raw
	o.anyWhole = false
	switch {
	case list == "null":
	case list[0] != '[':
		return fmt.Errorf("%s is %.20s, not a list for --unnest", layout.Unnest, list)
	case len(o.elements) > 0:
		s := outer.template.element
		for i, element := range o.elements {
			o.element, o.shift = element, i*(len(s.keys)-s.first)
			visit(s, nil)
		}
		o.shift = 0
	default:
		o.readList(layout, o.hideOuterFields(layout, outer, list), list, visit)
	}
	return nil
}

// hideOuterFields keeps an element that leaves out a key of the others from getting the
// outer field of that name: a player with no cards must not play those of the deal.
func (o *Objects) hideOuterFields(layout *record.Layout, outer *shape, list string) *shape {
	hiding := outer
	o.readList(layout, outer, list, func(s *shape, err error) {
		if err != nil {
			return
		}
		o.anyWhole = o.anyWhole || s.Err == nil
		for _, field := range s.Hides {
			if hiding == outer {
				hiding = &shape{keys: slices.Clone(outer.keys)}
			}
			hiding.keys[field].hidden = true
		}
	})
	return hiding
}

// readList takes one that is valid.
func (o *Objects) readList(layout *record.Layout, outer *shape, list string, visit func(*shape, error)) {
	for at, next := skipSpace(list, 1); next != ']'; {
		visit(o.readElement(layout, outer, list[at:]))
		if at, next = skipSpace(list, at+len(o.element)); next == ',' {
			at, next = skipSpace(list, at+1)
		}
	}
}

// readElement takes the one that the rest of a valid list starts with.
func (o *Objects) readElement(layout *record.Layout, outer *shape, rest string) (*shape, error) {
	t := outer.template
	if t != nil && t.element != nil {
		if length := t.element.template.match(rest, &o.fields, 0); length > 0 {
			o.element = rest[:length]
			return t.element, nil
		}
	}
	o.element = rest[:valueEnd(rest, 0, maxDepth)]
	if rest[0] != '{' {
		return nil, fmt.Errorf("%.20s is not an object", o.element)
	}
	o.keys = append(o.keys[:0], outer.keys...)
	if err := o.add(gjson.Parse(o.element), key{inElement: true}); err != nil {
		return nil, err
	}
	s := o.shapeOf(layout, len(outer.keys), o.element)
	if t != nil {
		t.element = s
	}
	return s, nil
}
