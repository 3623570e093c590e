package page

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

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

// settle orders the table's rows and chooses its columns, once it has all its rows.
func (t *table) settle() {
	out := t.report.out
	page := out.page()
	slices.SortStableFunc(t.rows, func(a, b []string) int { return cmp.Compare(t.report.urgency(a), t.report.urgency(b)) })
	for i, c := range t.report.columns {
		first := t.rows[0][i]
		isShared := !slices.ContainsFunc(t.rows, func(row []string) bool { return row[i] != first })
		tellsNothing := !slices.ContainsFunc(t.rows, func(row []string) bool {
			return row[i] != "" && (row[i] != "0" || !slices.Contains(page.IfAny, c.Label))
		})
		switch {
		case c.isGroup() || c.Role == hiddenRole:
		case tellsNothing && c.Role != placeRole && (page.Place != "" || out.Report == nil && len(out.Query.Columns) == 0):
		case isShared && slices.Contains(page.Shared, c.Label):
			t.Shared = append(t.Shared, out.cellOf(c, first))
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
				cells[at] = t.report.out.cellOf(t.report.columns[i], row[i])
			}
			if !yield(cells) {
				return
			}
		}
	}
}

func (t *table) showsTimes() bool {
	isTime := func(c cell) bool { return c.Time != "" }
	for row := range t.Rows() {
		if slices.ContainsFunc(row, isTime) {
			return true
		}
	}
	return slices.ContainsFunc(t.Heading, isTime)
}

// Width is the same for all tables of a report, so that they look alike.
func (t *table) Width() int { return t.report.width }

// estimateWidth returns how many tens of rem the table needs.
func (t *table) estimateWidth() int {
	const character, card, padding, prose = 0.58, 1.55, 1.2, 22 // The last counts characters.
	const onPhone, onPaper, widest = 4, 5, 8
	widths := make([]float64, len(t.shown))
	for row := range t.Rows() {
		for i, c := range row {
			characters := utf8.RuneCountInString(cmp.Or(c.Time, c.Text))
			if c.Wrapping() != "" {
				characters = min(characters, prose)
			}
			width := character * float64(characters)
			if c.Role == cardsRole {
				width = card * float64(c.countCards())
			}
			widths[i] = max(widths[i], width, 0.8*character*float64(len(c.Label)))
		}
	}
	var sum float64
	for _, width := range widths {
		sum += width + padding
	}
	tens := int(math.Ceil(sum / 10))
	if t.report.IsOfPlaces() && tens <= onPaper { // Players compare these rows, so a phone scrolls them.
		return 0
	}
	return min(max(onPhone, tens), widest)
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
