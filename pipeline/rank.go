package pipeline

import (
	"context"
	"runtime"
	"runtime/debug"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// Rank reads all inputs and writes their ranking, best hand first.
//
// An error is a [*UsageError], an [*InputError], [ErrOutputClosed], the cause of
// a cancelled ctx, or a failure on the way that a retry may mend. Records that
// were skipped are no error: see [Summary.Rejected].
func Rank(ctx context.Context, config Config) (Summary, error) {
	j, err := newJob(config)
	if err != nil {
		if config.Sink != nil {
			config.Sink.Abort()
		}
		return Summary{}, err
	}
	// The sink opens first, so that a mistyped path costs no time.
	sink, err := openSink(j.config.fs, j.config.Output, j.config.Sink)
	if err != nil {
		return Summary{}, err
	}
	err = commitAfter(sink, func() error { return j.rank(ctx, sink) })
	return j.summary(), err
}

// A job is one call of Rank.
type job struct {
	config Config
	inputs []*input
	rules  *engine.Rules
	schema *codec.Schema
	budget budget
	meter  *meter

	tally   tally
	written int64
}

func newJob(config Config) (j *job, err error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	j = &job{config: config, budget: newBudget(config.Memory, config.Workers), meter: newMeter(config.Progress)}
	if config.resize != nil {
		config.resize(&j.budget)
	}
	if config.OwnsProcess {
		debug.SetMemoryLimit(j.budget.heap)
	}
	if j.rules, err = config.rules(); err != nil {
		return nil, err
	}
	if j.schema, err = config.schema(j.rules); err != nil {
		return nil, err
	}
	j.tally = newTally(j.rules)
	j.inputs, err = findInputs(&config)
	return j, err
}

func (j *job) rank(ctx context.Context, sink Sink) error {
	j.config.Logger.Debug().Int("inputs", len(j.inputs)).Int("workers", j.budget.workers).
		Int64("memory", j.config.Memory).Str("rules", j.rules.Name()).Msg("ranking")
	sorted := j.newSorter()
	defer sorted.Close()

	err := j.meter.phase("read", totalSize(j.inputs), func() error { return j.read(ctx, j.newIntakes(sorted)) })
	if err != nil {
		return err
	}
	runtime.GC() // the writers reuse the heap of the readers
	return j.meter.phase("write", j.tally.ranked(), func() error { return j.emit(ctx, sorted, sink) })
}

func (j *job) newSorter() *sorter.Sorter {
	return sorter.New(sorter.Config{
		Buckets:    j.keying().buckets(j.rules),
		Workers:    j.budget.workers,
		BufferSize: j.budget.bufferSize,
		BatchSize:  j.budget.batchSize,
		BlockSize:  j.budget.blockSize,
		FanIn:      j.budget.fanIn,
		Scratch:    func() (disk.File, error) { return disk.Scratch(j.config.fs, j.config.TmpDir) },
		Spilled:    j.meter.spilled,
	})
}

func (j *job) summary() Summary {
	return Summary{
		Read:        j.tally.read(),
		Ranked:      j.tally.ranked(),
		Rejected:    j.tally.Rejected,
		Ignored:     j.tally.Ignored,
		Written:     j.written,
		Rules:       j.rules.Name(),
		Categories:  j.tally.Categories,
		RunsSpilled: j.meter.runs.Load(),
		Seconds:     j.meter.seconds,
	}
}
