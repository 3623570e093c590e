package typed

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/record"
)

// A view is a tree, seen as the fields of one record after another.
type view struct {
	Tree
	keys   []key   // of the datum's fields at any depth, and then of one element's
	fields []int32 // the node of each
	outer  int     // how many are the datum's
	shapes []*shape
}

type key struct {
	name   string
	depth  uint8 // 0 at the top of the datum, or of the element
	opens  bool  // its value is an object, whose fields follow
	hidden bool  // see [record.Path]
}

// A shape is a [record.Shape], and the keys by which it is found again. Only maps, unions
// and records that are null give the data of one schema more than one.
type shape struct {
	keys  []key
	outer int
	record.Shape
}

const (
	maxShapes = 16
	maxKeys   = 4096
)

// top lists the datum's own fields, and returns their shape.
func (v *view) top(layout *record.Layout) (*shape, error) {
	v.keys, v.fields = v.keys[:0], v.fields[:0]
	if v.nodes[0].kind != object {
		return nil, errors.New("it is not a record with fields")
	}
	v.listFields(0, 0)
	v.outer = len(v.keys)
	return v.shape(layout)
}

// element lists the fields of one beside the datum's, and returns the shape of both.
func (v *view) element(layout *record.Layout, at int32) (*shape, error) {
	v.keys, v.fields = v.keys[:v.outer], v.fields[:v.outer]
	if v.nodes[at].kind != object {
		return nil, fmt.Errorf("%.20s is not an object", v.json(at))
	}
	v.listFields(at, 0)
	return v.shape(layout)
}

func (v *view) listFields(at int32, depth uint8) {
	for inner, end := at+1, v.nodes[at].end; inner < end; inner = v.nodes[inner].end {
		n := &v.nodes[inner]
		opens := n.kind == object && n.end > inner+1
		v.keys, v.fields = append(v.keys, key{name: n.key, depth: depth, opens: opens}), append(v.fields, inner)
		if opens {
			v.listFields(inner, depth+1)
		}
	}
}

func (v *view) json(at int32) []byte { return v.appendJSON(nil, at, record.MaxSize) }

func (v *view) shape(layout *record.Layout) (*shape, error) {
	for _, known := range v.shapes {
		if known.outer == v.outer && slices.Equal(known.keys, v.keys) {
			return known, nil
		}
	}
	if len(v.keys) > maxKeys {
		return nil, fmt.Errorf("the record has more fields than the limit of %d", maxKeys)
	}
	s := newShape(layout, slices.Clone(v.keys), v.outer)
	v.shapes = slices.Insert(v.shapes[:min(len(v.shapes), maxShapes-1)], 0, s)
	return s, nil
}

func newShape(layout *record.Layout, keys []key, outer int) *shape {
	var names []string
	var paths []record.Path
	for i := range keys {
		k := &keys[i]
		k.name = strings.Clone(k.name) // that of a map's entry lies in the datum
		names = append(names[:k.depth], k.name)
		paths = append(paths, record.Path{Label: strings.Join(names, "."), Keys: len(names), InElement: i >= outer, Opens: k.opens, Hidden: k.hidden})
	}
	s := &shape{keys, outer, layout.ShapeOf(paths, outer)}
	s.CheckRequired(layout)
	return s
}

// hideOuterFields keeps an element that lacks a field of the others from getting the outer
// field of that name: a player with no cards must not play those of the deal.
func (v *view) hideOuterFields(layout *record.Layout, list int32) {
	for at := list + 1; at < v.nodes[list].end; at = v.nodes[at].end {
		if s, err := v.element(layout, at); err == nil {
			for _, field := range s.Hides {
				v.keys[field].hidden = true
			}
		}
	}
}

// listOfObjects returns the label of the first that a shape has, or "".
func (v *view) listOfObjects(s *shape) string {
	for i, field := range s.FieldOf {
		if at := v.fields[field]; v.nodes[at].kind == list && v.nodes[at].end > at+1 && v.nodes[at+1].kind == object {
			return s.Labels[i]
		}
	}
	return ""
}
