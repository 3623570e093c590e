package pipeline

import (
	"context"
	"io"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/census"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// Count reads the inputs of a Config as [Rank] does, and counts their hands by
// category. Only Distinct needs a sort. It takes no notice of what shapes the output, except
// that with the Format "html" it writes the census as a page.
func Count(ctx context.Context, config Config) (Census, error) {
	if !strings.EqualFold(config.Format, pageFormat) {
		counted, _, err := count(ctx, config)
		return counted, err
	}
	if err := checkExtension(config.Format, config.Output); err != nil {
		return Census{}, err
	}
	if location.IsTopic(config.Output) {
		return Census{}, usagef("--format html cannot go to a topic")
	}
	to := &destination{sink: config.Sink, address: config.Output}
	defer to.abortIfUnused()
	config.fillDefaults()
	output, err := to.open(ctx, config.env())
	if err != nil {
		return Census{}, exported(err)
	}
	defer output.Close()
	var counted Census
	err = output.Publish(ctx, func(open sink.Opener) (err error) {
		var schema *codec.Schema
		if counted, schema, err = count(ctx, config); err != nil {
			return err
		}
		_, err = open(sink.Form{NewWriter: func(w io.Writer) (io.WriteCloser, error) { return nil, counted.writePage(w, schema) }})
		return err
	})
	return counted, exported(err)
}

func count(ctx context.Context, config Config) (Census, *codec.Schema, error) {
	config.Format, config.Columns = "tsv", census.Columns
	config.GroupBy, config.PerBlock, config.BestPerPlayer, config.Ties, config.Top, config.WithTies = "", false, false, "", 0, false
	config.Output, config.Sink, config.Kafka.CreateTopic, config.Checkpoint = "", nil, false, ""
	config.Window, config.TimeColumn, config.TieBreak, config.MessageKey = "", "", nil, nil
	config.Follow, config.Interval, config.Keep, config.Listen, config.Driver = false, 0, 0, "", nil
	if _, err := lookUpRules(config.Rules); err != nil {
		return Census{}, nil, err
	}
	if err := config.validate(); err != nil {
		return Census{}, nil, err
	}
	result := newOutcome(config.Progress)
	p, err := planJob(ctx, &config, result)
	if err != nil {
		return Census{}, nil, exported(err)
	}
	defer p.inputs.Close()
	counters, err := countShapes(ctx, p, &result.state)
	if err != nil {
		return Census{}, nil, exported(err)
	}

	counter := census.Sum(counters)
	categories, sampling := counter.Compare(p.rules, result.state.Tally.Categories)
	counted := Census{Summary: result.summary(), Sampled: sampling > 0, P: 1}
	counted.Showdowns, counted.Selected = result.state.Tally.HasShowdowns, p.schema.SelectsByCards()
	for _, category := range categories {
		counted.Counts = append(counted.Counts, CategoryCount(category))
	}
	if !counted.Showdowns && !counted.Selected {
		tested := counter.Test(p.rules, categories, sampling)
		counted.ChiSquare, counted.DegreesOfFreedom, counted.P = tested.ChiSquare, tested.Freedom, tested.P
		counted.HandsPerBoard, counted.Fault = tested.HandsPerBoard, tested.Fault
	}
	return counted, p.schema, nil
}

func countShapes(ctx context.Context, p *plan, state *ingest.State) (counters []census.Counter, err error) {
	if err = p.snapshot(ctx, state); err != nil {
		return nil, err
	}
	counters = make([]census.Counter, p.budget.Workers)
	var collectors []ingest.Collector
	for i := range counters {
		collectors = append(collectors, &counters[i])
	}
	if len(p.ranking.Steps) == 0 {
		return counters, readAll(ctx, p.reading, p.reports, checkpoint.None, state, into(ctx, state, collectors))
	}
	repeats := ranking.New(p.ranking)
	defer repeats.Close()
	if err := readAll(ctx, p.reading, p.reports, checkpoint.None, state, into(ctx, state, repeats.Collectors())); err != nil {
		return nil, err
	}
	distinct, err := repeats.SelectInto(ctx, collectors)
	state.Tally.KeepDistinct(ingest.TallyOf(p.schema, distinct))
	return counters, err
}
