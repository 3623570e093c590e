package pipeline

import (
	"context"
	"errors"

	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/plan"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// Rank reads all inputs and writes their ranking, best hand first.
//
// An error is a [*UsageError], an [*InputError], [ErrOutputClosed], the cause of
// a cancelled ctx, or a failure on the way that a retry may mend. Records that
// were skipped are no error: see [Summary.Rejected].
func Rank(ctx context.Context, config Config) (Summary, error) { return run(ctx, &config, nil) }

// run takes no report for a ranking of hands.
func run(ctx context.Context, config *Config, report *query.Report) (Summary, error) {
	to := &destination{sink: config.Sink, address: config.Output, stoppable: config.OwnsProcess}
	defer to.abortIfUnused()
	return newJob(config, config.rankingOptions(report)).rank(ctx, to)
}

// A job is one run of a command, and what it has done so far, whether or not it will succeed.
type job struct {
	config     *Config
	options    *plan.Options
	*plan.Plan // nil until the job is planned

	state   ingest.State
	resumed int64
	meter   meter.Meter
	kafka   kafka.Health
}

func newJob(config *Config, options *plan.Options) *job {
	j := &job{config: config, options: options}
	j.state.Tally.Categories, j.meter.Seconds = map[string]int64{}, map[string]float64{}
	if config.Progress != nil {
		j.meter.Report = j.reportProgress
	}
	return j
}

// makePlan opens the inputs, which the caller closes.
func (j *job) makePlan(ctx context.Context) error {
	p, err := j.options.Plan(ctx, &j.meter, &j.kafka)
	if err == nil {
		j.Plan, j.state.Tally = p, ingest.NewTally(&p.Reading.Query.Classes)
	}
	return err
}

func (j *job) rank(ctx context.Context, to *destination) (Summary, error) {
	if err := j.options.Validate(); err != nil {
		return Summary{}, exported(err)
	}
	err := explainFullDisk(exported(j.planAndRank(ctx, to)), j.options.ScratchDir())
	if failure := err; err != nil {
		if errors.Is(err, ErrOutputClosed) {
			failure = nil
		}
		_ = j.writeSummary(ctx, j.options.Summary, failure) // the job's own error matters more
	}
	return j.summary(), err
}

func (j *job) planAndRank(ctx context.Context, to *destination) error {
	if j.options.Follow {
		return j.rankLive(ctx, to)
	}
	if err := j.makePlan(ctx); err != nil {
		return err
	}
	defer j.Inputs.Close()
	if j.options.OnCluster {
		return j.rankOnCluster(ctx, to)
	}
	switch j.options.Report {
	case plan.Equity:
		return j.writeEquities(ctx, to)
	case plan.Score:
		return j.writeScores(ctx, to)
	}
	j.options.Logger.Debug().Int("inputs", j.Inputs.Count+len(j.Inputs.Topics)).Int("workers", j.Budget.Workers).
		Int64("memory", j.options.Memory).Str("rules", plan.NameOf(j.Query.Rules)).Msg("ranking")
	return j.rankBatch(ctx, to)
}
