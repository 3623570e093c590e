package total

import (
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// An Entry is a player's part in one deal, or the sum of several such parts.
type Entry struct {
	Name, Site []byte
	// ID is not empty if the name is a nickname, which other deals may show to be several players'.
	ID []byte
	// Again means that the player has an earlier seat in the same deal.
	Again bool
	// Values has one for each of the plan's measures.
	Values []Value
}

// These are the fields of an entry.
const (
	nameField = iota
	siteField
	idField
	firstValueField
)

// AppendEntry appends an entry as the fields of a record.
func (p *Plan) AppendEntry(dst []byte, e *Entry) []byte {
	dst = key.Pack(key.NextField(key.Pack(key.NextField(append(dst, e.Name...)), e.Site)), e.ID)
	for i, m := range p.Measures {
		if dst = key.NextField(dst); !e.Again || !m.OncePerDeal {
			dst = e.Values[i].appendField(dst)
		}
	}
	return dst
}

// parse is the inverse of AppendEntry. The entry refers to the fields.
func (e *Entry) parse(fields []byte) {
	var field []byte
	for _, text := range [...]*[]byte{&e.Name, &e.Site, &e.ID} {
		field, fields = key.TakeField(fields)
		*text = key.Unpack(field)
	}
	for i := range e.Values {
		field, fields = key.TakeField(fields)
		e.Values[i] = valueIn(field)
	}
}

// The first byte of a stored value. The zero value is stored as nothing.
const numberTag, textTag = '#', '"'

// appendField appends the value as one packed field.
func (v *Value) appendField(dst []byte) []byte {
	if len(v.Text) > 0 {
		return key.Pack(append(dst, textTag), v.Text)
	}
	return appendSum(dst, v.Number)
}

func appendSum(dst []byte, sum deal.Sum) []byte {
	if sum.Wraps != 0 {
		return key.PackVarint(key.PackVarint(append(dst, numberTag), int64(sum.Low)), sum.Wraps)
	}
	return appendNumber(dst, int64(sum.Low))
}

func appendNumber(dst []byte, number int64) []byte {
	if number == 0 {
		return dst
	}
	return key.PackVarint(append(dst, numberTag), number)
}

// valueIn is the inverse of appendField.
func valueIn(field []byte) (v Value) {
	switch {
	case len(field) == 0:
	case field[0] == textTag:
		v.Text = key.Unpack(field[1:])
	default:
		v.Number = numberIn(field)
	}
	return v
}

func numberIn(field []byte) (number deal.Sum) {
	low, rest := key.CutVarint(field[1:])
	if number.Low = deal.Amount(low); len(rest) > 0 {
		number.Wraps, _ = key.CutVarint(rest)
	}
	return number
}
