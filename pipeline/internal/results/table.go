package results

import (
	"errors"
	"fmt"
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/tournament"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A row is one entry in a tournament.
type row struct {
	tournament.Result
	*event
	name   []byte
	others [][]byte // for each of [query.Join.Others]
	query  *query.Query
}

// A table gathers rows into batches, and runs the query on each as if an input had them.
type table struct {
	query   *query.Query
	found   *query.Findings
	runner  *query.Runner
	request *record.Request
	match   record.Match
	fillers []filler // for each column of a batch; empty if it is not wanted
	scorer  *scorer  // nil unless the points are wanted
	batcher record.Batcher

	rows []row
	size int
}

func newTable(q *query.Query, found *query.Findings) *table {
	t := &table{query: q, found: found, runner: q.NewRunner(), request: q.Request("", false)}
	t.request.Nameless = true // The names were checked when they were read.
	all := allColumns(q.Join.Others)
	wanted := []*tableColumn{name, nil, nil}
	for _, in := range t.request.Inputs {
		if in.Extra {
			wanted = append(wanted, named(extras, in.Name))
		} else {
			wanted = append(wanted, named(all, in.Name))
		}
	}
	for i := 0; t.request.AllInputs && i < len(columns); i++ {
		wanted, t.match.Labels = append(wanted, columns[i]), append(t.match.Labels, columns[i].name)
	}
	t.fillers, t.match.Columns = make([]filler, len(wanted)), slices.Repeat([]int{record.Absent}, len(wanted))
	for i, c := range wanted {
		if c != nil {
			t.fillers[i] = c.newFiller()
		}
	}
	if slices.ContainsFunc(wanted, func(c *tableColumn) bool { return c != nil && c.needsPoints }) {
		t.scorer = newScorer(q.Join.Points, all)
	}
	return t
}

func (t *table) add(r row, pass key.Pass) error {
	r.query = t.query
	t.rows, t.size = append(t.rows, r), t.size+len(r.name)+len(r.event.name)+len(r.site)
	for _, cell := range r.others {
		t.size += len(cell)
	}
	if len(t.rows) >= column.MaxRows/4 || t.size >= record.MaxBatchBytes {
		return t.flush(pass)
	}
	return nil
}

func (t *table) flush(pass key.Pass) error {
	if len(t.rows) == 0 {
		return nil
	}
	if t.scorer != nil {
		if err := t.scorer.score(t.rows); err != nil {
			return err
		}
	}
	err := t.batcher.Run(t.request, &record.Chunk{Decode: t.fill}, func(batch *record.Batch) error {
		result := t.runner.Run(batch)
		if len(result.Notes) > 0 {
			return t.rows[result.Notes[0].Position].fault(errors.New(result.Notes[0].Reason), result.Notes[0].Option)
		}
		if result.Findings != nil {
			t.found.Add(result.Findings)
		}
		return pass(&result.Batch)
	})
	t.rows, t.size = t.rows[:0], 0
	return err
}

func (t *table) fill(b *record.Batcher) {
	b.Use(&t.match, t)
	for i, f := range t.fillers {
		if f.Column != nil {
			f.add(t.rows)
			b.Supply(i, f.Column, nil)
		}
	}
	if slices.ContainsFunc(t.rows, func(r row) bool { return len(r.site) == 0 }) {
		b.See(site.name, "") // Beside the players of some site, these are other players, and the league must show that.
	}
	b.AddRows(0, len(t.rows), t.size)
}

// Word implements [record.Wording].
func (*table) Word(_ *record.Batch, _ int, _ record.Origin, reason error) ([]byte, error) {
	return nil, reason
}

func (r *row) fault(reason error, option string) error {
	return faultIn(r.event.name, fmt.Errorf("%.40q: %w", r.name, reason), option)
}
