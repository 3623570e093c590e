package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

func (o *Options) openFolder() (*Folder, error) {
	folder, err := OpenFolder(o.FS, o.Dir)
	if _, ofPath := errors.AsType[*fs.PathError](err); ofPath && !disk.IsFull(err) {
		return nil, fault.Usagef("Checkpoint", "--checkpoint: %v", err)
	}
	if err == nil && o.Version1 {
		folder.jobVersion = 1
	}
	return folder, err
}

// load decodes the progress, in which the state and the findings of a live board lie, and checks that it is of this job.
func (o *Options) load(folder *Folder, id identity, progress any, state *ingest.State, board *query.Findings) error {
	defer folder.closeFiles()
	job, jobErr := folder.load(Job)
	// A later release may keep its progress under another name.
	if newer, ok := errors.AsType[*NewerError](jobErr); ok {
		return newer
	}
	content, err := folder.load(Progress)
	switch {
	case err != nil:
		return err
	case errors.Is(jobErr, fs.ErrNotExist):
		return fmt.Errorf("it is %w: %s is missing", ErrDamaged, Job)
	case jobErr != nil:
		return jobErr
	}
	if err := cmp.Or(decode(content).Decode(progress), migrateFindings(content, &state.Tally.Findings, board)); err != nil {
		return damagedUnlessIO(Progress, err)
	}
	owner, err := readIdentity(job)
	if err != nil {
		return err
	}
	return id.compare(owner, state.Bookmark, o.Dir)
}

// startAgain takes the reason that a job cannot resume. If that is a missing or damaged
// checkpoint, it gives the folder to the job, and otherwise returns it.
func (o *Options) startAgain(folder *Folder, id identity, reason error) error {
	if newer, ok := errors.AsType[*NewerError](reason); ok {
		return fault.Usagef("Checkpoint", "--checkpoint %s: %v", o.Dir, newer)
	}
	switch {
	case errors.Is(reason, ErrDamaged) || errors.Is(reason, sorter.ErrDamaged) || errors.Is(reason, errReadSkipped):
		o.Logger.Warn().Msgf("--checkpoint %s: %v; starting again from the beginning", o.Dir, reason)
	case !errors.Is(reason, fs.ErrNotExist):
		return reason
	}
	if err := folder.Clear(); err != nil {
		return err
	}
	return folder.save(Job, id.write)
}

// background is the one save that may be under way while a job reads on.
type background struct{ done chan error }

func (b *background) start(save func() error) {
	done := make(chan error, 1)
	b.done = done
	go func() { done <- save() }()
}

func (b *background) busy() bool { return b.done != nil && len(b.done) == 0 }

func (b *background) wait() (err error) {
	if b.done != nil {
		err, b.done = <-b.done, nil
	}
	return err
}
