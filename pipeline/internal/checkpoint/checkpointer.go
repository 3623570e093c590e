// Package checkpoint makes a job's progress durable, and resumes from it.
// docs/checkpoints.md describes the stored format.
//
// The data files are synced before the progress file that describes them is
// replaced, so the progress is never ahead of the data. One job at a time may
// hold a folder, and only a job with the same identity may resume it.
//
// Read folder.go, envelope.go, log.go, identity.go, keeper.go and migrate.go in that order. Then checkpointer.go is
// for a batch, and live.go for a live board.
package checkpoint

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// Options describe a job's checkpoint.
type Options struct {
	Dir string // "" for none
	// Flags has the flags that decide the result and are not at their defaults.
	Flags map[string]string
	// BegunIn is the result of [BegunIn].
	BegunIn  int
	Interval time.Duration
	FS       disk.FS
	Logger   zerolog.Logger
}

// progress is one moment of a job, at which every record before the state's
// positions is in the runs, in the rejects, or ignored, and no other is.
type progress struct {
	ingest.State
	Runs    []sorter.Run  `json:"runs"`
	Rejects disk.Checksum `json:"rejects"`
}

// A Checkpointer is the checkpoint of a batch job.
type Checkpointer struct {
	keeper
	runs    disk.File
	earlier []sorter.Run
	sorter  *sorter.Sorter
}

// None is the checkpointer of a job that has no checkpoint. It has no folder, and saves nothing.
var None = new(Checkpointer)

// Open sets state to the state at the last checkpoint, if there is one. A damaged
// checkpoint is dropped, and its work done again.
func Open(ctx context.Context, options Options, inputs *location.Inputs, state *ingest.State) (*Checkpointer, error) {
	if options.Dir == "" {
		return None, nil
	}
	c := new(Checkpointer)
	saved, err := c.open(options, newIdentity(options.Flags, inputs), func(runs []sorter.Run) (err error) {
		if c.runs, err = c.folder.OpenData(Runs, sorter.End(runs)); err != nil {
			return err
		}
		return sorter.Verify(ctx, c.runs, runs)
	})
	if saved != nil {
		*state, c.earlier = saved.State, saved.Runs
		options.Logger.Info().Int64("records", state.Tally.Read()).Msg("resuming")
	}
	return c, err
}

// Attach gives an empty sorter the runs so far, and makes its later runs durable.
func (c *Checkpointer) Attach(s *sorter.Sorter) ingest.Checkpoints {
	if c == None {
		return nil
	}
	c.sorter = s
	s.SpillTo(c.runs, c.earlier)
	return c
}

// Rejects returns where to list the rejects. Calling finish gives the file the rejects of all
// attempts at the job.
func (c *Checkpointer) Rejects(file io.Writer) (list io.Writer, finish func() error) {
	if c == None {
		buffered := bufio.NewWriter(file)
		return buffered, buffered.Flush
	}
	return c.rejects, func() error { return c.rejects.CopyTo(file) }
}

func (c *Checkpointer) Due() bool { return c.sorter.SpillDue() }

// Save syncs in the background, while the job reads on.
func (c *Checkpointer) Save(ctx context.Context, state ingest.State, _ bool) (err error) {
	if err := c.sorter.SpillAll(ctx); err != nil {
		return err
	}
	if err := c.Wait(); err != nil {
		return err
	}
	now := progress{State: state, Runs: c.sorter.Runs()}
	if now.Rejects, err = c.rejects.Mark(); err != nil {
		return err
	}
	c.startSave(func() error {
		if err := c.runs.Sync(); err != nil {
			return err
		}
		return c.saveProgress(func(w io.Writer) error { return writeJSON(w, "", now) })
	})
	return nil
}

// Clear removes the checkpoint of a job that is done.
func (c *Checkpointer) Clear() error {
	if c == None {
		return nil
	}
	if err := c.folder.Clear(); err != nil {
		return fmt.Errorf("the ranking is written, but the checkpoint is not cleared: %w", err)
	}
	return nil
}
