package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// openUnnamed opens a file that never has a name, where the file system can.
func openUnnamed(fsys FS, dir string) (file File, ok bool, err error) {
	file, err = fsys.OpenFile(dir, os.O_RDWR|unix.O_TMPFILE, 0o600)
	return file, !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, unix.EISDIR), err
}

// StartWriteBack asks the kernel to begin writing a range to disk. It ignores
// errors, because a later Sync reports them.
func StartWriteBack(file File, offset, length int64) {
	_ = unix.SyncFileRange(int(file.Fd()), offset, length, unix.SYNC_FILE_RANGE_WRITE)
}

// dropFromCache asks the kernel to drop a range that is on disk from its cache.
func dropFromCache(file File, offset, length int64) {
	_ = unix.Fadvise(int(file.Fd()), offset, length, unix.FADV_DONTNEED)
}

// Discard frees the disk space of a range, if the file system supports that.
func Discard(file File, offset, length int64) {
	_ = unix.Fallocate(int(file.Fd()), unix.FALLOC_FL_PUNCH_HOLE|unix.FALLOC_FL_KEEP_SIZE, offset, length)
}

// ScratchDir returns the system's folder for temporary files, or /var/tmp if
// the system's folder is held in memory, where spilling would save nothing.
func ScratchDir() string {
	const onDisk = "/var/tmp"
	dir := os.TempDir()
	if inMemory(dir) && !inMemory(onDisk) && unix.Access(onDisk, unix.W_OK) == nil {
		return onDisk
	}
	return dir
}

func inMemory(dir string) bool {
	var stat unix.Statfs_t
	return unix.Statfs(dir, &stat) == nil && stat.Type == unix.TMPFS_MAGIC
}

// AwaitReader waits until all that was written to a pipe is read. It returns false if the reader leaves before that.
func AwaitReader(pipe File) bool {
	const pauseMillis = 10
	for left := false; ; {
		unread, err := unix.IoctlGetInt(int(pipe.Fd()), unix.TIOCINQ)
		if err != nil || unread == 0 || left {
			return err == nil && unread == 0
		}
		events := []unix.PollFd{{Fd: int32(pipe.Fd())}}
		_, _ = unix.Poll(events, pauseMillis) // a signal only shortens the pause
		left = events[0].Revents != 0
	}
}
