package checkpoint

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/showdown/showdown/pipeline/internal/disk"
)

// Version is the version of all the files together.
const Version = 6

// The files of a checkpoint. It exists from when Progress does.
const (
	Job      = "showdown.job"
	Progress = "showdown.progress"
	Runs     = "showdown.runs"
	Rejects  = "showdown.rejects"
	lockName = "showdown.lock"
)

// ErrDamaged means that a file does not read back as it was written.
var ErrDamaged = errors.New("damaged")

// NewerError is a checkpoint of a later release.
type NewerError struct{ Version int }

func (e *NewerError) Error() string {
	return fmt.Sprintf("it has format version %d, and this release reads up to version %d: use the release that wrote it", e.Version, Version)
}

// Folder is a locked checkpoint folder.
type Folder struct {
	fsys disk.FS
	dir  string
	lock *flock.Flock
	open []disk.File
}

// OpenFolder creates the folder if need be, and locks it.
func OpenFolder(fsys disk.FS, dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := &Folder{fsys: fsys, dir: dir, lock: flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, err
	}
	// A job that has just ended may have removed the file that we opened.
	held, _ := f.lock.Stat()
	if named, _ := os.Stat(f.lock.Path()); !locked || held == nil || named == nil || !os.SameFile(held, named) {
		return nil, errors.Join(fmt.Errorf("--checkpoint %s: another job holds this folder", dir), f.lock.Close())
	}
	return f, nil
}

// Close closes the files and gives up the lock.
func (f *Folder) Close() {
	f.closeFiles()
	removed := os.Remove(f.lock.Path()) == nil
	_ = f.lock.Close() // the lock ends with the descriptor, whatever else fails
	if !removed {
		_ = os.Remove(f.lock.Path()) // Windows removes only closed files
	}
}

func (f *Folder) closeFiles() {
	for _, file := range f.open {
		_ = file.Close() // what matters of it was synced
	}
	f.open = nil
}

// OpenData opens a file that only grows, and drops what lies beyond the size
// that the last checkpoint recorded.
func (f *Folder) OpenData(name string, size int64) (disk.File, error) {
	file, err := f.fsys.OpenFile(filepath.Join(f.dir, name), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	f.open = append(f.open, file)
	return file, file.Truncate(size)
}

// Clear removes the checkpoint. The removal of its progress is durable before its data goes.
func (f *Folder) Clear() error {
	f.closeFiles()
	for _, name := range []string{Progress, Job, Runs, Rejects} {
		path := filepath.Join(f.dir, name)
		disk.RemoveDrafts(f.fsys, path)
		err := f.fsys.Remove(path)
		if err == nil && name == Progress {
			err = disk.SyncDir(f.fsys, f.dir)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
