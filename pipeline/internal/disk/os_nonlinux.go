//go:build !linux

package disk

import "os"

func openUnnamed(FS, string) (file File, ok bool, err error) { return nil, false, nil }

// StartWriteBack does nothing here.
func StartWriteBack(File, int64, int64) {}

// dropFromCache does nothing here.
func dropFromCache(File, int64, int64) {}

// Discard does nothing here.
func Discard(File, int64, int64) {}

// ScratchDir returns the system's folder for temporary files.
func ScratchDir() string { return os.TempDir() }

// AwaitReader cannot see into a pipe here.
func AwaitReader(File) bool { return true }
