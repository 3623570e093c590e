package ranking

import (
	"context"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/sortkey"
)

// AuditSteps keep one copy of each deal. Unless all are wanted, only those that are not ok go on.
func AuditSteps(schema *codec.Schema, all bool) []Step {
	keep := func(kept []codec.Record, r *codec.Record) []codec.Record {
		if all || schema.Category(r.Class) != "ok" {
			// With one class, the rows are in the order of time whatever their verdicts.
			kept = append(kept, codec.Record{Group: r.Group, Fields: r.Fields, Class: 1})
		}
		return kept
	}
	return []Step{oneCopy(true, func(next Collector) Collector { return &converter{Collector: next, convert: keep} })}
}

// StandingsSteps keep one copy of each deal, and then add up each player's part in them.
func StandingsSteps(schema *codec.Schema) []Step {
	players := func(players []codec.Record, deal *codec.Record) []codec.Record {
		for player := range codec.Players(deal) {
			players = append(players, player)
		}
		return players
	}
	return []Step{
		oneCopy(false, func(next Collector) Collector { return &converter{Collector: next, convert: players} }),
		{Phase: "sum", Key: sortkey.ByPlayer{}, KeepsAll: true, Then: func(next Collector) Collector {
			table := schema.NewTable()
			return &totaller{converter{Collector: next, convert: table.Add}, table}
		}},
	}
}

func oneCopy(breaksTies bool, then func(Collector) Collector) Step {
	return Step{Phase: "distinct", Key: sortkey.ByDistinct{BreaksTies: breaksTies}, DropsRepeats: true, Then: then}
}

// A converter passes on any number of records for each that it gets.
type converter struct {
	Collector
	convert   func(converted []codec.Record, r *codec.Record) []codec.Record
	converted codec.Batch
}

func (c *converter) Add(ctx context.Context, batch *codec.Batch) error {
	c.converted.Records = c.converted.Records[:0]
	for i := range batch.Records {
		c.converted.Records = c.convert(c.converted.Records, &batch.Records[i])
	}
	return c.Collector.Add(ctx, &c.converted)
}

// A totaller is the converter of a table, which holds back the last player's row.
type totaller struct {
	converter
	table codec.Table
}

func (t *totaller) Flush(ctx context.Context) error {
	var last codec.Batch
	last.Records, last.Found = t.table.Flush(nil)
	if err := t.Collector.Add(ctx, &last); err != nil {
		return err
	}
	return t.Collector.Flush(ctx)
}
