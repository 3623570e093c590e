package pipeline

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// rankBatch publishes one ranking of all that the inputs hold now.
func rankBatch(ctx context.Context, p *plan, to *destination, result *outcome) error {
	state := &result.state
	checkpointer, err := checkpoint.Open(ctx, p.checkpoint, p.inputs, state)
	if err != nil {
		return err
	}
	defer checkpointer.Close()
	result.resumed = state.Tally.Read()
	if err := p.snapshot(ctx, state); err != nil {
		return err
	}
	output, err := to.open(ctx, p.env)
	if err != nil {
		return err
	}
	defer output.Close()

	// The output is begun before the reading, so that a mistyped path costs no time.
	err = output.Publish(ctx, func(open sink.Opener) error {
		if err := cmp.Or(readAndWrite(ctx, p, checkpointer, state, open), checkpointer.Wait()); err != nil {
			return err
		}
		return p.reports.writeSummary(ctx, result.summary(), nil)
	})
	if err != nil {
		return err
	}
	// In this order, a crash between any two steps repeats a ranking but loses none.
	if err := p.commitTopics(ctx, state); err != nil {
		return err
	}
	return checkpointer.Clear()
}

func readAndWrite(ctx context.Context, p *plan, checkpointer checkpoint.Checkpointer, state *ingest.State, open sink.Opener) error {
	ranked := ranking.New(p.ranking)
	defer ranked.Close()
	if err := readAndSelect(ctx, p, checkpointer, state, ranked); err != nil {
		return err
	}
	if err := p.schema.CheckFound(ranked.Found()); err != nil {
		return err
	}
	if p.schema.HidesRules(state.Tally.Found) {
		p.env.Logger.Warn().Msg("each rule set has its own ranking, and the output does not show which: add the column rules, or choose one with --rules")
	}
	if p.budget.Tight() {
		runtime.GC() // the writers reuse the heap of the readers
	}
	output := p.schema.Output(state.Tally.HasBoard, state.Tally.Found.Merge(ranked.Found()))
	rows, err := open(sink.FormOf(output.WithCounts(state.Tally.Categories, state.Tally.Rejected).OnCores(p.budget.Encoders())))
	if err != nil {
		return err
	}
	return ranked.Write(ctx, ranking.Above{}, rows)
}

// readAndSelect does all that comes before the last sort.
func readAndSelect(ctx context.Context, p *plan, checkpointer checkpoint.Checkpointer, state *ingest.State, ranked *ranking.Ranking) error {
	reading, tally := p.reading, &state.Tally
	reading.Checkpoints = checkpointer.Attach(ranked.Sorter())
	if err := readAll(ctx, reading, p.reports, checkpointer, state, into(ctx, state, ranked.Collectors())); err != nil {
		return err
	}
	if tally.HasDeals || p.ranking.Report != nil { // version 1 of the checkpoint did not store HasDeals
		copies, err := ranked.DropCopies(ctx)
		if err != nil {
			return err
		}
		tally.DropCopies(ingest.TallyOf(p.schema, copies))
	}
	distinct, err := ranked.Select(ctx, tally.Found)
	if distinct != nil {
		tally.KeepDistinct(ingest.TallyOf(p.schema, distinct))
	}
	return err
}

// into returns the reading that this process does by itself.
func into(ctx context.Context, state *ingest.State, to []ingest.Collector) func(ingest.Config) error {
	return func(reading ingest.Config) error { return ingest.Read(ctx, reading, state, to) }
}

// readAll reads to the end of the inputs, and checks what only the whole can show.
// The file of rejects is replaced if all was read, or if the rejects are the reason it was not.
func readAll(ctx context.Context, reading ingest.Config, r reports, checkpointer checkpoint.Checkpointer, state *ingest.State, readInputs func(ingest.Config) error) error {
	whole := false
	read := func() error {
		if err := readInputs(reading); err != nil {
			return err
		}
		whole = true
		r.warn(&state.Tally)
		return reading.CheckWhole(&state.Tally)
	}
	if r.rejects == "" {
		return read()
	}
	file, err := location.Create(ctx, r.env, "--rejects", r.rejects)
	if err != nil {
		return err
	}
	if r.keepsRejects {
		if err := reading.CopyEarlierRejects(ctx, r.env, r.rejects, state, file); err != nil {
			file.Abort()
			return err
		}
	}
	list, finish := checkpointer.Rejects(file)
	reading.BadRecords.List = list
	readErr := read()
	if _, tooMany := errors.AsType[ingest.TooManyRejects](readErr); !whole && !tooMany {
		file.Abort()
		return readErr
	}
	return cmp.Or(location.CommitAfter(file, finish), readErr)
}
