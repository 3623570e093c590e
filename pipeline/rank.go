package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// Rank reads all inputs and writes their ranking, best hand first.
//
// An error is a [*UsageError], an [*InputError], [ErrOutputClosed], the cause of
// a cancelled ctx, or a failure on the way that a retry may mend. Records that
// were skipped are no error: see [Summary.Rejected].
func Rank(ctx context.Context, config Config) (Summary, error) {
	j := &job{meter: newMeter(config.Progress), output: destination{own: config.Sink}}
	defer j.close()
	if err := config.validate(); err != nil {
		return Summary{}, err
	}
	j.config = config
	err := j.prepare(ctx)
	if err == nil && config.Follow {
		err = j.follow(ctx)
	} else if err == nil {
		err = j.run(ctx)
	}
	if err = j.explainFullDisk(err); err != nil {
		_ = j.writeSummary(err) // the job's own error matters more
	}
	return j.summary(), err
}

// A job is one call of Rank.
type job struct {
	config Config
	rules  *engine.Rules
	schema *codec.Schema
	budget budget
	meter  *meter

	inputs []*input
	topics []*topicInput
	output destination

	stem     stem // empty unless cutsStem
	cutsStem bool

	keeper           *keeper // nil without a checkpoint
	bookmark         bookmark
	tally            tally
	resumed, written int64
}

// prepare finds every mistake that can be found before reading.
func (j *job) prepare(ctx context.Context) (err error) {
	c := &j.config
	if j.inputs, err = findInputs(c); err != nil {
		return err
	}
	if err := j.configure(ctx); err != nil {
		return err
	}
	if err := j.openTopics(); err != nil {
		return err
	}
	if c.Checkpoint != "" {
		if err := j.resume(ctx); err != nil {
			return err
		}
	}
	if err := j.snapshotTopics(ctx); err != nil {
		return err
	}
	j.output.fs, j.output.path, j.output.durable = c.fs, c.Output, c.Kafka.Group != ""
	if kafka.IsURL(c.Output) {
		j.output.topic, err = openRankingTopic(ctx, c)
	}
	return err
}

// configure settles the memory, the rules and the columns.
func (j *job) configure(ctx context.Context) (err error) {
	if j.budget = j.config.budget(); j.config.OwnsProcess {
		j.budget.tellRuntime()
	}
	if j.rules, err = j.chooseRules(ctx); err != nil {
		return err
	}
	j.tally = newTally(j.rules)
	j.schema, err = j.config.schema(j.rules)
	return err
}

func (j *job) close() {
	j.output.close()
	for _, in := range j.inputs {
		if peeked, ok := in.source.(*peekedSource); ok {
			_ = peeked.Close() // in case it was never read
		}
	}
	if j.keeper != nil {
		j.keeper.close()
	}
	for _, topic := range j.topics {
		topic.Close()
	}
}

func (j *job) run(ctx context.Context) error {
	j.config.Logger.Debug().Int("inputs", len(j.inputs)+len(j.topics)).Int("workers", j.budget.workers).
		Int64("memory", j.config.Memory).Str("rules", j.rules.Name()).Msg("ranking")
	// The output opens first, so that a mistyped path costs no time.
	err := j.output.publish(ctx, func(w io.Writer) error {
		err := j.rank(ctx, w)
		if err == nil && j.keeper != nil {
			err = j.keeper.wait()
		}
		if err != nil {
			return err
		}
		return j.writeSummary(nil)
	})
	if err != nil {
		return err
	}
	// In this order, a crash between any two steps repeats a ranking but loses none.
	if err := j.commitOffsets(ctx); err != nil || j.keeper == nil {
		return err
	}
	if err := j.keeper.folder.Clear(); err != nil {
		return fmt.Errorf("the ranking is written, but the checkpoint is not cleared: %w", err)
	}
	return nil
}

func (j *job) explainFullDisk(err error) error {
	full, ok := errors.AsType[*fs.PathError](err)
	if !ok || !disk.IsFull(err) || full.Path == os.Stdout.Name() {
		return err
	}
	dir := full.Path
	if !isDir(dir) {
		dir = filepath.Dir(dir)
	}
	return fmt.Errorf("%w: free some room in %s, or use another disk; what does not fit in --memory goes to --checkpoint, or else to --tmp-dir (%s)",
		err, dir, j.config.scratchDir())
}

func (j *job) rank(ctx context.Context, w io.Writer) error {
	keying := j.keying()
	if j.config.BestPerPlayer {
		keying = byPlayer
	}
	sorted := j.newSorter(keying)
	defer sorted.Close()
	j.cutsStem = j.keeper == nil // runs that outlive the process hold whole names
	if j.keeper != nil {
		sorted.SpillTo(j.keeper.runs, j.keeper.earlier)
	}
	if err := j.meter.phase(j.readPhase(), func() error { return j.read(ctx, j.newIntakes(sorted, keying), sorted) }); err != nil {
		return err
	}
	if j.config.BestPerPlayer {
		byPlayers := sorted
		sorted = j.newSorter(j.keying())
		defer sorted.Close()
		selecting := Progress{Phase: "select", Total: byPlayers.Len()}
		err := j.meter.phase(selecting, func() error { return j.selectBest(ctx, byPlayers, j.newIntakes(sorted, j.keying())) })
		if byPlayers.Close(); err != nil {
			return err
		}
	}
	if j.budget.tight() {
		runtime.GC() // the writers reuse the heap of the readers
	}
	writing := Progress{Phase: "write", Total: sorted.Len()}
	return j.meter.phase(writing, func() error { return j.emit(ctx, sorted, standing{}, j.outputForm(j.tally.HasBoard), w) })
}

func (j *job) newSorter(keying keying) *sorter.Sorter {
	return sorter.New(sorter.Config{
		Buckets:    keying.buckets(j.rules),
		Workers:    j.budget.workers,
		BufferSize: j.budget.bufferSize,
		BatchSize:  j.budget.batchSize,
		BlockSize:  j.budget.blockSize,
		FanIn:      j.budget.fanIn,
		Scratch:    func() (disk.File, error) { return disk.Scratch(j.config.fs, j.config.scratchDir()) },
		Spilled:    j.meter.spilled,
	})
}
