package nested

import (
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/record"
)

// A Key is the key of one field. Fields are listed in the order of the datum, each before those inside it.
type Key struct {
	name   string
	Depth  uint8 // 0 at the top of the datum, or of the element
	Opens  bool  // its value is an object, whose fields follow
	hidden bool  // see [Path]
}

// A Shape is all that follows from the keys of a record. Most records share their shape with many.
type Shape struct {
	// Keys lists the datum's fields, and from Outer on the fields of one element of its list.
	Keys  []Key
	Outer int
	// List is the field that --unnest names, or -1.
	List int
	// Fields has, for each column of a batch, the field that fills it, or -1.
	Fields []int
	// Err says why no record of this shape is good.
	Err error
	// Template is for a format that can read the next record of this shape faster.
	Template any

	labels  []string
	fieldOf []int // for each label
	match   record.Match
	hides   []int // the outer fields that the element has too
	lacks   bool  // Err is about a column that other records may have
}

// newShape takes the result of [Records.NoteOwnKeys], or nil.
func newShape(request *record.Request, keys []Key, outer int, ownKeys []bool) *Shape {
	s, paths := &Shape{Keys: keys, Outer: outer, List: -1}, pathsOf(keys, outer)
	labels, indexes := Visible(request, paths)
	for i, at := range indexes {
		switch {
		case at < outer && IsUnnested(request, labels[i]):
			s.List = at
		case !keys[at].Opens || request.Names(labels[i]):
			s.labels, s.fieldOf = append(s.labels, labels[i]), append(s.fieldOf, at)
		}
	}
	for at, path := range paths[:outer] {
		if slices.ContainsFunc(paths[outer:], func(p Path) bool { return strings.EqualFold(p.Label, path.Label) }) {
			s.hides = append(s.hides, at)
		}
	}
	if s.match, s.Err = request.Match(s.labels); s.Err == nil && ownKeys != nil {
		s.Err = s.checkOwnKeys(request, ownKeys)
	}
	if s.Err == nil {
		s.Err = request.CheckRequired(&s.match, s.labels)
		s.lacks = s.Err != nil
	}
	s.Fields = slices.Repeat([]int{-1}, len(s.match.Columns))
	for i, label := range s.match.Columns {
		if label >= 0 {
			s.Fields[i] = s.fieldOf[label]
		}
	}
	return s
}

func pathsOf(keys []Key, outer int) (paths []Path) {
	var names []string
	for i := range keys {
		k := &keys[i]
		k.name = strings.Clone(k.name) // it may lie in the datum
		names = append(names[:k.Depth], k.name)
		paths = append(paths, Path{Label: strings.Join(names, "."), Keys: len(names), InElement: i >= outer, Hidden: k.hidden})
	}
	return paths
}

// checkOwnKeys keeps one file from mixing a key of its own with our column of that name.
func (s *Shape) checkOwnKeys(request *record.Request, ownKeys []bool) error {
	for i, input := range request.Inputs {
		switch label := &s.match.Columns[record.FirstInput+i]; {
		case input.Computed && *label >= 0 && !ownKeys[i]:
			return fmt.Errorf("this object has a key %q, which those at the start of the file lack: write input.%[1]s to use that key", input.Name)
		case input.Computed && *label < 0 && ownKeys[i]:
			*label = record.Missing
		}
	}
	return nil
}
