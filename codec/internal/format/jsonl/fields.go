package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/internal/record"
)

const (
	maxDepth = 64
	maxKeys  = 4096
)

// A key is that of one field. Fields are listed in the order of the text.
type key struct {
	name      string
	depth     uint8 // 0 at the top of the object, or of the element
	opens     bool  // its value is an object, whose fields follow
	inElement bool
	hidden    bool // see [record.Path]
}

// fields is those of one object, and then those of one element of its list.
type fields struct {
	deep   bool // the fields of fields are listed too
	keys   []key
	values []gjson.Result // never shortened, so that every template finds room

	// elements is the text of each in the list, if a template has read them all with the object.
	elements []string
}

var errNotObject = errors.New("not a JSON object: each line of a file, each element of an array and each message must be exactly one")

func (f *fields) parse(object []byte) error {
	f.keys, f.elements = f.keys[:0], f.elements[:0]
	if tooDeep(object) {
		return fmt.Errorf("the JSON is nested deeper than the limit of %d", maxDepth)
	}
	text := view(object)
	if !strings.HasPrefix(text, "{") || !gjson.Valid(text) {
		if err := record.CheckEncoding("line", object); err != nil {
			return err
		}
		return errNotObject
	}
	return f.add(gjson.Parse(text), key{})
}

// view copies nothing: the strings that gjson returns do not outlive the chunk.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// add lists the fields of an object, with keys that are like k but for their names.
func (f *fields) add(object gjson.Result, k key) (err error) {
	object.ForEach(func(name, value gjson.Result) bool {
		k.name = name.Str
		if len(f.values) == len(f.keys) {
			f.values = append(f.values, value)
		}
		f.values[len(f.keys)], f.keys = value, append(f.keys, k)
		if count := len(f.keys); count > maxKeys {
			err = fmt.Errorf("the object has more keys than the limit of %d", maxKeys)
		} else if f.deep && value.IsObject() {
			err = f.add(value, key{depth: k.depth + 1, inElement: k.inElement})
			f.keys[count-1].opens = len(f.keys) > count
		}
		return err == nil
	})
	return err
}

func (f *fields) paths() (paths []record.Path) {
	var names []string
	for _, k := range f.keys {
		names = append(names[:k.depth], k.name)
		label := strings.Clone(strings.Join(names, ".")) // it outlives the chunk
		paths = append(paths, record.Path{Label: label, Keys: len(names), InElement: k.inElement, Opens: k.opens, Hidden: k.hidden})
	}
	return paths
}

// describe returns the labels of an object's values at any depth, for a message, and
// that of its first list of objects.
func describe(object []byte) (labels []string, list string) {
	all := fields{deep: true}
	_ = all.parse(object) // the first keys will do
	for i, path := range all.paths() {
		if !all.keys[i].opens {
			labels = append(labels, path.Label)
		}
		if list == "" && all.values[i].IsArray() && all.values[i].Get("0").IsObject() {
			list = path.Label
		}
	}
	return labels, list
}

func tooDeep(text []byte) bool {
	if len(text) <= maxDepth || bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) <= maxDepth {
		return false
	}
	depth, inString := 0, false
	for i := 0; i < len(text) && depth <= maxDepth; i++ {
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
	return depth > maxDepth
}
