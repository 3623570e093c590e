package nested

import (
	"cmp"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
)

// A Path is where a nested input has a field.
type Path struct {
	// Label is the keys that lead to the field, with dots between: from the top, or else
	// from the element of the list that --unnest names.
	Label     string
	Keys      int // how many keys those are
	InElement bool
	// Hidden is for an outer field that another element of the list has too, though this element does not.
	Hidden bool
}

// parentPrefix labels an outer field. If the element has a field of that label, it is the only way to name it.
const parentPrefix = "parent."

// Visible returns the labels to match, and the index of each label's path. Where
// a key that holds a dot and a nested field have one label, the key is the one seen.
func Visible(request *record.Request, paths []Path) (labels []string, indexes []int) {
	type place struct {
		label     string
		inElement bool
	}
	placeOf := func(label string, inElement bool) place { return place{record.Fold(label), inElement} }
	fewestKeys := make(map[place]int)
	for _, path := range paths {
		at := placeOf(path.Label, path.InElement)
		fewestKeys[at] = min(path.Keys, cmp.Or(fewestKeys[at], path.Keys))
	}
	for i, path := range paths {
		if path.Keys > fewestKeys[placeOf(path.Label, path.InElement)] {
			continue
		}
		switch asOuter := parentPrefix + path.Label; {
		case path.InElement || request.Unnest == "":
		case path.Hidden || fewestKeys[placeOf(path.Label, true)] > 0:
			path.Label = asOuter
		case request.Names(asOuter) && fewestKeys[placeOf(asOuter, true)]+fewestKeys[placeOf(asOuter, false)] == 0:
			labels, indexes = append(labels, asOuter), append(indexes, i)
		}
		labels, indexes = append(labels, path.Label), append(indexes, i)
	}
	return labels, indexes
}

// IsUnnested reports whether --unnest names the field of that label.
func IsUnnested(request *record.Request, label string) bool {
	return request.Unnest != "" && record.Fold(label) == request.Unnest
}

// NeedsUnnest adds the cure to an error about a record that has a list of objects.
func NeedsUnnest(err error, list string) error {
	return option.Errorf("Unnest", "%.40q is a list of objects, and --unnest %.40s makes a record of each; without it: %w", list, list, err)
}

// NoList words the error for a record that lacks the list that --unnest names.
func NoList(request *record.Request, labels []string) error {
	return option.Errorf("Unnest", "no list %q for --unnest: the input has %s", request.Unnest, record.QuoteAll(labels))
}
