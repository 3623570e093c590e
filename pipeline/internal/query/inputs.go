package query

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A namedColumn is one column of input.*, in one batch.
type namedColumn struct {
	name   string // in the records' lists
	values column.Column
	cells  *column.Text
}

// findInputs finds and notes the columns of input.*.
func (r *Runner) findInputs() {
	r.all = r.all[:0]
	if r.in.Bare && r.Report.KeepsOrder() { // The name and the cards are all that such a row may have.
		r.addInput("name", r.in.Columns[record.Name])
		r.addInput("hand", r.in.Columns[record.Hand])
		if boards := r.in.Columns[record.Board]; boards.Text(r.rows).Size(r.rows) > 0 {
			r.addInput("board", boards)
		}
	}
	for i, label := range r.in.Labels {
		r.addInput(label, r.in.Columns[record.FirstInput+len(r.inputs)+i])
	}
	for _, p := range r.partitions.without(r.in.Labels) {
		cells := r.newText()
		cells.Append(p.value)
		cells.Repeat(len(r.classes))
		r.addInput(p.label, cells)
	}
}

func (r *Runner) addInput(label string, values column.Column) {
	added := namedColumn{record.Fold(label), values, values.Text(r.rows)}
	if len(r.rows) > 0 && len(r.findings.Columns) <= maxColumns {
		shape, isFixed := r.Shapes[added.name]
		if !isFixed || !slices.Contains(r.in.Labels, label) {
			shape = r.measure(added.cells)
		}
		r.findings.noteColumn(AnyInput+added.name, ColumnStats{shape, label, len(r.all)})
	}
	r.all = append(r.all, added)
}

// HeaderOnly returns what an input with these columns and no rows shows of input.*.
func HeaderOnly(labels []string) (found Findings) {
	for position, label := range labels {
		found.noteColumn(AnyInput+record.Fold(label), ColumnStats{Label: label, Position: position})
	}
	return found
}

// measure returns the shape of the rows that are alive.
func (r *Runner) measure(cells *column.Text) value.Shape {
	if !cells.IsMixed() && cells.TypeAt(0) == value.Text {
		return value.Shape{Type: value.Text}
	}
	var shape value.Shape
	for _, row := range r.rows {
		shape = shape.With(cells.At(row), cells.TypeAt(row))
	}
	return shape
}

// appendInputs appends, for input.*, a list of the names and values of the cells that are not null.
func (r *Runner) appendInputs(dst []byte, row int) []byte {
	for i := range r.all {
		if cell := r.all[i].cells.At(row); cell != nil {
			dst = key.PackItem(key.PackItem(dst, []byte(r.all[i].name)), cell)
		}
	}
	return dst
}

// Columns returns the values that the records have in some of their fields and lists, without packing them.
func (r *Result) Columns(stored []key.Column) []column.Column {
	runner := r.runner
	runner.picked = runner.picked[:0]
	for _, c := range stored {
		var values column.Column
		if c.From == key.FromField {
			values = runner.fields.Part(c.Index)
		} else if at := runner.indexOfInput(c.Name, len(runner.picked)); at >= 0 {
			values = runner.all[at].values
		} else {
			values = runner.newText()
		}
		runner.picked = append(runner.picked, values)
	}
	return runner.picked
}

// indexOfInput first tries a guess, since a table may have thousands of columns.
func (r *Runner) indexOfInput(name string, guess int) int {
	if guess < len(r.all) && r.all[guess].name == name {
		return guess
	}
	return slices.IndexFunc(r.all, func(c namedColumn) bool { return c.name == name })
}

// MayVary reports whether other records of the same input may have other columns or types, as in JSON.
func (r *Result) MayVary() bool {
	return r.Input.MayOmit || slices.ContainsFunc(r.runner.all, func(c namedColumn) bool { return c.cells.IsMixed() })
}
