package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/showdown/showdown/codec"
)

// followedRowSize is what a row of a live board may take: twice the longest
// name among the leaders, a copy that is shown, and its encoding.
const followedRowSize = 8 << 10

func (c *Config) checkFollow() error {
	switch {
	case !c.Follow && c.Interval != 0:
		return usagef("--interval needs --follow")
	case !c.Follow:
		return nil
	case c.Interval < 0:
		return usagef("--interval must be positive")
	case c.Top == 0:
		return usagef("--follow needs --top, which bounds its memory")
	case c.Top > c.Memory/2/followedRowSize:
		return usagef("--follow can hold at most --top %d: raise --memory", c.Memory/2/followedRowSize)
	case c.WithTies:
		return usagef("--follow cannot be combined with --with-ties: ties could grow without bound")
	case c.GroupBy != "":
		return usagef("--follow cannot be combined with --group-by: groups could grow without bound")
	case c.Checkpoint != "":
		return usagef("--follow cannot be combined with --checkpoint")
	case c.Kafka.Group != "":
		return usagef("--follow cannot be combined with --kafka-group: a restart would lose the board's earlier rows")
	case c.Kafka.Until != "":
		return usagef("--follow cannot be combined with --until")
	}
	return nil
}

// A board is the live leaders, shared by all workers.
type board struct {
	mu       sync.Mutex
	leaders  leaders
	hasBoard bool

	// These belong to the publisher.
	shown     []codec.Record
	published bool
}

func (b *board) add(_ context.Context, batch *codec.Batch) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.hasBoard = b.hasBoard || batch.HasBoard
	for i := range batch.Records {
		b.leaders.offer(&batch.Records[i])
	}
	return nil
}

func (b *board) flush(context.Context) error { return nil }

// lastBoardGrace bounds the publishing of a board after the job was stopped.
const lastBoardGrace = 3 * time.Second

// follow publishes boards until ctx ends, and then a last one.
func (j *job) follow(ctx context.Context) error {
	live := &board{leaders: leaders{limit: int(j.config.Top), perPlayer: j.config.BestPerPlayer}}
	// A board is not cut off by a signal, unless that takes too long.
	publishing, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(lastBoardGrace, func() { stop(context.Cause(ctx)) })
	})()

	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		intakes := slices.Repeat([]intake{live}, j.budget.workers)
		return j.meter.phase(j.readPhase(), func() error { return j.read(running, intakes, nil) })
	})
	var publishErr error
	group.Go(func() error {
		ticker := time.NewTicker(cmp.Or(j.config.Interval, 2*time.Second))
		defer ticker.Stop()
		for publishErr == nil {
			select {
			case <-ticker.C:
				publishErr = j.publishBoard(publishing, live)
			case <-running.Done():
				return nil
			}
		}
		return publishErr
	})
	err := group.Wait()
	if ctx.Err() != nil && publishErr == nil {
		return errors.Join(context.Cause(ctx), j.publishBoard(publishing, live))
	}
	return err
}

// publishBoard writes the board, unless it is the one last written.
func (j *job) publishBoard(ctx context.Context, live *board) error {
	live.mu.Lock()
	rows, output := slices.Clone(live.leaders.best()), j.outputForm(live.hasBoard)
	live.mu.Unlock()
	if live.published && slices.CompareFunc(rows, live.shown, compareRecords) == 0 {
		return nil
	}
	live.shown, live.published = j.config.placing().apply(new(standing), rows), true
	j.written += int64(len(live.shown))
	return j.output.publish(ctx, func(w io.Writer) error {
		writer, err := output.NewWriter(w)
		if err != nil {
			return err
		}
		if _, err := writer.Write(output.NewEncoder().Append(nil, live.shown)); err != nil {
			return err
		}
		return writer.Close()
	})
}
