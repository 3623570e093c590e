package page

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// The limits on a report. It is held whole, so that one past them is refused before any of it is written.
const (
	maxRows  = 10_000
	maxBytes = 8 << 20
)

// A report is the writer of one, and then the data of its template.
type report struct {
	out     Subject
	w       io.Writer
	columns []heading
	rows    [][]string
	bytes   int

	Title, Summary, Conclusion string
	Empty                      string // what to say in place of rows
	Charts                     []chart
}

// A Report is the format of a page that people can read and print.
type Report struct{ Subject }

// Begin implements sink.Format.
func (r Report) Begin(w io.Writer, _ codec.Scratch) (*codec.BlockWriter, error) {
	page := &report{out: r.Subject, w: w, columns: columnsOf(r.Subject)}
	return codec.InOrder(page.add, page.close), nil
}

// NewEncoder implements sink.Format. A page has none.
func (Report) NewEncoder() codec.Encoder { return nil }

func (r *report) add(rows *column.Batch) error {
	const cellSize = 16
	for cells := range rows.EachRow() {
		row := make([]string, len(cells))
		for i, text := range cells {
			row[i], r.bytes = string(text), r.bytes+cellSize+len(text)
		}
		r.rows = append(r.rows, row)
	}
	switch {
	case len(r.rows) > maxRows:
		return record.Refuse("Top", "a page holds at most %s rows: keep fewer with --top or --where, or write .csv or .xlsx", humanize.Comma(maxRows))
	case r.bytes > maxBytes:
		return record.Refuse("Top", "a page holds at most %d MiB of cells: keep fewer with --top or --columns, or write .csv", maxBytes>>20)
	}
	return nil
}

func (r *report) close() error {
	r.describe()
	buffered := bufio.NewWriter(r.w)
	return cmp.Or(write(buffered, "report.html", r), buffered.Flush())
}

func (r *report) describe() {
	counted, shown := total(r.out.Counts), count(int64(len(r.rows)), "row", "rows")
	if report := r.out.Report; report != nil {
		r.Title, r.Summary, r.Empty = words(report.Name), fmt.Sprintf(report.Page.Summary, shown, count(counted, "deal", "deals")), report.Page.Empty
		if report.Page.Chart != "" {
			r.Charts = []chart{chartCounts(report.Page.Chart, r.out, nil)}
		}
		return
	}
	rules := "each deal's own rules"
	if r.out.Rules != nil {
		rules = r.out.Rules.Name()
	}
	r.Title, r.Summary, r.Empty = "Ranking", shown+" under "+rules, "No hand to show."
	if counted > 0 {
		r.Summary = shown + " from " + count(counted, "hand", "hands") + " under " + rules
		r.Charts = []chart{chartCounts("All hands by category", r.out, nil)}
	}
}

// Skipped tells the reader, who does not see the log, that the input was not all used.
func (r *report) Skipped() string {
	if r.out.Rejected == 0 {
		return ""
	}
	return count(r.out.Rejected, "bad record was", "bad records were") + " skipped"
}

// A table is the rows of one group.
type table struct {
	Heading []cell
	report  *report
	rows    [][]string
}

// Tables returns one for each run of rows whose group columns are equal.
func (r *report) Tables() (tables []table) {
	for _, row := range r.rows {
		heading, _ := cellsOf(r.columns, row)
		if len(tables) == 0 || !slices.Equal(heading, tables[len(tables)-1].Heading) {
			tables = append(tables, table{Heading: heading, report: r})
		}
		last := &tables[len(tables)-1]
		last.rows = append(last.rows, row)
	}
	return tables
}

// Columns returns those that are not in the headings.
func (r *report) Columns() []heading {
	return slices.DeleteFunc(slices.Clone(r.columns), heading.isGroup)
}

func (t table) Rows() iter.Seq[[]cell] {
	return func(yield func([]cell) bool) {
		for _, row := range t.rows {
			if _, cells := cellsOf(t.report.columns, row); !yield(cells) {
				return
			}
		}
	}
}

// Chart draws the net results at the top of a table of standings. It is nil for any other.
func (t table) Chart() *chart {
	const most = 10
	columnOf := func(kind string) int {
		return slices.IndexFunc(t.report.out.Columns, func(c query.Column) bool { return c.Name == kind })
	}
	name, net := columnOf("name"), columnOf("net")
	if name < 0 || net < 0 {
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
