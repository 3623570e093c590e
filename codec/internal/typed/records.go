package typed

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/value"
)

// Records reads the data of one chunk as records. The zero value is ready.
type Records struct {
	decoder Decoder
	datum   []byte
	wanted  view

	// whole has every field, for the messages about bad records. Its elements are walked
	// only as far as those need.
	whole       view
	wholeTop    *shape // nil until it is loaded
	wholeAt     int32
	wholeNumber int

	cells       [][]byte
	lists       record.Lists
	hole, board []byte
}

// Read decodes the datum that data starts with, and returns what follows it.
func (r *Records) Read(d Decoder, data []byte) (rest []byte, err error) {
	rest, err = r.wanted.Load(d, data, Part)
	r.decoder, r.datum, r.wholeTop = d, data[:len(data)-len(rest)], nil
	return rest, err
}

// Add adds the records of the datum that was read last.
func (r *Records) Add(b *record.Builder, position int64) {
	v, layout := &r.wanted, b.Layout
	s, err := v.top(layout)
	switch {
	case err != nil:
	case layout.Unnest == "":
		err = r.addRecord(b, s, 0)
	case s.List < 0:
		whole, _ := r.describe(layout, 0)
		err = layout.NoList(cmp.Or(whole, s).Labels)
	default:
		err = r.addElements(b, position, v.fields[s.List])
	}
	if err != nil {
		_, text := r.describe(layout, 0)
		b.Reject(position, err, text)
	}
}

func (r *Records) addElements(b *record.Builder, position int64, at int32) error {
	v, layout := &r.wanted, b.Layout
	if n := &v.nodes[at]; n.kind != list && n.typ != value.Unknown {
		return fmt.Errorf("%s is %.20s, not a list for --unnest", layout.Unnest, v.json(at))
	}
	if v.outer > 1 { // or else there is only the list
		v.hideOuterFields(layout, at)
	}
	for element, number := at+1, 1; element < v.nodes[at].end; element, number = v.nodes[element].end, number+1 {
		s, err := v.element(layout, element)
		if err == nil {
			err = r.addRecord(b, s, number)
		}
		if err != nil {
			_, text := r.describe(layout, number)
			b.Reject(position, fmt.Errorf("element %d of %s: %w", number, layout.Unnest, err), text)
		}
	}
	return nil
}

// addRecord takes the number of its element, or 0.
func (r *Records) addRecord(b *record.Builder, s *shape, number int) error {
	if s.Err != nil {
		return r.explain(b, s, number)
	}
	v := &r.wanted
	name := v.fields[s.FieldOf[s.Match.Name]]
	if typ := v.nodes[name].typ; typ == value.Unknown || typ == value.Bool || typ == value.JSON {
		return fmt.Errorf("the name is %.20s, not a string", v.json(name))
	}
	hole, holeErr := r.cards(s, s.Match.Hand, &r.hole)
	board, boardErr := r.cards(s, s.Match.Board, &r.board)
	spelled := len(v.text)
	r.cells, r.lists = r.cells[:0], r.lists[:0]
	for input, label := range s.Match.Inputs {
		if r.cells = append(r.cells, r.cell(s, label)); label >= 0 && v.nodes[v.fields[s.FieldOf[label]]].kind == list {
			r.lists = r.lists.With(input, r.cells[input])
		}
	}
	for label := range s.Match.Types {
		s.Match.Types[label] = v.nodes[v.fields[s.FieldOf[label]]].typ
	}
	err := cmp.Or(holeErr, boardErr, v.err)
	if err == nil {
		b.Use(&s.Match)
		err = b.AddWithLists(b.Keep(v.nodes[name].text), hole, board, r.cells, r.lists)
	}
	v.text, v.err = v.text[:spelled], nil
	if err == nil && !s.Noted {
		r.noteColumns(b, s, number)
	}
	return err
}

func (r *Records) cell(s *shape, label int) []byte {
	if label < 0 {
		return nil
	}
	return r.wanted.cell(r.wanted.fields[s.FieldOf[label]])
}

// cards is cell, but joins a list in a buffer.
func (r *Records) cards(s *shape, label int, buffer *[]byte) ([]byte, error) {
	if label < 0 {
		return nil, nil
	}
	v := &r.wanted
	at := v.fields[s.FieldOf[label]]
	if v.nodes[at].kind != list {
		return v.cell(at), nil
	}
	cards := (*buffer)[:0]
	for card := at + 1; card < v.nodes[at].end; card++ {
		switch text := v.nodes[card].text; {
		case text == nil:
			return nil, fmt.Errorf("the list of cards holds %.20s, which is not one card", v.json(card))
		case len(cards) > record.MaxSize:
			return nil, record.ErrTooLong
		default:
			cards = append(append(cards, text...), ' ')
		}
	}
	*buffer = cards
	return cards, nil
}

// explain words a shape's error with all of the record's fields, wanted or not.
func (r *Records) explain(b *record.Builder, s *shape, number int) error {
	if s.Lacks && !s.Noted {
		r.noteColumns(b, s, number)
	}
	whole, _ := r.describe(b.Layout, number)
	if whole == nil || whole.Err == nil {
		return s.Err
	}
	if b.Layout.Unnest == "" && (s.Lacks || errors.Is(s.Err, record.ErrNoColumn)) {
		if list := r.whole.listOfObjects(whole); list != "" {
			return record.NeedsUnnest(whole.Err, list)
		}
	}
	return whole.Err
}

func (r *Records) noteColumns(b *record.Builder, s *shape, number int) {
	s.Noted = true
	b.NoteColumns(&s.Match, func() []string {
		whole, _ := r.describe(b.Layout, number)
		return cmp.Or(whole, s).Labels
	})
}

// describe returns the shape and the JSON of the whole datum, or of its element of that number.
// The shape is nil if it has none.
func (r *Records) describe(layout *record.Layout, number int) (_ *shape, text []byte) {
	v := &r.whole
	if r.wholeTop == nil {
		if _, err := v.Load(r.decoder, r.datum, Whole); err != nil {
			return nil, value.AppendBytes(nil, r.datum)
		}
		if r.wholeTop, _ = v.top(layout); r.wholeTop == nil {
			return nil, v.json(0)
		}
		if r.wholeTop.List >= 0 {
			r.wholeAt, r.wholeNumber = v.fields[r.wholeTop.List]+1, 1
		}
	}
	if number == 0 {
		return r.wholeTop, v.json(0)
	}
	for ; r.wholeNumber < number; r.wholeNumber++ {
		r.wholeAt = v.nodes[r.wholeAt].end
	}
	s, _ := v.element(layout, r.wholeAt)
	return s, v.json(r.wholeAt)
}
