package page

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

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
	out         Subject
	w           io.Writer
	columns     []heading
	rows, bytes int
	width       int      // With less room than the widest table needs, the style stacks the cells.
	Tables      []*table // There is one for each run of rows whose group columns are equal.

	Title, Summary, Conclusion string
	Facts                      []fact
	// Outcome is the finding of a report of verdicts.
	Outcome query.Outcome
	Empty   string // what to say in place of rows
	Charts  []chart
	Notes   []string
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
		row := make([]string, len(r.columns))
		for i := range row {
			row[i], r.bytes = string(cells[i]), r.bytes+cellSize+len(cells[i])
		}
		heading, _ := r.out.cellsOf(r.columns, row)
		if len(r.Tables) == 0 || !slices.Equal(heading, r.Tables[len(r.Tables)-1].Heading) {
			r.Tables = append(r.Tables, &table{Heading: heading, report: r})
		}
		last := r.Tables[len(r.Tables)-1]
		last.rows, r.rows = append(last.rows, row), r.rows+1
		if drawn, name := cells[len(row):], r.columnNamed("name"); len(drawn) > 0 && name >= 0 {
			last.offer(row[name], drawn[0], drawn[1])
		}
	}
	switch {
	case r.rows > maxRows:
		return record.Refuse("Top", "a page holds at most %s rows: keep fewer with --top or --where, or write .csv or .xlsx", humanize.Comma(maxRows))
	case r.bytes > maxBytes:
		return record.Refuse("Top", "a page holds at most %d MiB of cells: keep fewer with --top or --columns, or write .csv", maxBytes>>20)
	}
	return nil
}

func (r *report) close() error {
	for _, t := range r.Tables {
		t.settle()
		r.width = max(r.width, t.estimateWidth())
	}
	slices.SortStableFunc(r.Tables, func(a, b *table) int { return cmp.Compare(r.urgency(a.rows[0]), r.urgency(b.rows[0])) })
	r.describe()
	r.Title, r.Facts = cmp.Or(r.out.Title, r.Title), r.out.facts(slices.ContainsFunc(r.Tables, (*table).showsTimes))
	buffered := bufio.NewWriter(r.w)
	return cmp.Or(write(buffered, "report.html", r), buffered.Flush())
}

func (r *report) describe() {
	nouns := cmp.Or(r.out.page().Row, [2]string{"row", "rows"})
	counted, shown := total(r.out.Counts), count(int64(r.rows), nouns[0], nouns[1])
	if report := r.out.Report; report != nil {
		r.Title, r.Summary, r.Empty = words(report.Name), fmt.Sprintf(report.Page.Summary, shown, count(counted, "deal", "deals")), report.Page.Empty
		r.Notes = r.notes()
		if report.Page.Judge != nil {
			r.Outcome = report.Page.Judge(r.out.Counts, r.out.Omissions.records)
		}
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

// urgency is less for a row that a reader must see sooner.
func (r *report) urgency(row []string) int {
	verdict := slices.IndexFunc(r.columns, func(c heading) bool { return c.Label == r.out.CategoryColumn() })
	if verdict < 0 {
		return 0
	}
	return r.out.urgencyOf(row[verdict])
}

// urgencyOf is 0 for the verdicts of faults, and -1 for anything that is no verdict.
func (s Subject) urgencyOf(verdict string) int {
	return slices.IndexFunc(s.page().Urgent, func(alike []string) bool { return slices.Contains(alike, verdict) })
}

// ChartsLast reports whether the rows are few, and are what the reader has come for.
func (r *report) ChartsLast() bool {
	const few = 50
	return r.out.Report == nil && 0 < r.rows && r.rows <= few
}

// IsOfPlaces reports whether the page is one that goes to the players.
func (r *report) IsOfPlaces() bool { return r.out.page().Place != "" }

// notes tells the reader, who does not see the command, how the points came about and what is missing.
func (r *report) notes() (notes []string) {
	if r.columnNamed("points") >= 0 {
		notes = append(notes, "Each entry scores "+cmp.Or(r.out.Points, "10 × √(entrants ÷ finish), unless its points were given")+".")
	}
	if r.out.Best > 0 {
		notes = append(notes, "Points count for each player's best "+count(int64(r.out.Best), "entry", "entries")+".")
	}
	for _, remark := range r.out.Remarks {
		notes = append(notes, strings.ToUpper(remark[:1])+remark[1:]+".")
	}
	return notes
}

// Omissions tells the reader, who does not see the log, that the input was not all used.
func (r *report) Omissions() string { return r.out.Omissions.Text }
