package checkpoint

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/showdown/showdown/pipeline/internal/disk"
)

// A Log is a file that is appended to, and cut back to a mark on resuming. A mark is the checksum of its start.
type Log struct {
	*bufio.Writer
	file disk.File
	mark disk.Checksum
}

// OpenLog checks a log up to a mark, and goes on from there.
func (f *Folder) OpenLog(name string, from disk.Checksum) (l *Log, err error) {
	l = new(Log)
	if l.file, err = f.OpenData(name, from.Size); err != nil {
		return nil, err
	}
	if _, err := io.Copy(&l.mark, l.file); err != nil {
		return nil, err
	}
	if l.mark != from {
		return nil, fmt.Errorf("%s is %w", name, ErrDamaged)
	}
	l.Writer = bufio.NewWriter(io.MultiWriter(l.file, &l.mark))
	return l, nil
}

// Mark writes out what is buffered. The mark holds once Sync has returned.
func (l *Log) Mark() (disk.Checksum, error) {
	err := l.Flush()
	return l.mark, err
}

// Empty cuts the log back to nothing.
func (l *Log) Empty() error {
	l.mark = disk.Checksum{}
	l.Reset(io.MultiWriter(l.file, &l.mark))
	_, err := l.file.Seek(0, io.SeekStart)
	return errors.Join(err, l.file.Truncate(0))
}

// Sync may run beside writes.
func (l *Log) Sync() error { return l.file.Sync() }

// CopyTo writes the whole log.
func (l *Log) CopyTo(w io.Writer) error {
	mark, err := l.Mark()
	if err == nil {
		_, err = io.Copy(w, io.NewSectionReader(l.file, 0, mark.Size))
	}
	return err
}
