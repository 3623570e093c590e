package ranking

import (
	"context"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/sortkey"
)

// A Report is a table about deals, which each have one record.
type Report struct {
	// convert appends what that record becomes, once its copies are dropped.
	convert    func(converted []codec.Record, r *codec.Record) []codec.Record
	ofVersion1 func(key []byte) codec.Record
}

// Audit lists the deals that are not ok, unless all are wanted.
func Audit(schema *codec.Schema, all bool) *Report {
	return &Report{ofVersion1: sortkey.VerdictOfVersion1, convert: func(kept []codec.Record, r *codec.Record) []codec.Record {
		if all || schema.Category(r.Class) != "ok" {
			// With one class, the rows are in the order of time whatever their verdicts.
			kept = append(kept, codec.Record{Group: r.Group, Fields: r.Fields, Class: 1})
		}
		return kept
	}}
}

// Standings has a record for each player of each deal, for [Sum] to add up.
func Standings() *Report {
	return &Report{convert: codec.AppendPlayers, ofVersion1: sortkey.PlayersOfVersion1}
}

// Sum is the step that adds up each player's part in the deals.
func Sum(schema *codec.Schema) Step {
	return Step{Phase: "sum", Key: sortkey.ByPlayer{}, AddUp: func(next Collector, read codec.Found) Collector {
		return &totaller{Collector: next, table: schema.NewTable(read)}
	}}
}

// A totaller passes on the rows of a table, which holds back the last player's.
type totaller struct {
	Collector
	table codec.Table
	rows  codec.Batch
}

func (t *totaller) Add(ctx context.Context, batch *codec.Batch) error {
	t.rows.Records = t.rows.Records[:0]
	for i := range batch.Records {
		t.rows.Records = t.table.Add(t.rows.Records, &batch.Records[i])
	}
	return t.Collector.Add(ctx, &t.rows)
}

func (t *totaller) Flush(ctx context.Context) error {
	var last codec.Batch
	last.Records, last.Found = t.table.Flush(nil)
	if err := t.Collector.Add(ctx, &last); err != nil {
		return err
	}
	return t.Collector.Flush(ctx)
}
