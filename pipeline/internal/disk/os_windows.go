package disk

import (
	"errors"

	"golang.org/x/sys/windows"
)

const deleteOnClose = windows.O_FILE_FLAG_DELETE_ON_CLOSE

// tryLock has nothing to do: Windows refuses to remove a file that is open.
func tryLock(File) bool { return true }

func renameOpen(fsys FS, file File, from, to string) error {
	if err := file.Close(); err != nil {
		return err
	}
	return fsys.Rename(from, to)
}

// SyncDir has no counterpart on Windows.
func SyncDir(FS, string) error { return nil }

// IsFull reports whether err means that there is no room on a disk.
func IsFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

// IsClosedPipe reports whether err means that the reader of a pipe has left.
func IsClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}
