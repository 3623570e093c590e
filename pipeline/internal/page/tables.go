package page

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/showdown/showdown/pipeline/internal/query"
)

// A table is the rows of one group.
type table struct {
	Heading []cell
	// Shared has the values that all rows have, and that are shown once in place of their columns.
	Shared []cell

	report  *report
	rows    [][]string
	shown   []int // the columns of the report that the table has
	courses []course
}

// settle chooses the table's columns, once it has all its rows.
func (t *table) settle() {
	page := t.report.out.page()
	for i, c := range t.report.columns {
		first := t.rows[0][i]
		isShared := !slices.ContainsFunc(t.rows, func(row []string) bool { return row[i] != first })
		tellsNothing := !slices.ContainsFunc(t.rows, func(row []string) bool {
			return row[i] != "" && (row[i] != "0" || !slices.Contains(page.IfAny, c.Label))
		})
		switch {
		case c.isGroup():
		case page.Place != "" && c.Role != placeRole && tellsNothing:
		case isShared && slices.Contains(page.Shared, c.Label):
			t.Shared = append(t.Shared, cell{c, first})
		default:
			t.shown = append(t.shown, i)
		}
	}
	if page.Place != "" {
		t.Heading = slices.DeleteFunc(t.Heading, func(c cell) bool { return c.Text == "" })
	}
}

func (t *table) Columns() (columns []heading) {
	for _, i := range t.shown {
		columns = append(columns, t.report.columns[i])
	}
	return columns
}

func (t *table) Rows() iter.Seq[[]cell] {
	return func(yield func([]cell) bool) {
		for _, row := range t.rows {
			cells := make([]cell, len(t.shown))
			for at, i := range t.shown {
				cells[at] = cell{t.report.columns[i], row[i]}
			}
			if !yield(cells) {
				return
			}
		}
	}
}

// Chart draws the net results at the top of a table of standings. It is nil for any other.
func (t *table) Chart() *chart {
	const most = 10
	name, net := t.report.columnNamed("name"), t.report.columnNamed("net")
	if name < 0 || net < 0 || len(t.rows) == 1 && len(t.courses) == 1 {
		return nil
	}
	c := &chart{Title: "Net"}
	if len(t.rows) > most {
		c.Title = fmt.Sprintf("Net of the first %d", most)
	}
	for _, row := range t.rows[:min(most, len(t.rows))] {
		amount, _ := strconv.ParseFloat(row[net], 64) // it is our own number
		c.Bars = append(c.Bars, bar{Label: row[name], Value: row[net], Length: amount})
	}
	c.scale()
	return c
}

// columnNamed returns the index of one of our own columns, or -1.
func (r *report) columnNamed(name string) int {
	return slices.IndexFunc(r.out.Columns, func(c query.Column) bool { return c.Name == name })
}
