package sorter

import (
	"errors"
	"io"
	"sync"

	"github.com/showdown/showdown/pipeline/internal/disk"
)

// ErrDamaged means that a run does not read back as it was written.
var ErrDamaged = errors.New("a sorted run is damaged")

// A Run is a sorted sequence of records, stored as blocks.
type Run struct {
	Offset   int64 `json:"offset"`
	Size     int64 `json:"size"`
	Records  int64 `json:"records"`
	Blocks   int64 `json:"blocks"`
	KeyBytes int64 `json:"key_bytes"` // as they are stored in a batch
	MaxBlock int   `json:"max_block"` // the greatest cost of one block

	store store
}

// A store is where runs lie.
type store interface {
	io.ReaderAt
	io.WriterAt
}

// memoryStore holds one run, and is as large as that can get.
type memoryStore []byte

func (m memoryStore) WriteAt(p []byte, offset int64) (int, error) { return copy(m[offset:], p), nil }
func (m memoryStore) ReadAt(p []byte, offset int64) (int, error)  { return copy(p, m[offset:]), nil }

// A runFile holds any number of runs behind one descriptor. Each run reserves
// the most it can need, so that several can be written at once; what it leaves
// unused is a hole in the file.
type runFile struct {
	open    func() (disk.File, error)
	durable bool // it will be synced

	mu   sync.Mutex
	file disk.File
	end  int64
}

func (f *runFile) reserve(size int64) (Run, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.file == nil {
		file, err := f.open()
		if err != nil {
			return Run{}, err
		}
		f.file = file
	}
	run := Run{Offset: f.end, store: f.file}
	f.end += size
	return run, nil
}

// discard frees the disk space of a run, if the run is in this file.
func (f *runFile) discard(run Run) {
	if file, onDisk := run.store.(disk.File); onDisk && file == f.file {
		disk.Discard(file, run.Offset, run.Size)
	}
}

func (f *runFile) close() {
	if f.file != nil {
		_ = f.file.Close() // nothing in it is wanted any more
		f.file = nil
	}
}

func (s *Sorter) finishRun(w *runWriter) error {
	if err := w.flush(); err != nil {
		return err
	}
	file, onDisk := w.run.store.(disk.File)
	if s.spills.durable && file == s.spills.file {
		disk.StartWriteBack(file, w.run.Offset, w.run.Size)
	}
	if onDisk && s.config.Spilled != nil {
		s.config.Spilled(w.run.Size)
	}
	return nil
}
