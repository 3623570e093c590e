package native

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/value"
)

// A shape is what follows from the labels of a record.
type shape struct {
	labels []string
	match  record.Match
	lists  record.Lists
	err    error // why no record of this shape is good
}

func newShape(layout *record.Layout, labels []string) *shape {
	s := &shape{labels: labels}
	s.match, _ = layout.MatchInputs(labels) // a record may leave a column out
	s.match.Types = make([]value.Type, len(labels))
	for i, label := range labels {
		if slices.ContainsFunc(labels[:i], func(earlier string) bool { return strings.EqualFold(earlier, label) }) {
			s.err = fmt.Errorf("two of its fields and columns are named %.40q", label)
		}
	}
	for i, input := range layout.Inputs {
		if input.Required && s.match.Inputs[i] == record.Missing {
			s.err = cmp.Or(s.err, layout.MissingColumn(i, labels))
		}
	}
	return s
}

// pick appends the cells that the layout needs, out of all of a record's own.
func (s *shape) pick(cells, own [][]byte) [][]byte {
	for _, label := range s.match.Inputs {
		if label < 0 {
			cells = append(cells, nil)
		} else {
			cells = append(cells, own[label])
		}
	}
	return cells
}

func (s *shape) add(b *record.Builder, own, cells [][]byte) error {
	if s.err != nil {
		return s.err
	}
	s.lists = s.lists[:0]
	for input, label := range s.match.Inputs {
		if label >= 0 && s.match.Types[label] == value.JSON {
			s.lists = s.lists.With(input, own[label])
		}
	}
	b.Use(&s.match)
	return b.AddWithLists(own[0], own[1], own[2], cells, s.lists)
}
