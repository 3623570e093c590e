package nested

import (
	"errors"
	"fmt"
	"slices"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// A view is a tree, seen as the fields of one record after another.
type view struct {
	Tree
	keys    []Key   // of the datum's fields at any depth, and then of one element's
	fields  []int32 // the node of each
	outer   int     // how many are the datum's
	shapes  []*Shape
	ownKeys []bool
}

// maxShapes bounds the search for a shape, and the memory of the shapes that are kept.
const maxShapes = 16

// top lists the datum's own fields, and returns their shape.
func (v *view) top(request *record.Request) (*Shape, error) {
	v.keys, v.fields = v.keys[:0], v.fields[:0]
	if v.nodes[0].kind != object {
		return nil, errors.New("it is not a record with fields")
	}
	v.listFields(0, 0)
	v.outer = len(v.keys)
	return v.shape(request)
}

// eachElement visits the elements of a list, with the fields of each listed beside the datum's.
func (v *view) eachElement(request *record.Request, d Decoder, list int32, visit func(at int32, s *Shape, err error)) {
	visitAt := func(at int32) {
		s, err := v.element(request, at)
		visit(at, s, err)
	}
	if text, isText := d.(TextDecoder); isText {
		at := len(v.nodes)
		text.EachElement(&v.Tree, v.nodes[list].text, func() {
			visitAt(int32(at))
			v.nodes, v.err = v.nodes[:at], nil
		})
		return
	}
	for at := list + 1; at < v.nodes[list].end; at = v.nodes[at].end {
		visitAt(at)
	}
}

func (v *view) element(request *record.Request, at int32) (*Shape, error) {
	v.keys, v.fields = v.keys[:v.outer], v.fields[:v.outer]
	switch {
	case v.err != nil:
		return nil, v.err
	case v.nodes[at].kind != object:
		return nil, fmt.Errorf("%.20s is not an object", v.json(at))
	}
	v.listFields(at, 0)
	return v.shape(request)
}

func (v *view) listFields(at int32, depth uint8) {
	for inner, end := at+1, v.nodes[at].end; inner < end; inner = v.nodes[inner].end {
		n := &v.nodes[inner]
		opens := n.kind == object && n.end > inner+1
		v.keys, v.fields = append(v.keys, Key{name: n.key, Depth: depth, Opens: opens}), append(v.fields, inner)
		if opens {
			v.listFields(inner, depth+1)
		}
	}
}

func (v *view) json(at int32) []byte { return v.appendJSON(nil, at, record.MaxSize) }

// textOf is json, with no copy of an object that came as text.
func (v *view) textOf(at int32) []byte {
	if n := &v.nodes[at]; n.kind == object {
		return n.text
	}
	return v.json(at)
}

func (v *view) shape(request *record.Request) (*Shape, error) {
	for _, known := range v.shapes {
		if known.Outer == v.outer && slices.Equal(known.Keys, v.keys) {
			return known, nil
		}
	}
	if len(v.keys) > MaxKeys {
		return nil, fmt.Errorf("the record has more fields than the limit of %d", MaxKeys)
	}
	s := newShape(request, slices.Clone(v.keys), v.outer, v.ownKeys)
	v.shapes = slices.Insert(v.shapes[:min(len(v.shapes), maxShapes-1)], 0, s)
	return s, nil
}

func (v *view) isList(at int32) bool {
	n := &v.nodes[at]
	return n.kind == list || n.typ == value.JSON && len(n.text) > 0 && n.text[0] == '['
}
