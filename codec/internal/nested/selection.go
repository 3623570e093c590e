package nested

import (
	"strings"

	"github.com/showdown/showdown/codec/record"
)

// Want is how much of a value a decoder must add to the tree.
type Want uint8

// The degrees of Want.
const (
	None  Want = iota
	Part       // the value, but of its fields only those that are wanted themselves
	Whole      // the value, and all that is inside it
)

// Inside returns how much is wanted of a field, given how much the [Selection] wants of it.
func (w Want) Inside(field Want) Want {
	if w == Part {
		return field
	}
	return w
}

// A Selection tells the fields that a request may need. It goes by their names alone and
// not by their paths, so that a type is compiled once however often a schema uses it.
type Selection struct {
	all   bool
	names map[string]Want
}

// Select returns the selection of a request.
func Select(request *record.Request) Selection {
	s := Selection{all: request.AllInputs, names: make(map[string]Want)}
	add := func(label string, want Want) {
		for name := range strings.SplitSeq(label, ".") {
			name = strings.TrimSpace(name)
			s.names[name] = max(s.names[name], Part)
		}
		s.names[lastName(label)] = max(s.names[lastName(label)], want)
	}
	add(request.Unnest, Part)
	for _, label := range request.Sought() {
		add(label, Whole)
	}
	return s
}

// Of returns how much is wanted of a field, or of the entry of a map.
func (s Selection) Of(key string) Want {
	if s.all {
		return Whole
	}
	return s.names[lastName(strings.ToLower(key))]
}

func lastName(label string) string {
	return strings.TrimSpace(label[strings.LastIndexByte(label, '.')+1:])
}
