package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// A bookmark is how far the files have been read.
type bookmark struct {
	Input    int            `json:"input"` // those before it are done
	Position codec.Position `json:"position"`
}

// progress is one moment of a job, at which every record before the bookmark and
// the snapshots is in the runs, in the rejects, or ignored, and no other is.
type progress struct {
	Bookmark bookmark        `json:"bookmark"`
	Topics   []snapshot      `json:"topics"`
	Tally    tally           `json:"tally"`
	Runs     []sorter.Run    `json:"runs"`
	Rejects  checkpoint.Mark `json:"rejects"`
}

// A keeper is a job's hold on its checkpoint.
type keeper struct {
	folder  *checkpoint.Folder
	runs    disk.File
	rejects *checkpoint.Log
	earlier []sorter.Run
	saving  chan error // not nil while a save is under way
}

// resume opens the checkpoint, and takes up what it holds. A damaged one is
// dropped, and its work done again.
func (j *job) resume(ctx context.Context) error {
	dir := j.config.Checkpoint
	for _, in := range j.inputs {
		if in.file == nil {
			return usagef("--checkpoint: %s cannot resume, as no standard input or pipe can be read again: save it to a file", in.name)
		}
	}
	folder, err := checkpoint.Open(j.config.fs, dir)
	if _, ofPath := errors.AsType[*fs.PathError](err); ofPath && !disk.IsFull(err) {
		return usagef("--checkpoint: %v", err)
	} else if err != nil {
		return err
	}
	j.keeper = &keeper{folder: folder}

	err = j.restore(ctx)
	if newer, ok := errors.AsType[*checkpoint.NewerError](err); ok {
		return usagef("--checkpoint %s: %v", dir, newer)
	}
	if errors.Is(err, checkpoint.ErrDamaged) || errors.Is(err, sorter.ErrDamaged) {
		j.config.Logger.Warn().Msgf("--checkpoint %s: %v; starting again from the beginning", dir, err)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := folder.Clear(); err != nil {
		return err
	}
	if err := j.keeper.open(ctx, progress{}); err != nil {
		return err
	}
	return folder.Save(checkpoint.Job, j.identity())
}

func (j *job) restore(ctx context.Context) error {
	var saved progress
	var owner identity
	if err := j.keeper.folder.Load(checkpoint.Progress, &saved); err != nil {
		// A later release may keep its progress under another name.
		if newer, ok := errors.AsType[*checkpoint.NewerError](j.keeper.folder.Load(checkpoint.Job, &owner)); ok {
			return newer
		}
		return err
	}
	if err := j.keeper.folder.Load(checkpoint.Job, &owner); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("it is %w: %s is missing", checkpoint.ErrDamaged, checkpoint.Job)
	} else if err != nil {
		return err
	}
	if err := j.identity().refuseChange(owner, j.config.Checkpoint); err != nil {
		return err
	}
	if err := j.keeper.open(ctx, saved); err != nil {
		return err
	}
	j.bookmark, j.tally, j.resumed = saved.Bookmark, saved.Tally, saved.Tally.read()
	for i, topic := range j.topics {
		topic.snapshot = saved.Topics[i]
	}
	j.meter.records.Store(j.resumed)
	j.meter.rejected.Store(j.tally.Rejected)
	j.config.Logger.Info().Int64("records", j.resumed).Msg("resuming")
	return nil
}

func (k *keeper) open(ctx context.Context, from progress) (err error) {
	if k.runs, err = k.folder.OpenData(checkpoint.Runs, sorter.End(from.Runs)); err != nil {
		return err
	}
	if k.rejects, err = k.folder.OpenLog(checkpoint.Rejects, from.Rejects); err != nil {
		return err
	}
	k.earlier = from.Runs
	return sorter.Verify(ctx, k.runs, from.Runs)
}

// save makes progress durable in the background, while the job reads on. The
// data is synced first, so the file that vouches for it is never ahead of it.
func (k *keeper) save(now progress) (err error) {
	if err := k.wait(); err != nil {
		return err
	}
	if now.Rejects, err = k.rejects.Mark(); err != nil {
		return err
	}
	done := make(chan error, 1)
	k.saving = done
	go func() {
		err := errors.Join(k.runs.Sync(), k.rejects.Sync())
		if err == nil {
			err = k.folder.Save(checkpoint.Progress, now)
		}
		done <- err
	}()
	return nil
}

// wait returns once no save is under way.
func (k *keeper) wait() (err error) {
	if k.saving != nil {
		err, k.saving = <-k.saving, nil
	}
	return err
}

func (k *keeper) close() {
	_ = k.wait() // only a job that has failed already gets here with a save under way
	k.folder.Close()
}
