package pipeline

import (
	"context"
	"io"
	"slices"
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
// category. Only Distinct and the copies of deals need a sort. It takes no notice of what shapes the output, except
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
	countHands := countUnderOneRuleSet
	if config.byGame() {
		countHands = config.countFirstGame
	}
	counter, err := countHands(ctx, p, result)
	if err != nil {
		return Census{}, nil, exported(err)
	}

	categories, sampling := counter.Compare(p.rules, result.state.Tally.Categories)
	counted := Census{Summary: result.summary(), Sampled: sampling > 0, P: 1}
	counted.Showdowns, counted.Selected = result.state.Tally.HasDeals, p.schema.SelectsByCards()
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

func countUnderOneRuleSet(ctx context.Context, p *plan, result *outcome) (*census.Counter, error) {
	counters := make([]census.Counter, p.budget.Workers)
	var collectors []ingest.Collector
	for i := range counters {
		collectors = append(collectors, &counters[i])
	}
	err := readInto(ctx, p, &result.state, collectors)
	return census.Sum(counters), err
}

// countFirstGame is for deals that are each judged by their own game. A chart has the categories of one rule
// set, so this keeps the first that has hands, and gives the plan those rules.
func (c *Config) countFirstGame(ctx context.Context, p *plan, result *outcome) (_ *census.Counter, err error) {
	games := census.NewGames(p.schema)
	if err := readInto(ctx, p, &result.state, slices.Repeat([]ingest.Collector{games}, p.budget.Workers)); err != nil {
		return nil, err
	}
	tally := &result.state.Tally
	if settled, _ := p.schema.Settled(tally.Found); settled != nil {
		p.rules = settled
	}
	game, others := games.First(p.rules)
	if len(others) > 0 {
		c.Logger.Warn().Msgf("only the hands under %s are counted; --rules %s would count the others", game.Rules.Name(), strings.Join(others, " or "))
	}
	tally.Ignored += tally.Ranked()
	tally.Categories = game.Categories
	tally.Ignored -= tally.Ranked()

	c.Rules, p.rules = game.Rules.Name(), game.Rules
	p.schema, err = c.schema(p.rules, nil, nil)
	result.schema = p.schema
	return &game.Counter, err
}

func readInto(ctx context.Context, p *plan, state *ingest.State, collectors []ingest.Collector) error {
	if err := p.snapshot(ctx, state); err != nil {
		return err
	}
	config := p.ranking
	config.Into = collectors
	steps := ranking.New(config)
	defer steps.Close()
	return readAndSelect(ctx, p, checkpoint.None, state, steps)
}
