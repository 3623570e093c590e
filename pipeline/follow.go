package pipeline

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/live"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// rankLive publishes the top rows as they change, until ctx ends or no input can grow.
func rankLive(ctx context.Context, c *Config, to *destination, result *outcome) (err error) {
	f := &follower{to: to, result: result}
	if f.viewers, err = c.listen(result); err != nil {
		return err
	}
	defer f.viewers.close()
	if c.Checkpoint != "" {
		if f.checkpoint, err = c.openLiveCheckpoint(); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, f.checkpoint.Close()) }()
	}
	err = f.planAndRun(ctx, c)
	// A folder that was empty at the start has turned out to be a poker client's.
	if bad, ok := errors.AsType[*fault.Input](err); ok && bad.Reason == ingest.UnexpectedHistory && result.state.Tally.Read() == 0 && !f.readsStream {
		c.hasHistories, result.state = true, ingest.State{}
		err = f.planAndRun(ctx, c)
	}
	if err != nil {
		return err
	}
	if c.Listen != "" { // the board stays up
		<-ctx.Done()
		return context.Cause(ctx)
	}
	return c.reports().writeSummary(ctx, result.summary(), nil)
}

// openLiveCheckpoint also settles the rules, since the files that told them may be gone.
func (c *Config) openLiveCheckpoint() (*checkpoint.Live, error) {
	if err := c.checkCheckpoint(); err != nil {
		return nil, err
	}
	saved, err := checkpoint.OpenLive(c.checkpointOptions(liveCheckpointInterval), c.Inputs)
	switch {
	case err != nil || saved.Saved == nil || c.Rules != "":
	case saved.Saved.Rules == historyRules:
		c.hasHistories = true
	case saved.Saved.Tally.Read() > 0:
		c.rulesSettled = true
	default: // nothing rests on them
		saved.Saved = nil
	}
	return saved, err
}

// A follower is the parts of a live job that outlast its plan.
type follower struct {
	to          *destination
	result      *outcome
	viewers     viewers
	checkpoint  *checkpoint.Live // nil if there is none
	readsStream bool
}

func (f *follower) planAndRun(ctx context.Context, c *Config) error {
	p, err := planJob(ctx, c, f.result)
	if err != nil {
		return err
	}
	defer p.inputs.Close()
	f.readsStream = p.inputs.Streams > 0
	board, state := live.NewBoard(c.board(p)), &f.result.state
	if f.checkpoint != nil && f.checkpoint.Saved != nil {
		saved := f.checkpoint.Saved
		board.Restore(saved.Board, saved.Held)
		*state, f.result.resumed, f.checkpoint.Saved = saved.State, saved.Tally.Read(), nil
		f.result.meter.Records.Store(f.result.resumed)
		c.Logger.Info().Int64("records", f.result.resumed).Msg("resuming")
	}
	defer func() { f.result.ignoreUnheld(p.schema, board.Facts()) }()
	first, err := board.Peek()
	if err != nil {
		return err
	}
	f.viewers.show(p.schema, first)
	if err := p.snapshot(ctx, state); err != nil {
		return err
	}
	output, err := f.to.open(ctx, p.env)
	if err != nil {
		return err
	}
	defer output.Close()

	reading := p.reading
	reading.Follow = c.following(ctx)
	fill := func(ctx context.Context) error {
		return p.reports.withLiveRejects(ctx, func(rejects io.Writer) (err error) {
			if reading.BadRecords.List = rejects; f.checkpoint != nil {
				reading.Checkpoints = f.checkpoint
				reading.BadRecords.List, err = f.checkpoint.Attach(board, nameOf(p.rules), rejects)
			}
			if err != nil {
				return err
			}
			return ingest.Read(ctx, reading, state, slices.Repeat([]ingest.Collector{board}, p.budget.Workers))
		})
	}
	warnOfLate := sync.OnceFunc(func() {
		c.Logger.Warn().Msg("records have come for a window that is no longer held, and count as late: --keep holds more")
	})
	return board.Run(ctx, reading.Follow.Interval, fill, func(ctx context.Context, view live.View) error {
		if f.result.meter.Late.Load() > 0 {
			warnOfLate()
		}
		f.viewers.show(p.schema, view)
		if !view.Changed || c.onlyServes() {
			return nil
		}
		f.result.meter.Written.Add(int64(len(view.Rows)))
		return exported(output.Publish(ctx, func(open sink.Opener) error {
			return open.WriteAll(sink.FormOf(outputOf(p.schema, view)), view.Rows)
		}))
	})
}

func outputOf(schema *codec.Schema, view live.View) *codec.Output {
	return schema.Output(view.HasBoard, view.Found)
}
