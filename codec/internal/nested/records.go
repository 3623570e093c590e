package nested

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// Records reads the data of one chunk as records. The zero value is ready.
type Records struct {
	// Top is the shape of the last datum. Element is the shape of the last element of its list, with its text if it has any.
	Top, Element *Shape
	ElementText  []byte

	describer *describer // of the last datum's decoder
	datum     []byte
	wanted    view
	anyWhole  bool // some element of the list has every field that is needed

	cells       [][]byte
	types       []value.Type
	hole, board []byte
}

// A Value is the value of one field. The text of a list or an object is its JSON.
type Value struct {
	Text []byte // nil for null
	Type value.Type
}

// Read decodes the datum that data starts with, and returns what follows it.
func (r *Records) Read(d Decoder, data []byte) (rest []byte, err error) {
	if r.describer == nil || r.describer.decoder != d {
		r.describer = &describer{decoder: d}
	}
	rest, err = r.wanted.Load(d, data, Part)
	r.datum = data[:len(data)-len(rest)]
	return rest, err
}

// Add adds the records of the datum that was read last.
func (r *Records) Add(b *record.Batcher, position int64) {
	origin := record.Origin{Position: position, Text: r.datum}
	err := r.findTop(b.Request)
	if err == nil && b.Unnest == "" {
		err = r.addRecord(b, r.Top, origin)
	} else if err == nil {
		err = r.addElements(b, origin)
	}
	r.reject(b, origin, err)
}

func (r *Records) findTop(request *record.Request) (err error) {
	r.Element, r.anyWhole = nil, false
	r.Top, err = r.wanted.top(request)
	return err
}

// addElements is apart from Add because its closure is allocated, which a datum with no list must not pay for.
func (r *Records) addElements(b *record.Batcher, origin record.Origin) error {
	return r.eachElement(b.Request, func(element int32, s *Shape, err error) {
		origin.Element++
		if _, isText := r.describer.decoder.(TextDecoder); isText {
			origin.Text = r.wanted.textOf(element)
		}
		if err == nil {
			err = r.addRecord(b, s, origin)
		}
		r.reject(b, origin, err)
	})
}

func (r *Records) reject(b *record.Batcher, origin record.Origin, err error) {
	if err != nil {
		text, err := r.describer.explain(b.Request, origin, err)
		b.Reject(origin.Position, err, text)
	}
}

// eachElement visits each element of the list that --unnest names.
func (r *Records) eachElement(request *record.Request, visit func(element int32, s *Shape, err error)) error {
	v := &r.wanted
	if r.Top.List < 0 {
		return NoList(request, cmp.Or(r.describer.shapeOf(request, r.datum, 0), r.Top).labels)
	}
	switch list := v.fields[r.Top.List]; {
	case v.isList(list):
		r.hideOuterFields(request, list)
		v.eachElement(request, r.describer.decoder, list, visit)
	case v.nodes[list].typ != value.Unknown:
		return option.Errorf("Unnest", "%s is %.20s, not a list for --unnest", request.Unnest, v.json(list))
	}
	return nil
}

// hideOuterFields keeps an element that lacks a field of the others from getting the outer
// field with the same name: a player with no cards must not play the deal's cards.
func (r *Records) hideOuterFields(request *record.Request, list int32) {
	var hidden []int
	r.wanted.eachElement(request, r.describer.decoder, list, func(at int32, s *Shape, err error) {
		if err == nil && s != r.Element {
			hidden, r.anyWhole = append(hidden, s.hides...), r.anyWhole || s.Err == nil
			r.Element, r.ElementText = s, r.wanted.nodes[at].text
		}
	})
	for _, field := range hidden {
		r.wanted.keys[field].hidden = true
	}
}

func (r *Records) addRecord(b *record.Batcher, s *Shape, origin record.Origin) error {
	if s.Err != nil {
		return r.explainShape(b, s, origin)
	}
	v, spelled := &r.wanted, len(r.wanted.text)
	defer func() { v.text, v.err = v.text[:spelled], nil }()
	r.cells, r.types = r.cells[:0], r.types[:0]
	for _, field := range s.Fields {
		var found Value
		if field >= 0 {
			found = Value{v.cell(v.fields[field]), v.nodes[v.fields[field]].typ}
		}
		r.cells, r.types = append(r.cells, found.Text), append(r.types, found.Type)
	}
	if v.err == nil {
		r.addCells(b, s, origin)
	}
	return v.err
}

