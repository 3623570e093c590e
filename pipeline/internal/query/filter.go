package query

import (
	"bytes"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/where"
)

// checkEncodings comes before the filter, so that a row with a bad cell is found even if it would be left out.
func (r *Runner) checkEncodings() {
	check := func(values column.Column, label string) {
		if values.Clean() {
			return
		}
		cells := values.Text(r.rows)
		r.keep(func(row int) (bool, error) {
			if !utf8.Valid(cells.At(row)) {
				return false, record.NotUTF8(fmt.Sprintf("column %q", label))
			}
			return true, nil
		})
	}
	for i, in := range r.inputs {
		if !in.Extra && !in.Incidental {
			check(r.column(field{ofInput, i}), in.Name)
		}
	}
	for i, label := range r.in.Labels {
		check(r.in.Columns[record.FirstInput+len(r.inputs)+i], label)
	}
	if !r.request.AllInputs {
		return
	}
	for _, p := range r.partitions.without(r.in.Labels) {
		err := record.CheckLabel(p.label)
		if !utf8.Valid(p.value) {
			err = record.NotUTF8(fmt.Sprintf("column %q", p.label))
		}
		if err != nil {
			r.keep(func(int) (bool, error) { return false, err })
		}
	}
}

// applyFilter applies --where. It also finds the windows, which only a record that is kept, or is tested for its window, must have.
func (r *Runner) applyFilter() {
	testsWindow := slices.Contains(r.filtered, field{Definition: window})
	if testsWindow {
		r.findWindows()
	}
	if r.filter != nil {
		r.compared, r.cells = r.compared[:0], slices.Grow(r.cells[:0], len(r.filtered))[:len(r.filtered)]
		for _, f := range r.filtered {
			r.compared = append(r.compared, r.forFilter(f).Cells(r.rows))
		}
		r.keepRuns(r.compared, r.holds)
	}
	if r.windowTime != nil && !testsWindow {
		r.findWindows()
	}
}

func (r *Runner) holds(run column.Selection) (bool, error) {
	for i := range r.compared {
		r.cells[i] = r.compared[i].At(run[0])
	}
	passes, err := r.filter.Holds(r.cells)
	if err != nil {
		return false, option.Errorf(whereFlag.option, "--where: %w", err)
	}
	return passes, nil
}

// forFilter returns a field's cells as [where.Filter.Holds] takes them. The text of a cell alone cannot tell that it is a list.
func (r *Runner) forFilter(f field) *column.Text {
	values, cells := r.column(f), r.trimmed(f).Text(r.rows)
	arrays := values.Text(r.rows)
	lists, hasArrays := values.(*column.Lists)
	if hasArrays {
		arrays = &lists.Arrays
	}
	isList := func(row int) bool {
		return (hasArrays || arrays.TypeAt(row) == value.JSON) && bytes.HasPrefix(arrays.At(row), []byte{'['})
	}
	if !hasArrays && !arrays.MayHave(value.JSON) || !slices.ContainsFunc(r.rows, isList) {
		return cells
	}
	return r.convert(func(dst []byte, row int) ([]byte, error) {
		if isList(row) {
			return where.AppendList(dst, arrays.At(row)), nil
		}
		return append(dst, cells.At(row)...), nil
	})
}

// rulesOutFile reports whether a file's name and partitions keep the filter from holding for any record in it.
func (r *Runner) rulesOutFile() bool {
	return r.rulesOut(func(input int) []byte {
		switch in := &r.inputs[input]; {
		case r.in.Columns[record.FirstInput+input] != nil:
			return nil
		case in.standIn == source && r.partitions.value(in.Name) == nil:
			return []byte(r.request.Source)
		default:
			return r.partitions.value(in.Name)
		}
	})
}

var (
	errNoWindow = option.Errorf(whereFlag.option, "the time is empty, so the record is in no window: --where 'time != nil' leaves such records out")
	errNoAge    = option.Errorf(sinceFlag.option, "the time is empty, so --since cannot tell the record's age: --where 'time != nil' leaves such records out")
)

func (r *Runner) findWindows() {
	r.windows = slices.Grow(r.windows[:0], len(r.classes))[:len(r.classes)]
	timeAt := r.timesOf(*r.windowTime, errNoWindow)
	var last time.Time
	var start int64
	findStart := func(run column.Selection) (bool, error) {
		at, err := timeAt.at(run[0])
		if err == nil && (at != last || last.IsZero()) { // all players of a deal have one time
			last, start = at, r.Span.Start(at, r.Clock.Zone)
		}
		for _, row := range run {
			r.windows[row] = start
		}
		return true, err
	}
	if timeAt.vector != nil {
		r.keep(func(row int) (bool, error) { return findStart(column.Selection{row}) })
	} else {
		r.keepRuns([]column.Cells{timeAt.text.Cells(r.rows)}, findStart)
	}
}

// times reads a column of times, which is parsed only if it came as text.
type times struct {
	column.Column
	vector  *column.Vector[time.Time] // nil if it is text
	text    *column.Text              // nil if it is a vector
	clock   *value.Clock
	ifEmpty error

	lastCell []byte
	lastTime time.Time
}

func (r *Runner) timesOf(f field, ifEmpty error) *times {
	r.times = times{Column: r.column(f), clock: r.Clock, ifEmpty: ifEmpty}
	if r.times.vector, _ = r.times.Column.(*column.Vector[time.Time]); r.times.vector == nil {
		r.times.text = r.times.Text(r.rows)
	}
	return &r.times
}

func (t *times) at(row int) (time.Time, error) {
	const year1, year9999 = -62135596800 + 86400, 253402300799 - 86400 // beyond these, the text decides
	if v := t.vector; v != nil && v.Known[row] && v.Values[row].Unix() > year1 && v.Values[row].Unix() < year9999 {
		return v.Values[row], nil
	}
	text := t.text
	if text == nil {
		text = t.Text(column.Selection{row})
	}
	switch cell := record.Trim(text.At(row)); {
	case len(cell) == 0:
		return time.Time{}, t.ifEmpty
	case !bytes.Equal(cell, t.lastCell):
		at, err := t.clock.Parse(cell)
		if err != nil {
			return at, err
		}
		t.lastCell, t.lastTime = cell, at
	}
	return t.lastTime, nil
}
