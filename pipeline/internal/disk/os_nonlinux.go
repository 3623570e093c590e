//go:build !linux

package disk

import "os"

func openNameless(FS, string) (file File, ok bool, err error) { return nil, false, nil }

// StartWriteBack does nothing here.
func StartWriteBack(File, int64, int64) {}

// uncache does nothing here.
func uncache(File, int64, int64) {}

// Discard does nothing here.
func Discard(File, int64, int64) {}

// ScratchDir returns the system's folder for temporary files.
func ScratchDir() string { return os.TempDir() }