// AddValues adds one record of a shape that has no error. It takes the value of each column that the shape has a field for.
func (r *Records) AddValues(b *record.Batcher, s *Shape, origin record.Origin, valueOf func(column int) Value) {
	r.cells, r.types = r.cells[:0], r.types[:0]
	for i, field := range s.Fields {
		var found Value
		if field >= 0 {
			found = valueOf(i)
		}
		r.cells, r.types = append(r.cells, found.Text), append(r.types, found.Type)
	}
	r.addCells(b, s, origin)
}

// Use tells the batcher that the next records have a shape, which must have no error.
func (r *Records) Use(b *record.Batcher, s *Shape) { b.Use(r.matchOf(b.Request, s), r.describer) }

func (r *Records) addCells(b *record.Batcher, s *Shape, origin record.Origin) {
	cells, types, hasJSON := r.cells, r.types, slices.Contains(r.types, value.JSON)
	var err error
	if name := r.types[record.Name]; !b.Nameless && (name == value.Unknown || name == value.Bool || name == value.JSON) {
		err = fmt.Errorf("the %s is %.20s, not a string", b.NameNoun(), cmp.Or(string(r.cells[record.Name]), "null"))
	} else if hasJSON {
		err = r.respellJSON(b.Request)
	}
	if err != nil {
		r.reject(b, origin, err)
		return
	}
	if !hasJSON && !b.AllInputs { // no later stage would look at them
		types = nil
	}
	r.Use(b, s)
	b.Add(origin, cells, types)
}

// respellJSON joins lists of cards, and puts each value of input.* on one line.
func (r *Records) respellJSON(request *record.Request) (err error) {
	for i, cell := range r.cells {
		switch {
		case r.types[i] != value.JSON || err != nil:
		case i == record.Hand && cell[0] == '[':
			r.hole, err = joinCards(r.hole[:0], cell)
			r.cells[i] = r.hole
		case i == record.Board && cell[0] == '[':
			r.board, err = joinCards(r.board[:0], cell)
			r.cells[i] = r.board
		case i >= record.FirstInput+len(request.Inputs):
			var oneLine bytes.Buffer
			_ = json.Compact(&oneLine, cell) // it is valid
			r.cells[i] = oneLine.Bytes()
		}
	}
	return err
}

func joinCards(dst, list []byte) (_ []byte, err error) {
	gjson.Parse(AsString(list)).ForEach(func(_, card gjson.Result) bool {
		if card.Type == gjson.JSON || card.Type == gjson.Null {
			err = fmt.Errorf("the list of cards holds %.20s, which is not one card", card.Raw)
		} else if card.Type != gjson.String {
			card.Str = card.Raw
		}
		dst = append(append(dst, card.Str...), ' ')
		return err == nil
	})
	return dst, err
}

// explainShape words a shape's error with all of the record's fields, wanted or not.
func (r *Records) explainShape(b *record.Batcher, s *Shape, origin record.Origin) error {
	if s.lacks {
		b.NoteColumns(r.matchOf(b.Request, s), origin)
	}
	lacksField, err := errors.Is(s.Err, record.ErrNoColumn), s.Err
	if lacksField && r.anyWhole {
		return errors.New("it lacks the name or the cards that others of its list have")
	}
	whole := r.describer.shapeOf(b.Request, origin.Text, origin.Element)
	if _, hasAllKeys := r.describer.decoder.(TextDecoder); !hasAllKeys && whole != nil {
		err = cmp.Or(whole.Err, err)
	}
	if whole != nil && b.Unnest == "" && (s.lacks || lacksField) {
		if list := r.describer.listOfObjects(whole); list != "" {
			return NeedsUnnest(err, list)
		}
	}
	return err
}

func (r *Records) matchOf(request *record.Request, s *Shape) *record.Match {
	if s.match.LabelsOf == nil {
		describer := r.describer
		s.match.LabelsOf = func(origin record.Origin) []string {
			return cmp.Or(describer.shapeOf(request, origin.Text, origin.Element), s).labels
		}
	}
	return &s.match
}

// NoteOwnKeys marks which of the request's inputs the datum that was read last has.
func (r *Records) NoteOwnKeys(request *record.Request, has []bool) {
	note := func(_ int32, s *Shape, _ error) {
		for i := 0; s != nil && i < len(has); i++ {
			has[i] = has[i] || s.Fields[record.FirstInput+i] >= 0
		}
	}
	// Bad records are reported when they are read.
	if err := r.findTop(request); err == nil && request.Unnest == "" {
		note(0, r.Top, nil)
	} else if err == nil {
		_ = r.eachElement(request, note)
	}
}

// ExpectOwnKeys takes what NoteOwnKeys has found at the start of a file. A column of ours then stands
// in for a key in all of the file's records, or in none.
func (r *Records) ExpectOwnKeys(has []bool) { r.wanted.ownKeys = has }
