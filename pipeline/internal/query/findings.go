package query

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/alias"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// Findings is what only the records can tell of the output. Findings can be merged in any order, and checkpoints store them.
type Findings struct {
	// HasBoard means that some record has cards on a board.
	HasBoard bool `json:"has_board,omitempty"`
	// Columns knows a column of input.* by [AnyInput] and its name in lower case, and any other by its label.
	Columns map[string]ColumnStats `json:"columns,omitempty"`
	// Values has the values of some columns that have few.
	Values  total.Seen    `json:"values,omitempty"`
	Aliases alias.Matches `json:"aliases,omitzero"`
	Dates   Dates         `json:"dates,omitzero"`

	hasNews bool
}

// AnyInput begins no label.
const AnyInput = " "

// maxColumns bounds the memory that objects with ever new keys take.
const maxColumns = 16384

// ColumnStats is what some records have shown of one column.
type ColumnStats struct {
	value.Shape
	// For input.*: how the input spells the column, and how many come before it there.
	Label    string `json:"label,omitempty"`
	Position int    `json:"position,omitempty"`
}

// Merge returns the findings of both, and changes neither. It also reports whether the other has added anything.
func (f Findings) Merge(other *Findings) (merged Findings, hasNews bool) {
	for _, from := range []*Findings{&f, other} {
		merged.hasNews = from.HasBoard && !merged.HasBoard
		merged.HasBoard = merged.HasBoard || from.HasBoard
		for name, stats := range from.Columns {
			merged.noteColumn(name, stats)
		}
		for column, values := range from.Values {
			for _, value := range values {
				merged.NoteValue(column, value)
			}
		}
		merged.Aliases.Add(from.Aliases)
		merged.noteDates(from.Dates)
	}
	return merged, merged.hasNews
}

// Add merges other findings into these. Copies that were made before do not change.
func (f *Findings) Add(other *Findings) { *f, _ = f.Merge(other) }

func (f *Findings) noteColumn(name string, stats ColumnStats) {
	before, known := f.Columns[name]
	if known {
		stats = ColumnStats{before.Merge(stats.Shape), min(before.Label, stats.Label), max(before.Position, stats.Position)}
	}
	if known && stats == before {
		return
	}
	if f.Columns == nil {
		f.Columns = make(map[string]ColumnStats)
	}
	f.Columns[name], f.hasNews = stats, true
}

// NoteShape notes what a cell shows of its column.
func (f *Findings) NoteShape(label string, shape value.Shape) {
	f.noteColumn(label, ColumnStats{Shape: shape})
}

// NoteValue notes that a column has a value.
func (f *Findings) NoteValue(column, value string) {
	if at, known := slices.BinarySearch(f.Values[column], value); !known {
		if f.Values == nil {
			f.Values = make(total.Seen)
		}
		f.Values[column], f.hasNews = slices.Insert(f.Values[column], at, value), true
	}
}

func (f *Findings) resolveAlias(aliases *alias.Table, player []byte) (joined []byte, listed bool) {
	joined, listed, isNews := f.Aliases.Resolve(aliases, player)
	f.hasNews = f.hasNews || isNews
	return joined, listed
}

// shapeOf merges the shapes of the rows that are alive.
func (r *Runner) shapeOf(shapeAt func(row int) value.Shape) (shape value.Shape) {
	for _, row := range r.rows {
		shape = shape.Merge(shapeAt(row))
	}
	return shape
}

func (r *Runner) noteShapes(label string, cellType value.Type, cellAt func(row int) []byte) {
	if len(r.rows) > 0 {
		r.findings.NoteShape(label, r.shapeOf(func(row int) value.Shape { return value.ShapeOf(cellAt(row), cellType) }))
	}
}

// noteUntyped is for a column of the input with no type asked for. It has a type only if all its cells are ours or a history's.
func (r *Runner) noteUntyped(c *Column) {
	shape, isFixed := r.Shapes[r.inputs[c.input].Name]
	switch own := r.in.Columns[record.FirstInput+c.input]; {
	case len(r.rows) == 0:
	case own != nil && isFixed:
		r.findings.NoteShape(c.Label, shape)
	case own != nil && len(r.in.Deals) > 0:
		cells := own.Text(r.rows)
		r.noteShapes(c.Label, cells.TypeAt(r.rows[0]), cells.At)
	case own != nil || r.request.Inputs[c.input].InPath:
		r.findings.NoteShape(c.Label, value.Shape{Type: value.Text})
	}
}

// noteBatch notes what the batch shows as a whole, once it is known which rows are kept.
func (r *Runner) noteBatch() {
	r.noteDates()
	for _, seen := range r.in.Seen {
		r.findings.NoteValue(seen.Column, seen.Value)
	}
	for i := 0; r.Report != nil && len(r.rows) > 0 && i < len(r.Report.Remarks); i++ {
		name := r.Report.Remarks[i].Column
		if applies := r.extra(name).(*column.Vector[bool]).Values; slices.ContainsFunc(r.rows, func(row int) bool { return applies[row] }) {
			r.findings.NoteValue(remarked, name)
		}
	}
	if r.testsHero() && len(r.rows) > 0 {
		r.findings.NoteValue(remarked, kept)
	} else if r.testsHero() && len(r.in.Rows) > 0 {
		r.findings.NoteValue(remarked, leftOut)
	}
	if r.leavesRulesToDeals() && len(r.in.Deals) == 0 && len(r.rows)+r.result.Filtered > 0 {
		r.findings.NoteValue(record.DealRules, r.Rules.Name())
	}
	if r.OptionalBoard && !r.findings.HasBoard && len(r.rows) > 0 && r.column(field{Definition: board}).Text(r.rows).Size(r.rows) > 0 {
		r.findings.HasBoard, r.findings.hasNews = true, true
	}
}
