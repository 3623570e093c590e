package nested

import (
	"bytes"
	"fmt"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// A describer reads a datum again with all of its fields, for the messages about bad records.
type describer struct {
	decoder Decoder
	view
	// The datum that is loaded, and how far its list has been walked.
	datum   []byte
	whole   *Shape // nil if the datum has none
	at      int32
	element int
}

// Word implements [record.Wording].
func (d *describer) Word(b *record.Batch, _ int, origin record.Origin, reason error) ([]byte, error) {
	return d.explain(b.Request, origin, reason)
}

// explain quotes a datum or its element as JSON.
func (d *describer) explain(request *record.Request, origin record.Origin, reason error) (text []byte, _ error) {
	if origin.Element > 0 {
		reason = fmt.Errorf("element %d of %s: %w", origin.Element, request.Unnest, reason)
	}
	if _, isText := d.decoder.(TextDecoder); isText {
		return origin.Text, reason
	}
	if at, loaded := d.find(request, origin.Text, origin.Element); loaded {
		return d.json(at), reason
	}
	return value.AppendBytes(nil, origin.Text), reason
}

// shapeOf returns the shape of a whole datum, or of its element of that number. It returns nil if
// there is none, and for an element of text, whose shape has every key already.
func (d *describer) shapeOf(request *record.Request, datum []byte, element int) (s *Shape) {
	if _, isText := d.decoder.(TextDecoder); isText && element > 0 {
		return nil
	}
	at, _ := d.find(request, datum, element)
	if at == 0 {
		return d.whole
	}
	s, _ = d.view.element(request, at)
	return s
}

// find returns the node of a datum or of its element. Elements mostly come in order, so it goes on from the last.
func (d *describer) find(request *record.Request, datum []byte, element int) (at int32, loaded bool) {
	if len(datum) == 0 || len(datum) != len(d.datum) || &datum[0] != &d.datum[0] || element < d.element {
		d.datum, d.whole, d.element = nil, nil, 0
		if _, err := d.Load(d.decoder, datum, Whole); err != nil {
			return 0, false
		}
		d.datum = datum
		d.whole, _ = d.top(request)
	}
	if element == 0 || d.whole == nil || d.whole.List < 0 {
		return 0, true
	}
	if d.element == 0 {
		d.at, d.element = d.fields[d.whole.List]+1, 1
	}
	for ; d.element < element; d.element++ {
		d.at = d.nodes[d.at].end
	}
	return d.at, true
}

// listOfObjects returns the label of the first such list in the shape of a whole datum, or "".
func (d *describer) listOfObjects(s *Shape) string {
	for i, field := range s.fieldOf {
		if at := d.fields[field]; d.isList(at) && bytes.HasPrefix(bytes.TrimSpace(d.json(at)[1:]), []byte("{")) {
			return s.labels[i]
		}
	}
	return ""
}
