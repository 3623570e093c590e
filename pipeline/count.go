package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/census"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/plan"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// Count reads the inputs of a Config as [Rank] does, and counts their hands by
// category. Only Distinct and the copies of deals need a sort. It takes no notice of what shapes the output, except
// that with the Format "html" it writes the census as a page.
func Count(ctx context.Context, config Config) (Census, error) {
	options := config.readingOptions()
	options.Format, options.Columns = "tsv", census.Columns
	j := newJob(&config, options)
	if !codec.FormatHas(config.Format, codec.Page) {
		counted, err := j.count(ctx)
		return counted, exported(err)
	}
	options.ForPage, options.Title = true, config.Title
	counted, err := j.countToPage(ctx, &destination{sink: config.Sink, address: config.Output})
	return counted, exported(err)
}

func (j *job) countToPage(ctx context.Context, to *destination) (counted Census, err error) {
	if err := plan.CheckExtension(j.config.Format, to.address); err != nil {
		return counted, err
	}
	if location.IsTopic(to.address) {
		return counted, fault.Usagef("Format", "--format html cannot go to a topic")
	}
	defer to.abortIfUnused()
	forPage := j.config.rankingOptions(nil)
	forPage.FillDefaults()
	err = to.publish(ctx, forPage.NewEnv(), func(open sink.Opener) (err error) {
		if counted, err = j.count(ctx); err == nil {
			_, err = open(sink.Form{Format: counted.page(j.Subject(&j.state.Tally))})
		}
		return err
	})
	return counted, err
}

func (j *job) count(ctx context.Context) (Census, error) {
	if _, err := plan.LookUpRules(j.options.Rules); err != nil {
		return Census{}, err
	}
	if err := j.options.Validate(); err != nil {
		return Census{}, err
	}
	if err := j.makePlan(ctx); err != nil {
		return Census{}, err
	}
	defer j.Inputs.Close()
	countHands := j.countUnderOneRuleSet
	if j.Query.ByGame {
		countHands = j.countFirstGame
	}
	counter, err := countHands(ctx)
	if err != nil {
		return Census{}, err
	}
	categories, sampling := counter.Compare(j.Query.Rules, j.state.Tally.Categories)
	counted := Census{Summary: j.summary(), Sampled: sampling > 0, P: 1}
	counted.Showdowns, counted.Selected = j.state.Tally.HasDeals, j.Query.SelectsByCards()
	for _, category := range categories {
		counted.Counts = append(counted.Counts, CategoryCount(category))
	}
	if !counted.Showdowns && !counted.Selected {
		tested := counter.Test(j.Query.Rules, categories, sampling)
		counted.ChiSquare, counted.DegreesOfFreedom, counted.P = tested.ChiSquare, tested.Freedom, tested.P
		counted.HandsPerBoard, counted.Fault = tested.HandsPerBoard, tested.Fault
	}
	return counted, nil
}

func (j *job) countUnderOneRuleSet(ctx context.Context) (*census.Counter, error) {
	counters := make([]census.Counter, j.Budget.Workers)
	var collectors []ingest.Collector
	for i := range counters {
		collectors = append(collectors, &counters[i])
	}
	err := j.readInto(ctx, collectors)
	return census.Sum(counters), err
}

// countFirstGame is for deals that are each judged by their own game. A chart has the categories of one rule
// set, so this keeps the first that has hands, and settles the query on those rules.
func (j *job) countFirstGame(ctx context.Context) (*census.Counter, error) {
	games := census.NewGames(&j.Query.Classes)
	if err := j.readInto(ctx, slices.Repeat([]ingest.Collector{games}, j.Budget.Workers)); err != nil {
		return nil, err
	}
	tally := &j.state.Tally
	game, others := games.First(cmp.Or(j.Query.Settled(tally.Findings).Rules, j.Query.Rules))
	if len(others) > 0 {
		tally.Findings.Dates = query.Dates{} // They cover the other games too.
		j.Env.Logger.Warn().Msgf("only the hands under %s are counted; --rules %s would count the others", game.Rules.Name(), strings.Join(others, " or "))
	}
	tally.Ignored += tally.Ranked()
	tally.Categories = game.Categories
	tally.Ignored -= tally.Ranked()
	j.Query = j.Query.Under(game.Rules)
	return &game.Counter, nil
}

func (j *job) readInto(ctx context.Context, collectors []ingest.Collector) error {
	if err := j.Snapshot(ctx, &j.state); err != nil {
		return err
	}
	config := j.Ranking
	config.Into = collectors
	steps := ranking.New(config)
	defer steps.Close()
	return j.readAndSelect(ctx, checkpoint.None, steps)
}
