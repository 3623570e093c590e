package nested

import (
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// Cell returns the whole datum as one: a scalar's text, nil for null, and otherwise JSON.
func (t *Tree) Cell() ([]byte, error) { return t.cell(0), t.err }

func (t *Tree) cell(at int32) []byte {
	if n := &t.nodes[at]; n.kind == scalar || n.text != nil {
		return n.text
	}
	start := len(t.text)
	t.text = t.appendJSON(t.text, at, start+record.MaxSize)
	return t.text[start:len(t.text):len(t.text)]
}

// appendJSON fails once dst is longer than the limit. Keys come from the schema, so
// JSON can be far longer than its datum.
func (t *Tree) appendJSON(dst []byte, at int32, limit int) []byte {
	n := &t.nodes[at]
	switch {
	case n.typ == value.JSON && n.text != nil:
		return append(dst, n.text...)
	case n.kind != scalar:
	case n.text == nil:
		return append(dst, "null"...)
	case n.typ == value.Number || n.typ == value.Bool || n.typ == value.Float && n.text[len(n.text)-1]-'0' <= 9: // JSON has no NaN
		return append(dst, n.text...)
	default:
		return value.AppendQuoted(dst, n.text)
	}
	brackets := "[]"
	if n.kind == object {
		brackets = "{}"
	}
	dst = append(dst, brackets[0])
	for inner := at + 1; inner < n.end; inner = t.nodes[inner].end {
		if len(dst) > limit {
			t.Fail(record.ErrTooLong)
			break
		}
		if inner > at+1 {
			dst = append(dst, ',')
		}
		if n.kind == object {
			dst = append(value.AppendQuoted(dst, []byte(t.nodes[inner].key)), ':')
		}
		dst = t.appendJSON(dst, inner, limit)
	}
	return append(dst, brackets[1])
}
