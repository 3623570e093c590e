package disk

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const (
	// Whole, aligned writes let the kernel cache a file in large pages.
	writeSize = 1 << 20
	// Each sync blocks one of the Go scheduler's processors for a while, so syncs are
	// this many bytes apart.
	syncInterval = 16 << 20
)

// A Replacement writes a hidden draft, which replaces another file completely or not
// at all.
type Replacement struct {
	fsys        FS
	file        File
	buffer      *bufio.Writer
	draft, path string

	written, synced int64
	syncs           errgroup.Group // It runs one sync at a time, in the background.
	syncFailed      atomic.Bool
}

// Replace starts a replacement for path, and removes any that a killed process
// left for it. A symbolic link to a file is followed, and permissions are kept.
func Replace(fsys FS, path string) (*Replacement, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	RemoveDrafts(fsys, path)

	perm := fs.FileMode(0o666)
	old, statErr := os.Stat(path)
	if statErr == nil {
		perm = old.Mode().Perm()
	}
	draft := filepath.Join(filepath.Dir(path), draftPrefix(path)+rand.Text())
	ownDrafts.Store(filepath.Base(draft), nil)
	file, err := fsys.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		ownDrafts.Delete(filepath.Base(draft))
		return nil, withPath(path, err)
	}
	lock(file)
	if statErr == nil {
		_ = os.Chmod(draft, perm) // undoes the umask where modes exist at all
	}
	r := &Replacement{fsys: fsys, file: file, buffer: bufio.NewWriterSize(file, writeSize), draft: draft, path: path}
	r.syncs.SetLimit(1)
	return r, nil
}

func draftPrefix(path string) string {
	base := filepath.Base(path)
	return "." + strings.ToValidUTF8(base[:min(len(base), 200)], "") + ".showdown-"
}

// ownDrafts is the names of this process's drafts. On NFS, a lock may belong to the
// whole process, which could then take it again, or end it by closing any descriptor.
var ownDrafts sync.Map

// RemoveDrafts removes the drafts for path that are known to have no running writer.
func RemoveDrafts(fsys FS, path string) {
	dir, prefix := filepath.Dir(path), draftPrefix(path)
	_ = EachName(dir, func(name string) error { // a failed cleanup must not fail the job
		if _, own := ownDrafts.Load(name); !own && strings.HasPrefix(name, prefix) {
			removeIfAbandoned(fsys, filepath.Join(dir, name))
		}
		return nil
	})
}

func removeIfAbandoned(fsys FS, draft string) {
	if info, err := os.Lstat(draft); err != nil || !info.Mode().IsRegular() {
		return
	}
	file, err := fsys.OpenFile(draft, os.O_RDONLY, 0)
	if err != nil {
		return
	}
	abandoned := isUnlocked(file)
	_ = file.Close()
	if abandoned {
		_ = fsys.Remove(draft)
	}
}

// Write appends to the draft. It also syncs in the background, so that Commit has
// little left to wait for.
func (r *Replacement) Write(p []byte) (int, error) {
	if r.syncFailed.Load() {
		return 0, withPath(r.path, r.syncs.Wait())
	}
	n, err := r.buffer.Write(p)
	r.written += int64(n)
	from, to := r.synced, r.written-int64(r.buffer.Buffered())
	if to-from >= syncInterval && r.syncs.TryGo(func() error { return r.syncAndDrop(from, to) }) {
		r.synced = to
	}
	return n, withPath(r.path, err)
}

// syncAndDrop syncs the file, and drops a range from the page cache so that later
// writes can reuse its pages.
func (r *Replacement) syncAndDrop(from, to int64) error {
	if err := r.file.Sync(); err != nil {
		r.syncFailed.Store(true)
		return err
	}
	dropFromCache(r.file, from, to-from)
	return nil
}

// Commit makes the replacement durable and puts it in place.
func (r *Replacement) Commit() error {
	// The system reports a lost write only once, so every sync's error counts.
	if err := cmp.Or(r.buffer.Flush(), r.file.Sync(), r.syncs.Wait()); err != nil {
		return withPath(r.path, err)
	}
	if err := renameOpen(r.fsys, r.file, r.draft, r.path); err != nil {
		return withPath(r.path, err)
	}
	ownDrafts.Delete(filepath.Base(r.draft))
	return SyncDir(r.fsys, filepath.Dir(r.path))
}

// Abort discards the replacement, unless it was put in place.
func (r *Replacement) Abort() {
	_ = r.syncs.Wait()
	_ = r.file.Close()
	_ = r.fsys.Remove(r.draft)
	ownDrafts.Delete(filepath.Base(r.draft))
}

// withPath makes an error name the user's file instead of the draft.
func withPath(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: pathErr.Op, Path: path, Err: pathErr.Err}
	}
	return err
}
