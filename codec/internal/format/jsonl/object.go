package jsonl

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/internal/record"
)

// Objects reads the JSON objects of one chunk as records. The zero value is ready.
type Objects struct {
	// ownKeys is from findOwnKeys. It is nil for messages, each of which stands alone.
	ownKeys []bool

	fields
	shapes  []*shape
	last    *shape // that of the last object
	plain   bool   // no template is made, which gives the tests their oracle
	element string // the text of the one that is being read
	shift   int    // from the index of one of its keys to that of the value

	anyWhole bool // some element of its list has every field that is needed

	cells       [][]byte
	lists       record.Lists
	hole, board []byte
}

// Add adds the records of one object, which must stay as it is until the chunk is done.
func (o *Objects) Add(b *record.Builder, position int64, object []byte) {
	element := 0
	err := o.each(b.Layout, object, func(s *shape, err error) {
		element++
		if err == nil {
			err = o.addRecord(b, s, object)
		}
		if err != nil && b.Layout.Unnest != "" {
			b.Reject(position, fmt.Errorf("element %d of %s: %w", element, b.Layout.Unnest, err), []byte(o.element))
		} else if err != nil {
			b.Reject(position, err, object)
		}
	})
	if err != nil {
		b.Reject(position, err, object)
	}
}

// each sets the fields to those of one record of an object after another.
func (o *Objects) each(layout *record.Layout, object []byte, visit func(*shape, error)) error {
	outer, err := o.readObject(layout, object)
	switch {
	case err != nil:
		return err
	case layout.Unnest == "":
		visit(outer, nil)
		return nil
	case outer.List < 0:
		labels, _ := describe(object)
		return layout.NoList(labels)
	}
	return o.eachElement(layout, outer, visit)
}

func (o *Objects) readObject(layout *record.Layout, object []byte) (*shape, error) {
	o.elements = o.elements[:0]
	if o.last == nil {
		o.deep = layout.NamesNested()
	} else if length := o.last.template.match(view(object), &o.fields, 0); length > 0 && length == len(object) {
		return o.last, nil
	}
	if err := o.parse(object); err != nil {
		return nil, err
	}
	o.last = o.shapeOf(layout, 0, view(object))
	return o.last, nil
}

func (o *Objects) addRecord(b *record.Builder, s *shape, object []byte) error {
	if s.Err != nil {
		return o.explain(b, s, object)
	}
	name := o.valueAt(s, s.Match.Name)
	if name.Type != gjson.String && name.Type != gjson.Number {
		return fmt.Errorf("the name is %.20s, not a string", name.Raw)
	}
	hole, holeErr := cardsOf(o.valueAt(s, s.Match.Hand), &o.hole)
	board, boardErr := cardsOf(o.valueAt(s, s.Match.Board), &o.board)
	if err := cmp.Or(holeErr, boardErr); err != nil {
		return err
	}
	o.cells, o.lists = o.cells[:0], o.lists[:0]
	for input, at := range s.Match.Inputs[:len(b.Layout.Inputs)] {
		v := o.valueAt(s, at)
		if o.cells = append(o.cells, textOf(v)); v.Type == gjson.JSON && v.IsArray() {
			o.lists = o.lists.With(input, o.cells[input])
		}
	}
	for at := range s.Match.Types {
		cell, cellType := typedTextOf(o.valueAt(s, at))
		o.cells, s.Match.Types[at] = append(o.cells, cell), cellType
	}
	b.Use(&s.Match)
	err := b.AddWithLists(textOf(name), hole, board, o.cells, o.lists)
	if err == nil && !s.Noted {
		noteKeys(b, s, object)
	}
	return err
}

var null gjson.Result

func (o *Objects) valueAt(s *shape, label int) *gjson.Result {
	if label < 0 {
		return &null
	}
	field := s.FieldOf[label]
	if field >= s.first {
		field += o.shift
	}
	return &o.values[field]
}

func (o *Objects) explain(b *record.Builder, s *shape, object []byte) error {
	if s.Lacks && !s.Noted {
		noteKeys(b, s, object)
	}
	if o.anyWhole && errors.Is(s.Err, record.ErrNoColumn) {
		return errors.New("it lacks the name or the cards that others of its list have")
	}
	if b.Layout.Unnest == "" && (s.Lacks || errors.Is(s.Err, record.ErrNoColumn)) {
		if _, list := describe(object); list != "" {
			return record.NeedsUnnest(s.Err, list)
		}
	}
	return s.Err
}

func noteKeys(b *record.Builder, s *shape, object []byte) {
	s.Noted = true
	b.NoteColumns(&s.Match, func() []string {
		if s.List >= 0 {
			return s.Labels
		}
		labels, _ := describe(object)
		return labels
	})
}
