//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const deleteOnClose = 0

// lock marks a file that is open for writing as in use, until it is closed or the
// process ends. Where there are no locks, isUnlocked fails as well.
func lock(file File) { _ = unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) }

// isUnlocked asks for a shared lock, because NFS gives an exclusive lock only on a
// file that is open for writing. Any failure counts as locked.
func isUnlocked(file File) bool { return unix.Flock(int(file.Fd()), unix.LOCK_SH|unix.LOCK_NB) == nil }

func rename(from, to string) error { return os.Rename(from, to) }

// FileID returns numbers that all names of one file share.
func FileID(_ string, info fs.FileInfo) (device, number uint64) {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return 0, 0
	}
	return uint64(stat.Dev), stat.Ino //nolint:unconvert // its type differs between systems
}

// renameOpen renames a synced file while it is still locked, then closes it.
func renameOpen(fsys FS, file File, from, to string) error {
	if err := fsys.Rename(from, to); err != nil {
		return err
	}
	_ = file.Close() // Sync has reported any write error
	return nil
}

// SyncDir makes the names in a folder durable.
func SyncDir(fsys FS, dir string) error {
	folder, err := fsys.OpenFile(dir, os.O_RDONLY, 0)
	if errors.Is(err, os.ErrPermission) {
		return nil // a folder that is writable but not readable cannot be synced
	} else if err != nil {
		return err
	}
	defer folder.Close()
	if err := folder.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// IsFull reports whether err means that there is no room on a disk.
func IsFull(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }

// IsClosedPipe reports whether err means that the reader of a pipe has left.
func IsClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }
