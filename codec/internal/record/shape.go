package record

import (
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/value"
)

// A Shape is what follows from the keys of a nested record. Most records share theirs with many.
type Shape struct {
	List  int   // the field that --unnest names, or -1
	Hides []int // the outer fields that the element has too

	Labels  []string
	FieldOf []int // for each label
	Match   Match
	Err     error // why no record of this shape is good
	Lacks   bool  // the error is about a column that other records may have
	Noted   bool  // [Builder.NoteColumns] has been told of it
}

// ShapeOf takes the paths of all fields, of which so many come before those of an element.
func (l *Layout) ShapeOf(paths []Path, outer int) Shape {
	s := Shape{List: -1}
	labels, indexes := l.Visible(paths)
	for i, at := range indexes {
		switch path := paths[at]; {
		case !path.InElement && l.IsUnnested(labels[i]):
			s.List = at
		case !path.Opens || l.Names(labels[i]):
			s.Labels, s.FieldOf = append(s.Labels, labels[i]), append(s.FieldOf, at)
		}
	}
	for at, path := range paths[:outer] {
		if slices.ContainsFunc(paths[outer:], func(p Path) bool { return strings.EqualFold(p.Label, path.Label) }) {
			s.Hides = append(s.Hides, at)
		}
	}
	s.Match, s.Err = l.Match(s.Labels)
	if l.AllInputs {
		s.Match.Types = make([]value.Type, len(s.Labels))
	}
	return s
}

// CheckRequired makes it an error that the shape lacks a column that no record may leave out.
func (s *Shape) CheckRequired(l *Layout) {
	for i, input := range l.Inputs {
		if s.Err == nil && input.Required && s.Match.Inputs[i] == Missing {
			s.Err, s.Lacks = l.MissingColumn(i, s.Labels), true
		}
	}
}

// NoteColumns is for a format whose records may leave a column out, so that only all of
// them together can show that its name is mistyped. The labels are for the message.
func (b *Builder) NoteColumns(m *Match, labels func() []string) {
	if b.lacks == nil {
		b.lacks = make([]error, len(b.Layout.Inputs))
		for input := range b.lacks {
			if m.Inputs[input] == Missing {
				b.lacks[input] = b.Layout.MissingColumn(input, labels())
			}
		}
	}
	for input := range b.lacks {
		if m.Inputs[input] != Missing {
			b.lacks[input] = nil
		}
	}
}

// noteLacks ends a chunk.
func (b *Builder) noteLacks() {
	for input, err := range b.lacks {
		if err != nil {
			b.Note(Note{Kind: Lacking, Text: b.Layout.Inputs[input].Name, Reason: err.Error()})
		}
	}
	b.lacks = nil
}
