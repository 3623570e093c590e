package query

import (
	"cmp"
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A Result is what a query makes of one batch. It is valid until the next batch.
type Result struct {
	key.Batch
	// Input is the batch that the result is of. It is nil if the result has only notes.
	Input *record.Batch
	// Counted is the rows that the summary counts: all that are kept, or for a report the first of each deal.
	// It may share its memory with Rows, which a collector narrows.
	Counted column.Selection
	// Filtered counts the good records that the filters left out.
	Filtered int
	// Notes are in the order of the input. The After of each counts the good records before it, filtered or not.
	Notes []record.Note
	// Findings is all that the runner has found so far, if this batch has added to that, and otherwise nil.
	Findings *Findings

	runner *Runner
}

// InPath returns the value that a folder of the input's path gives a column, or "".
func (r *Result) InPath(name string) string { return string(r.runner.partitions.value(name)) }

// A Runner runs a query on one batch after another. Each worker has its own.
type Runner struct {
	*Query
	in      *record.Batch
	rows    column.Selection // that are still alive
	faults  []fault
	counted column.Selection // the memory of Result.Counted for deals
	result  Result

	request    *record.Request // of the last batch
	partitions partitions      // of its input

	// The columns of the batch.
	names    column.Column
	isListed []bool // in the aliases
	classes  []engine.Class
	blocks   []int64
	windows  []int64
	tested   []*column.Text // the columns that one step works on
	compared []column.Cells // the columns of the filter
	cells    [][]byte       // of one row of those
	times    times
	all      []namedColumn   // for input.*
	picked   []column.Column // for [Result.Columns]
	scorer
	packer
	computed map[computedKey]*column.Computed
	texts    []*column.Text // for [Runner.newText]
	used     int            // of the texts

	findings Findings
	headers  map[string]bool // for each that a record of the chunk has used, whether any had a value
}

// A fault is why a row is bad.
type fault struct {
	row int
	err error
}

// NewRunner returns a runner for one goroutine.
func (q *Query) NewRunner() *Runner {
	return &Runner{Query: q, computed: make(map[computedKey]*column.Computed), headers: make(map[string]bool)}
}

// Run checks, scores and filters the rows of a batch.
func (r *Runner) Run(in *record.Batch) *Result {
	r.begin(in)
	if len(in.Rows) > 0 {
		r.findNames()
		r.classify()
		r.checkEncodings()
		if r.filter != nil && r.request.AllInputs && r.Report.KeepsOrder() {
			r.findInputs() // The columns and their types do not depend on which rows pass.
		}
		r.applyFilter()
		r.makeKeys()
	}
	return r.finish()
}

func (r *Runner) begin(in *record.Batch) {
	if in.Request != r.request {
		r.request, r.partitions = in.Request, partitionsOfInput(in.Request)
	}
	r.in, r.rows, r.faults = in, append(r.rows[:0], in.Rows...), r.faults[:0]
	r.classes = slices.Grow(r.classes[:0], len(in.Rows))[:len(in.Rows)]
	for _, c := range r.computed {
		c.Reset()
	}
	for _, text := range r.texts[:r.used] {
		text.SetChunk(nil)
	}
	r.used = 0
	r.resetPacked()
}

// keep narrows the selection to the rows that pass a test. A row for which it returns an error is bad.
func (r *Runner) keep(test func(row int) (passes bool, err error)) {
	r.rows = r.rows.Keep(func(row int) bool {
		passes, err := test(row)
		if err != nil {
			r.faults = append(r.faults, fault{row, err})
		}
		return passes && err == nil
	})
}

// keepRuns is keep for a test that depends only on some columns. It tests neighbours
// together if they share their cells, as the players of one deal often do.
func (r *Runner) keepRuns(columns []column.Cells, test func(run column.Selection) (passes bool, err error)) {
	rows, kept := r.rows, 0
	for from, to := 0, 0; from < len(rows); from = to {
		to = len(rows)
		for i := range columns {
			spans, end := columns[i].Spans, from+1
			for first := spans[rows[from]]; end < to && spans[rows[end]] == first; {
				end++
			}
			to = end
		}
		passes, err := test(rows[from:to])
		for _, row := range rows[from:to] {
			if err != nil {
				r.faults = append(r.faults, fault{row, err})
			} else if passes {
				rows[kept] = row
				kept++
			}
		}
	}
	r.rows = rows[:kept]
}

// newText returns an empty column that lasts until the next batch.
func (r *Runner) newText() *column.Text {
	if r.used == len(r.texts) {
		r.texts = append(r.texts, new(column.Text))
	}
	r.used++
	return r.texts[r.used-1]
}

// convert makes a column of what a function appends for each row. A row for which it returns an error is bad.
func (r *Runner) convert(appendCell func(dst []byte, row int) ([]byte, error)) *column.Text {
	text, known := r.newText(), len(r.faults)
	text.Fill(r.rows, func(dst []byte, row int) []byte {
		grown, err := appendCell(dst, row)
		if err != nil {
			r.faults, grown = append(r.faults, fault{row, err}), dst
		}
		return grown
	})
	if bad := r.faults[known:]; len(bad) > 0 {
		r.rows = r.rows.Keep(func(row int) bool {
			isBad := len(bad) > 0 && bad[0].row == row
			if isBad {
				bad = bad[1:]
			}
			return !isBad
		})
	}
	return text
}

// extra returns an extra column of the batch, or nil if its format has none of that name.
func (r *Runner) extra(name string) column.Column {
	if at := r.request.ExtraColumn(name); at >= 0 {
		return r.in.Columns[at]
	}
	return nil
}

func (r *Runner) finish() *Result {
	out := &r.result
	slices.SortFunc(r.faults, func(a, b fault) int { return cmp.Compare(a.row, b.row) })
	out.Counted, out.Deals, out.Filtered = r.rows, out.Deals[:0], len(r.in.Rows)-len(r.rows)-len(r.faults)
	if len(r.in.Deals) > 0 {
		r.finishDeals()
	}
	out.Rows, out.Input, out.runner = r.rows, r.in, r
	r.mergeNotes()
	r.noteBatch()
	if out.Findings = nil; r.findings.hasNews {
		out.Findings, r.findings.hasNews = &r.findings, false
	}
	return out
}

// finishDeals makes a whole deal bad if one of its rows is, and keeps only that first fault.
func (r *Runner) finishDeals() {
	out, rest, faults := &r.result, r.rows, r.faults
	r.rows, r.faults, out.Counted, out.Filtered = r.rows[:0], r.faults[:0], r.counted[:0], 0
	for _, deal := range r.in.Deals {
		count, _ := slices.BinarySearch(rest, deal.To)
		rows := rest[:count]
		if rest = rest[count:]; len(faults) > 0 && faults[0].row < deal.To {
			r.faults = append(r.faults, faults[0])
			for len(faults) > 0 && faults[0].row < deal.To {
				faults = faults[1:]
			}
			continue
		}
		r.rows = append(r.rows, rows...)
		rows = r.rows[len(r.rows)-count:]
		counted, filtered := rows, deal.To-deal.From-count
		if r.Report != nil {
			counted, filtered = rows[:min(1, count)], 1-min(1, count)
		}
		out.Counted, out.Filtered = append(out.Counted, counted...), out.Filtered+filtered
		// A file that --where rules out by its path has no say, just as if it had not been read.
		if count > 0 || filtered > 0 && !r.rulesOutFile() {
			out.Deals = append(out.Deals, key.Deal{Deal: deal, Rows: rows})
		}
	}
	r.counted = out.Counted
}

// mergeNotes puts the rejections of the bad rows among the format's own notes.
func (r *Runner) mergeNotes() {
	notes, bad := r.result.Notes[:0], 0
	rejectUpTo := func(row int) {
		for ; bad < len(r.faults) && r.faults[bad].row < row; bad++ {
			if note, isRecord := r.in.Reject(r.faults[bad].row, r.faults[bad].err); isRecord {
				note.After = r.faults[bad].row - bad
				notes = append(notes, note)
			}
		}
	}
	for _, note := range r.in.Notes {
		rejectUpTo(note.After)
		note.After -= bad
		notes = append(notes, note)
	}
	rejectUpTo(len(r.in.Rows))
	r.result.Notes = notes
}
