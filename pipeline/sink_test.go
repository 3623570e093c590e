//go:build unix

package pipeline

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestDurableOutputIsSyncedWhateverItIsCalled(t *testing.T) {
	failingSync := faultyFS{fault: func(op, _ string) error {
		if op == "sync" {
			return syscall.EIO
		}
		return nil
	}}
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	for _, durable := range []bool{true, false} {
		for _, path := range []string{"", "-", "/dev/stdout", "/dev/fd/"} {
			file, err := os.Create(filepath.Join(t.TempDir(), "out"))
			must(t, err)
			if os.Stdout = file; path == "/dev/fd/" {
				path += fmt.Sprint(file.Fd())
			}
			output := destination{fs: failingSync, path: path, durable: durable}
			// Once the file is closed, a sync of standard output fails too.
			err = output.publish(t.Context(), func(io.Writer) error { return file.Close() })
			if synced := errors.Is(err, syscall.EIO) || errors.Is(err, os.ErrClosed); synced != durable || !synced && err != nil {
				t.Errorf("-o %q, durable %v: got %v", path, durable, err)
			}
		}
	}
}
