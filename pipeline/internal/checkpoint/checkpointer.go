// Package checkpoint makes a job's progress durable, and resumes from it.
// docs/checkpoints.md describes the stored format.
//
// The data files are synced before the progress file that describes them is
// replaced, so the progress is never ahead of the data. One job at a time may
// hold a folder, and only a job with the same identity may resume it.
//
// Read folder.go, envelope.go, log.go, identity.go, resume.go and migrate.go in that order. Then checkpointer.go is
// for a batch, and live.go for a live board.
package checkpoint

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// Options describe a job's checkpoint.
type Options struct {
	Dir string // "" for none
	// Flags are those that decide the result and are not at their defaults.
	Flags map[string]string
	// Version1 is the result of [BegunInVersion1].
	Version1 bool
	Interval time.Duration
	FS       disk.FS
	Logger   zerolog.Logger
}

// A Checkpointer is a job's use of its checkpoint.
type Checkpointer interface {
	// Attach gives an empty sorter the runs so far, and makes its own durable.
	Attach(*sorter.Sorter) ingest.Checkpoints
	// Rejects returns a writer for them. Calling finish gives the file those of all
	// attempts at the job.
	Rejects(file io.Writer) (list io.Writer, finish func() error)
	// Wait returns once no save is under way.
	Wait() error
	// Clear removes the checkpoint of a job that is done.
	Clear() error
	Close()
}

// Open sets state to that of the last checkpoint, if there is one. A damaged one
// is dropped, and its work done again.
func Open(ctx context.Context, options Options, inputs *location.Inputs, state *ingest.State) (Checkpointer, error) {
	if options.Dir == "" {
		return None, nil
	}
	folder, err := options.openFolder()
	if err != nil {
		return nil, err
	}
	c := &checkpointer{options: options, folder: folder}
	if err := c.resume(ctx, newIdentity(options.Flags, inputs), state); err != nil {
		folder.Close()
		return nil, err
	}
	return c, nil
}

// None is the checkpointer of a job that has no checkpoint.
var None Checkpointer = none{}

type none struct{}

func (none) Attach(*sorter.Sorter) ingest.Checkpoints { return nil }
func (none) Wait() error                              { return nil }
func (none) Clear() error                             { return nil }
func (none) Close()                                   {}

func (none) Rejects(file io.Writer) (io.Writer, func() error) {
	buffered := bufio.NewWriter(file)
	return buffered, buffered.Flush
}

// progress is one moment of a job, at which every record before the state's
// positions is in the runs, in the rejects, or ignored, and no other is.
type progress struct {
	ingest.State
	Runs    []sorter.Run  `json:"runs"`
	Rejects disk.Checksum `json:"rejects"`
}

type checkpointer struct {
	options Options
	folder  *Folder
	runs    disk.File
	rejects *Log
	earlier []sorter.Run
	sorter  *sorter.Sorter
	saving  background
}

func (c *checkpointer) resume(ctx context.Context, id identity, state *ingest.State) error {
	var saved progress
	err := c.options.load(c.folder, id, &saved, &saved.State, new(query.Findings))
	if err == nil {
		err = c.openData(ctx, saved)
	}
	if err == nil {
		*state = saved.State
		c.options.Logger.Info().Int64("records", state.Tally.Read()).Msg("resuming")
		return nil
	}
	if err := c.options.startAgain(c.folder, id, err); err != nil {
		return err
	}
	return c.openData(ctx, progress{})
}

func (c *checkpointer) openData(ctx context.Context, from progress) (err error) {
	if c.runs, err = c.folder.OpenData(Runs, sorter.End(from.Runs)); err != nil {
		return err
	}
	if c.rejects, err = c.folder.OpenLog(Rejects, from.Rejects); err != nil {
		return err
	}
	c.earlier = from.Runs
	return sorter.Verify(ctx, c.runs, from.Runs)
}

func (c *checkpointer) Attach(s *sorter.Sorter) ingest.Checkpoints {
	c.sorter = s
	s.SpillTo(c.runs, c.earlier)
	return c
}

func (c *checkpointer) Rejects(file io.Writer) (io.Writer, func() error) {
	return c.rejects, func() error { return c.rejects.CopyTo(file) }
}

func (c *checkpointer) Interval() time.Duration { return c.options.Interval }
func (c *checkpointer) Due() bool               { return c.sorter.SpillDue() }

// Save syncs in the background, while the job reads on.
func (c *checkpointer) Save(ctx context.Context, state ingest.State, _ bool) (err error) {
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
	c.saving.start(func() error {
		if err := errors.Join(c.runs.Sync(), c.rejects.Sync()); err != nil {
			return err
		}
		return c.folder.save(Progress, func(w io.Writer) error { return writeJSON(w, "", now) })
	})
	return nil
}

func (c *checkpointer) Wait() error { return c.saving.wait() }

func (c *checkpointer) Clear() error {
	if err := c.folder.Clear(); err != nil {
		return fmt.Errorf("the ranking is written, but the checkpoint is not cleared: %w", err)
	}
	return nil
}

func (c *checkpointer) Close() {
	_ = c.Wait() // only a job that has failed already gets here with a save under way
	c.folder.Close()
}
