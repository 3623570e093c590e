package parquet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/value"
)

// A field is a column that records are made from.
type field struct {
	*leaf
	format formatter // nil if the values are text already
	// level is the repetition level at which a cell ends: 1 for a field of the list
	// that is unnested, and otherwise 0.
	level uint32
	// asJSON writes a list as an array, in place of items with spaces between.
	asJSON bool
	// itemsOf, if not nil, is the input whose items this field gives to --where.
	itemsOf *int
}

// explain names the column in an error from reading it.
func (f *field) explain(err error) error { return fmt.Errorf("the column %.40q: %w", f.label, err) }

func (f *field) isList() bool { return f.maxRepetition > f.level }

// chooseFields returns the name, the hand, the board and the match's inputs, in that
// order, with nil for those that the file lacks. The lists that --where tests follow again, as
// arrays. One more may follow, of the unnested list.
func chooseFields(layout *record.Layout, leaves []*leaf) (_ []*field, match record.Match, err error) {
	labels, all := labelFields(layout, leaves)
	inList := slices.IndexFunc(all, func(f field) bool { return f.level > 0 })
	if layout.Unnest != "" && inList < 0 {
		return nil, match, layout.NoList(labels)
	}
	if err := refuseSeveralPlayers(layout, labels, all); err != nil {
		return nil, match, err
	}
	if match, err = layout.MatchAll(labels); err != nil {
		list := slices.IndexFunc(all, func(f field) bool { return f.structDepth == 1 })
		if layout.Unnest == "" && list >= 0 && errors.Is(err, record.ErrNoColumn) {
			err = record.NeedsUnnest(err, all[list].structList)
		}
		return nil, match, err
	}
	chosen := append([]int{match.Name, match.Hand, match.Board}, match.Inputs...)
	fields := make([]*field, len(chosen))
	for i, at := range chosen {
		if at < 0 {
			continue
		}
		f, ok := all[at], false
		if f.format, ok = formatterOf(f.leaf); !ok {
			return nil, match, fmt.Errorf("the column %.40q is of type %s, which has no form as text", labels[at], typeName(f.leaf))
		}
		fields[i] = &f
		if i < 3+len(layout.Inputs) {
			continue
		}
		if f.maxRepetition > f.level+1 {
			return nil, match, fmt.Errorf("input.* cannot carry %.40q, which lies in a list of lists: name the columns, or --unnest the outer list", labels[at])
		}
		match.Types = append(match.Types, valueType(f.leaf))
		if f.isList() {
			f.asJSON, match.Types[len(match.Types)-1] = true, value.JSON
		}
	}
	for input := range layout.Inputs {
		f := fields[3+input]
		if f == nil || !f.isList() || !layout.Tests(input) {
			continue
		}
		if f.maxRepetition > f.level+1 {
			return nil, match, fmt.Errorf("--where cannot test %.40q, which lies in a list of lists: --unnest the outer list", f.label)
		}
		items := *f
		items.asJSON, items.itemsOf = true, &input
		fields = append(fields, &items)
	}
	if inList >= 0 && !slices.ContainsFunc(fields, func(f *field) bool { return f != nil && f.level > 0 }) {
		fields = append(fields, &all[inList]) // to count the elements by
	}
	return fields, match, nil
}

// labelFields returns each leaf with its label, and again with its whole path if
// the user has written that.
func labelFields(layout *record.Layout, leaves []*leaf) (labels []string, visible []field) {
	var paths []record.Path
	var fields []field
	for _, l := range leaves {
		f, path := field{leaf: l}, record.Path{Label: l.label, Keys: l.keys}
		if l.structDepth == 1 && layout.IsUnnested(l.structList) {
			f.level, path.InElement, path.Label = 1, true, strings.TrimPrefix(l.label, l.structList+".")
		}
		paths, fields = append(paths, path), append(fields, f)
		if l.path != l.label && layout.Names(l.path) {
			paths, fields = append(paths, record.Path{Label: l.path, Keys: l.depth}), append(fields, f)
		}
	}
	labels, indexes := layout.Visible(paths)
	for _, at := range indexes {
		visible = append(visible, fields[at])
	}
	return labels, visible
}

// refuseSeveralPlayers fails if the name, the hand or the board could hold those of
// several, which would be joined into one.
func refuseSeveralPlayers(layout *record.Layout, labels []string, fields []field) error {
	// A list of structs is also matched by its own name, or else a board of that
	// kind would pass for no board.
	labels, fields = slices.Clone(labels), slices.Clone(fields)
	for _, f := range fields {
		if f.structList != "" && f.level == 0 {
			labels, fields = append(labels, f.structList), append(fields, f)
		}
	}
	match, _ := layout.Match(labels) // the caller reports what is missing or ambiguous
	for i, at := range []int{match.Name, match.Hand, match.Board} {
		if at < 0 {
			continue
		}
		what := []string{"name", "hand", "board"}[i]
		switch f := &fields[at]; {
		case f.structList != "" && f.level == 0 && f.structDepth == 1:
			return record.NeedsUnnest(fmt.Errorf("the %s would be that of several players", what), f.structList)
		case f.structList != "" && f.level == 0:
			return fmt.Errorf("the %s cannot come from %.40q, which is a map, or has structs in lists of lists: write one row for each player first",
				what, f.structList)
		case f.maxRepetition > f.level+1:
			return fmt.Errorf("the %s cannot come from %.40q, which is a list of lists: write one row for each player first", what, f.label)
		case what == "name" && f.isList():
			return fmt.Errorf("the name cannot come from %.40q, which is a list: write one row for each player first", f.label)
		}
	}
	return nil
}
