package record

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/codec/internal/value"
)

// Facts are what a format must know of a column before it writes the first row.
type Facts struct {
	Type value.Type `json:"type,omitempty"`
	// Whole and Scale are the most digits that its numbers, or the seconds of its times, have
	// before and after the point. An integer that fits in 64 bits counts as at most 18.
	Whole int `json:"whole,omitempty"`
	Scale int `json:"scale,omitempty"`
}

// A Finding is what some records showed of one column.
type Finding struct {
	Facts
	// For input.*: how the input spells the column, and how many come before it there.
	Label    string `json:"label,omitempty"`
	Position int    `json:"position,omitempty"`
	// Bits is for a finding that is about no column, but about which of 64 things were seen.
	Bits uint64 `json:"bits,omitempty"`
}

// merge gives one result in whichever order findings are merged.
func (f Finding) merge(other Finding) Finding {
	return Finding{
		Facts{f.Type.Merge(other.Type), max(f.Whole, other.Whole), max(f.Scale, other.Scale)},
		min(f.Label, other.Label), max(f.Position, other.Position), f.Bits | other.Bits,
	}
}

// Found is what only the records can tell of the output's columns. A column of
// input.* is known by anyInput and its name in lower case, and others by their labels.
type Found map[string]Finding

const anyInput = " " // no label begins with a space

// Merge changes neither of the two.
func (f Found) Merge(other Found) Found {
	if len(other) == 0 {
		return f
	}
	merged := maps.Clone(other)
	for key, finding := range f {
		merged.add(key, finding)
	}
	return merged
}

func (f Found) add(key string, finding Finding) (changed bool) {
	before, known := f[key]
	if known {
		finding = before.merge(finding)
	}
	if changed = !known || finding != before; changed {
		f[key] = finding
	}
	return changed
}

// valuePrefix begins the keys that note a column's values. No label begins so.
func valuePrefix(column string) string { return "\x00" + column + "\x00" }

// NoteValue notes that a column has a value. It is for columns that have few.
func (f Found) NoteValue(column, value string) { f[valuePrefix(column)+value] = Finding{} }

// NoteValue is [Found.NoteValue] for the next batch.
func (b *Builder) NoteValue(column, value string) {
	b.values.note(valuePrefix(column)+value, Finding{})
}

// Values returns those that were noted of a column, in order.
func (f Found) Values(column string) (values []string) {
	for key := range f {
		if value, ok := strings.CutPrefix(key, valuePrefix(column)); ok {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return values
}

func factsOf(cell []byte, t value.Type) Facts {
	facts := Facts{Type: t}
	switch {
	case len(cell) == 0:
	case t == value.Number || t == value.Float:
		facts.Whole, facts.Scale = sizeOf(cell)
	case t == value.Time || t == value.LocalTime:
		_, fraction, _ := bytes.Cut(cell, []byte{'.'})
		facts.Scale = len(fraction) - len(bytes.TrimLeft(fraction, "0123456789"))
	}
	return facts
}

func sizeOf(cell []byte) (whole, scale int) {
	const int64Digits, tooMany = 19, 1000
	number, ok := value.ReadDecimal(cell)
	if !ok { // it is infinite, or not a number
		return tooMany, 0
	}
	whole, scale = number.Size()
	if whole == int64Digits {
		if _, err := strconv.ParseInt(string(cell), 10, 64); err == nil {
			whole--
		}
	}
	return whole, scale
}

// Shown returns the columns of a ranking in which some record has a board, or none has.
func (l *Layout) Shown(hasBoard bool, found Found) (shown []Column) {
	for _, column := range l.Columns {
		switch {
		case column.Kind == AllInputs:
			shown = append(shown, l.expand(found)...)
		case column.ifSeveral && len(found.Values(column.Label)) < 2:
		case column.Kind != Board || hasBoard || !l.OptionalBoard:
			facts := found[column.Label].Facts
			facts.Type = cmp.Or(column.Type, facts.Type, l.kindOf(column.Field).Type, value.Text)
			column.Facts = facts
			shown = append(shown, column)
		}
	}
	if len(shown) == 0 { // input.* alone, and no record
		return []Column{{Field: Field{Kind: Name}, Label: Name.Name, Facts: Facts{Type: value.Text}}}
	}
	return shown
}

// expand lists the columns of input.*, but for those that are listed by name. One that
// only shares its name with a column of ours is labelled as the input's.
func (l *Layout) expand(found Found) (columns []Column) {
	keys := slices.SortedFunc(maps.Keys(found), func(a, b string) int {
		return cmp.Or(cmp.Compare(found[a].Position, found[b].Position), strings.Compare(a, b))
	})
	for _, key := range keys {
		name, isInput := strings.CutPrefix(key, anyInput)
		listed := slices.ContainsFunc(l.Columns, func(c Column) bool {
			return c.Kind == Input && l.Inputs[c.Input].Name == name || (c.Kind == Name || c.Kind == hand || c.Kind == Board) && c.Label == name
		})
		if !isInput || listed {
			continue
		}
		column := Column{Field: Field{Kind: AllInputs}, Label: found[key].Label, InputName: name, Facts: found[key].Facts}
		column.Type = cmp.Or(column.Type, value.Text)
		if slices.ContainsFunc(l.Columns, func(c Column) bool { return c.Label == name }) {
			column.Label = "input." + column.Label
		}
		columns = append(columns, column)
	}
	return columns
}

// IsNull reports whether a cell of the output has no value, as opposed to empty text.
func (c *Column) IsNull(cell []byte) bool {
	return len(cell) == 0 && (c.Type != value.Text || cell == nil && c.Kind == AllInputs)
}

// Nullable reports whether any cell of the column can be null.
func (c *Column) Nullable() bool {
	return c.Kind == AllInputs || c.Kind == Input && c.Type != value.Text || c.MayBeUnknown
}

// IsNumber reports whether the column's cells are numbers.
func (c *Column) IsNumber() bool { return c.Type == value.Number || c.Type == value.Float }
