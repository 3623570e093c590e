package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// A keeper holds a job's folder. It loads and saves progress for a batch and for a live board alike.
type keeper struct {
	options Options
	folder  *Folder
	rejects *Log
	saving  chan error // It is nil unless a save has begun that nobody has waited for.
}

// anyProgress is the progress of either kind of job, as it is read back.
type anyProgress struct {
	LiveProgress
	Runs []sorter.Run `json:"runs"`
}

// open locks the folder, and opens its data files where the last checkpoint left them. It returns
// that checkpoint's progress, or nil if the job starts from the beginning.
func (k *keeper) open(options Options, id identity, openRuns func([]sorter.Run) error) (saved *anyProgress, err error) {
	k.options = options
	k.folder, err = OpenFolder(options.FS, options.Dir)
	if _, ofPath := errors.AsType[*fs.PathError](err); ofPath && !disk.IsFull(err) {
		return nil, fault.Usagef("Checkpoint", "--checkpoint: %v", err)
	} else if err != nil {
		return nil, err
	}
	openData := func(from *anyProgress) (err error) {
		if k.rejects, err = k.folder.OpenLog(Rejects, from.Rejects); err != nil {
			return err
		}
		return openRuns(from.Runs)
	}
	if saved, err = k.load(id); err == nil {
		err = openData(saved)
	}
	if err == nil {
		return saved, nil
	}
	if err = k.startAgain(id, err); err == nil {
		err = openData(new(anyProgress))
	}
	if err != nil {
		k.folder.Close()
	}
	return nil, err
}

// load decodes the progress, and checks that it belongs to this job.
func (k *keeper) load(id identity) (*anyProgress, error) {
	defer k.folder.closeFiles()
	job, jobErr := k.folder.load(Job)
	// A later release may keep its progress under another name.
	if newer, ok := errors.AsType[*NewerError](jobErr); ok {
		return nil, newer
	}
	content, err := k.folder.load(Progress)
	switch {
	case err != nil:
		return nil, err
	case errors.Is(jobErr, fs.ErrNotExist):
		return nil, fmt.Errorf("it is %w: %s is missing", ErrDamaged, Job)
	case jobErr != nil:
		return nil, jobErr
	}
	saved := new(anyProgress)
	if err := cmp.Or(decode(content).Decode(saved), migrateFindings(content, &saved.Tally.Findings, &saved.Board.Findings)); err != nil {
		return nil, damagedUnlessIO(Progress, err)
	}
	owner, err := readIdentity(job)
	if err != nil {
		return nil, err
	}
	return saved, id.compare(owner, saved.Bookmark, k.options.Dir)
}

// startAgain takes the reason that a job cannot resume. If that is a missing or damaged
// checkpoint, it gives the folder to the job, and otherwise returns the reason.
func (k *keeper) startAgain(id identity, reason error) error {
	switch {
	case errors.As(reason, new(*NewerError)):
		return fault.Usagef("Checkpoint", "--checkpoint %s: %v", k.options.Dir, reason)
	case errors.Is(reason, ErrDamaged) || errors.Is(reason, sorter.ErrDamaged) || errors.Is(reason, errReadSkipped):
		k.options.Logger.Warn().Msgf("--checkpoint %s: %v; starting again from the beginning", k.options.Dir, reason)
	case !errors.Is(reason, fs.ErrNotExist):
		return reason
	}
	if err := k.folder.Clear(); err != nil {
		return err
	}
	// The version of the job file tells how the job makes its keys.
	return k.folder.save(Job, cmp.Or(k.options.BegunIn, Version), id.write)
}

func (k *keeper) Interval() time.Duration { return k.options.Interval }

// startSave saves in the background, while the job reads on. It must follow Wait.
func (k *keeper) startSave(save func() error) {
	done := make(chan error, 1)
	k.saving = done
	go func() { done <- save() }()
}

// saveProgress first syncs the rejects, so that the progress is never ahead of them.
func (k *keeper) saveProgress(write func(io.Writer) error) error {
	if err := k.rejects.Sync(); err != nil {
		return err
	}
	return k.folder.save(Progress, Version, write)
}

func (k *keeper) isSaving() bool { return k.saving != nil && len(k.saving) == 0 }

// Wait returns once no save is under way.
func (k *keeper) Wait() (err error) {
	if k.saving != nil {
		err, k.saving = <-k.saving, nil
	}
	return err
}

// Close waits for the last save, and gives up the folder.
func (k *keeper) Close() error {
	if k.folder != nil {
		defer k.folder.Close()
	}
	return k.Wait()
}
