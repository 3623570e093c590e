package jsonl

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

var errNotObject = errors.New("not a JSON object: each line of a file, each element of an array and each message must be exactly one")

// A decoder is the [nested.TextDecoder] of JSON. The strings that it adds are views of the chunk.
type decoder struct {
	deep bool // the fields of fields are listed too
}

func decoderFor(request *record.Request) decoder {
	return decoder{request.AllInputs || slices.ContainsFunc(request.Named(), func(name string) bool { return strings.Contains(name, ".") })}
}

func (d decoder) Decode(t *nested.Tree, object []byte, want nested.Want) (rest []byte, err error) {
	if tooDeep(object) {
		return nil, fmt.Errorf("the JSON is nested deeper than the limit of %d", nested.MaxDepth)
	}
	text := nested.AsString(object)
	if !strings.HasPrefix(text, "{") || !gjson.Valid(text) {
		return nil, cmp.Or(record.CheckEncoding("line", object), errNotObject)
	}
	d.deep = d.deep || want == nested.Whole
	d.addObject(t, "", gjson.Parse(text))
	return nil, t.Err()
}

func (d decoder) EachElement(t *nested.Tree, list []byte, visit func()) {
	gjson.Parse(nested.AsString(list)).ForEach(func(_, element gjson.Result) bool {
		if element.IsObject() {
			d.addObject(t, "", element)
		} else {
			t.Value("", valueOf(&element))
		}
		visit()
		return true
	})
}

func (d decoder) addObject(t *nested.Tree, key string, object gjson.Result) {
	at := t.OpenText(key, asBytes(object.Raw))
	object.ForEach(func(name, field gjson.Result) bool {
		if d.deep && field.IsObject() {
			d.addObject(t, name.Str, field)
		} else if t.Value(name.Str, valueOf(&field)) > nested.MaxKeys {
			t.Fail(fmt.Errorf("the object has more keys than the limit of %d", nested.MaxKeys))
		}
		return t.Err() == nil
	})
	t.Close(at)
}

// valueOf gives a string's contents, and other values as they are written.
func valueOf(v *gjson.Result) nested.Value {
	switch v.Type {
	case gjson.Null:
		return nested.Value{}
	case gjson.String:
		return nested.Value{Text: asBytes(v.Str), Type: value.Text}
	case gjson.Number:
		return nested.Value{Text: asBytes(v.Raw), Type: value.Number}
	case gjson.True, gjson.False:
		return nested.Value{Text: asBytes(v.Raw), Type: value.Bool}
	}
	return nested.Value{Text: asBytes(v.Raw), Type: value.JSON}
}

// asBytes copies nothing, and never returns nil.
func asBytes(text string) []byte {
	if text == "" {
		return []byte{}
	}
	return unsafe.Slice(unsafe.StringData(text), len(text))
}

func tooDeep(text []byte) bool {
	if len(text) <= nested.MaxDepth || bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) <= nested.MaxDepth {
		return false
	}
	depth, inString := 0, false
	for i := 0; i < len(text) && depth <= nested.MaxDepth; i++ {
		switch char := text[i]; {
		case char == '\\':
			i++
		case char == '"':
			inString = !inString
		case inString:
		case char == '{' || char == '[':
			depth++
		case char == '}' || char == ']':
			depth--
		}
	}
	return depth > nested.MaxDepth
}
