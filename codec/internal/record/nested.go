package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Path is where a nested input has a field.
type Path struct {
	// Label is the keys that lead to it, with dots between: from the top, or else
	// from the element of the list that --unnest names.
	Label     string
	Keys      int // how many those are
	InElement bool
	Opens     bool // its value is an object, whose fields have paths too
	// Hidden is for an outer field that another element of the list has too, though this one does not.
	Hidden bool
}

// parentPrefix labels an outer field. If the element has a field of that label, it is the only way to name it.
const parentPrefix = "parent."

// Visible returns the labels to [Layout.Match], and the index of each one's path. Where
// a key that holds a dot and a nested field have one label, the key is the one seen.
func (l *Layout) Visible(paths []Path) (labels []string, indexes []int) {
	type place struct {
		label     string
		inElement bool
	}
	fewestKeys := make(map[place]int)
	for _, path := range paths {
		at := place{fold(path.Label), path.InElement}
		fewestKeys[at] = min(path.Keys, cmp.Or(fewestKeys[at], path.Keys))
	}
	for i, path := range paths {
		if path.Keys > fewestKeys[place{fold(path.Label), path.InElement}] {
			continue
		}
		switch asOuter := parentPrefix + path.Label; {
		case path.InElement || l.Unnest == "":
		case path.Hidden || fewestKeys[place{fold(path.Label), true}] > 0:
			path.Label = asOuter
		case l.Names(asOuter) && fewestKeys[place{fold(asOuter), true}]+fewestKeys[place{fold(asOuter), false}] == 0:
			labels, indexes = append(labels, asOuter), append(indexes, i)
		}
		labels, indexes = append(labels, path.Label), append(indexes, i)
	}
	return labels, indexes
}

// inElement lets a field of the element be named by its whole path too.
func (r *Reading) inElement(name string) string {
	if r.Unnest == "" {
		return name
	}
	return strings.TrimPrefix(name, r.Unnest+".")
}

// Names reports whether a flag names the input's column of that label.
func (l *Layout) Names(label string) bool { return slices.Contains(l.names(), fold(label)) }

// NamesNested reports whether some column that is wanted may be a field of a field.
func (l *Layout) NamesNested() bool {
	return l.AllInputs || slices.ContainsFunc(l.names(), func(name string) bool { return strings.Contains(name, ".") })
}

func (l *Layout) names() []string {
	names := []string{fold(l.Wanted.Name), fold(l.Wanted.Hand), fold(l.Wanted.Board), l.Unnest}
	for _, input := range l.Inputs {
		names = append(names, input.Name)
	}
	return names
}

// IsUnnested reports whether --unnest names the field of that label.
func (r *Reading) IsUnnested(label string) bool { return r.Unnest != "" && fold(label) == r.Unnest }

// NeedsUnnest adds the cure to an error about a record that has a list of objects.
func NeedsUnnest(err error, list string) error {
	return fmt.Errorf("%.40q is a list of objects, and --unnest %.40s makes a record of each; without it: %w", list, list, err)
}

// NoList words the error for a record that lacks the list that --unnest names.
func (r *Reading) NoList(labels []string) error {
	return fmt.Errorf("no list %q for --unnest: the input has %s", r.Unnest, QuoteAll(labels))
}
