package pipeline

import (
	"context"
	"errors"

	"github.com/showdown/showdown/pipeline/internal/checkpoint"
)

// Rank reads all inputs and writes their ranking, best hand first.
//
// An error is a [*UsageError], an [*InputError], [ErrOutputClosed], the cause of
// a cancelled ctx, or a failure on the way that a retry may mend. Records that
// were skipped are no error: see [Summary.Rejected].
func Rank(ctx context.Context, config Config) (Summary, error) {
	to := &destination{sink: config.Sink, address: config.Output, stoppable: config.OwnsProcess}
	defer to.abortIfUnused()
	return rankTo(ctx, config, to)
}

func rankTo(ctx context.Context, config Config, to *destination) (Summary, error) {
	if err := config.validate(); err != nil {
		return Summary{}, err
	}
	result := newOutcome(config.Progress)
	err := explainFullDisk(exported(rank(ctx, &config, to, result)), config.scratchDir())
	if failure := err; err != nil {
		if errors.Is(err, ErrOutputClosed) {
			failure = nil
		}
		_ = config.reports().writeSummary(ctx, result.summary(), failure) // the job's own error matters more
	}
	return result.summary(), err
}

func rank(ctx context.Context, c *Config, to *destination, result *outcome) error {
	c.version1 = checkpoint.BegunInVersion1(c.Checkpoint)
	if c.Follow {
		return rankLive(ctx, c, to, result)
	}
	p, err := planJob(ctx, c, result)
	if err != nil {
		return err
	}
	defer p.inputs.Close()
	if c.Driver != nil {
		return rankOnCluster(ctx, c, p, to, result)
	}
	c.Logger.Debug().Int("inputs", p.inputs.Count+len(p.inputs.Topics)).Int("workers", p.budget.Workers).
		Int64("memory", c.Memory).Str("rules", nameOf(p.rules)).Msg("ranking")
	return rankBatch(ctx, p, to, result)
}
