package parquet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// A field is a column that records are made from.
type field struct {
	*leaf
	spelling
	// level is the repetition level at which a cell ends: 1 for a field of the list
	// that is unnested, and otherwise 0.
	level uint32
	// asJSON writes a list as an array, in place of items with spaces between.
	asJSON bool
	// itemsOf, if not 0, is the column of the batch whose items this field gives to --where.
	itemsOf int
}

// explain names the column in an error from reading it.
func (f *field) explain(err error) error { return fmt.Errorf("the column %.40q: %w", f.label, err) }

func (f *field) isList() bool { return f.maxRepetition > f.level }

// cellType returns the type of the field's cells.
func (f *field) cellType() value.Type {
	switch {
	case f.asJSON:
		return value.JSON
	case f.isList():
		return value.Text
	}
	return cmp.Or(f.typ, value.Text)
}

// chooseFields returns a field for each column of the match, or nil if the file
// lacks it. The lists that --where tests follow again, as
// arrays. One more may follow, of the unnested list.
func chooseFields(request *record.Request, leaves []*leaf) (_ []*field, match record.Match, err error) {
	labels, all := labelFields(request, leaves)
	inList := slices.IndexFunc(all, func(f field) bool { return f.level > 0 })
	if request.Unnest != "" && inList < 0 {
		return nil, match, nested.NoList(request, labels)
	}
	if err := refuseSeveralPlayers(request, labels, all); err != nil {
		return nil, match, err
	}
	if match, err = request.MatchHeader(labels); err != nil {
		list := slices.IndexFunc(all, func(f field) bool { return f.structDepth == 1 })
		if request.Unnest == "" && list >= 0 && errors.Is(err, record.ErrNoColumn) {
			err = nested.NeedsUnnest(err, all[list].structList)
		}
		return nil, match, err
	}
	fields := make([]*field, len(match.Columns))
	for i, at := range match.Columns {
		if at < 0 {
			continue
		}
		f, ok := all[at], false
		if f.spelling, ok = spellingOf(f.leaf); !ok {
			return nil, match, fmt.Errorf("the column %.40q is of type %s, which has no form as text", labels[at], typeName(f.leaf))
		}
		fields[i] = &f
		if i < record.FirstInput+len(request.Inputs) {
			continue
		}
		if f.maxRepetition > f.level+1 {
			return nil, match, option.Errorf("Unnest", "input.* cannot carry %.40q, which lies in a list of lists: name the columns, or --unnest the outer list", labels[at])
		}
		f.asJSON = f.isList()
	}
	for i, input := range request.Inputs {
		f := fields[record.FirstInput+i]
		if f == nil || !f.isList() || !input.Tested {
			continue
		}
		if f.maxRepetition > f.level+1 {
			return nil, match, option.Errorf("Where", "--where cannot test %.40q, which lies in a list of lists: --unnest the outer list", f.label)
		}
		items := *f
		items.asJSON, items.itemsOf = true, record.FirstInput+i
		fields = append(fields, &items)
	}
	if inList >= 0 && !slices.ContainsFunc(fields, func(f *field) bool { return f != nil && f.level > 0 }) {
		fields = append(fields, &all[inList]) // to count the elements by
	}
	return fields, match, nil
}

// labelFields returns each leaf with its label, and again with its whole path if
// the user has written that.
func labelFields(request *record.Request, leaves []*leaf) (labels []string, visible []field) {
	var paths []nested.Path
	var fields []field
	for _, l := range leaves {
		f, path := field{leaf: l}, nested.Path{Label: l.label, Keys: l.keys}
		if l.structDepth == 1 && nested.IsUnnested(request, l.structList) {
			f.level, path.InElement, path.Label = 1, true, strings.TrimPrefix(l.label, l.structList+".")
		}
		paths, fields = append(paths, path), append(fields, f)
		if l.path != l.label && request.Names(l.path) {
			paths, fields = append(paths, nested.Path{Label: l.path, Keys: l.depth}), append(fields, f)
		}
	}
	labels, indexes := nested.Visible(request, paths)
	for _, at := range indexes {
		visible = append(visible, fields[at])
	}
	return labels, visible
}

// refuseSeveralPlayers fails if the name, the hand or the board could hold the values of
// several players, which would be joined into one.
func refuseSeveralPlayers(request *record.Request, labels []string, fields []field) error {
	// A list of structs is also matched by its own name, or else a board of that
	// kind would pass for no board.
	labels, fields = slices.Clone(labels), slices.Clone(fields)
	for _, f := range fields {
		if f.structList != "" && f.level == 0 {
			labels, fields = append(labels, f.structList), append(fields, f)
		}
	}
	match, _ := request.Match(labels) // the caller reports what is missing or ambiguous
	for i, at := range match.Columns[:record.FirstInput] {
		if at < 0 {
			continue
		}
		what := []string{"name", "hand", "board"}[i]
		switch f := &fields[at]; {
		case f.structList != "" && f.level == 0 && f.structDepth == 1:
			return nested.NeedsUnnest(fmt.Errorf("the %s would belong to several players", what), f.structList)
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
