package location

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// CheckFile refuses a path at which no file can be written.
func CheckFile(flag, path string) error {
	if err := CheckOutput(flag, path); err != nil {
		return err
	}
	if !disk.IsDir(filepath.Dir(path)) {
		return fault.Usagef(fault.FieldOf(flag), "%s %s: no such folder", flag, path)
	}
	if disk.IsDir(path) {
		return outputIsFolder(flag, path)
	}
	return nil
}

func createFile(ctx context.Context, env *Env, flag, path string) (Draft, error) {
	if err := CheckFile(flag, path); err != nil {
		return nil, err
	}
	file, err := openForWriting(ctx, env, path, func() (Draft, error) { return disk.Replace(env.FS, path) })
	if errors.Is(err, fs.ErrPermission) {
		return nil, fault.Usagef(fault.FieldOf(flag), "%s: %v", flag, err)
	}
	return file, err
}

// wouldReplace reports whether creating a file at a path would replace some content.
func wouldReplace(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0 && standardStream(path) == nil && !strings.HasPrefix(path, "/dev/fd/")
}

// CanWithdraw reports whether nobody sees the output at an address before it is committed.
func CanWithdraw(address string) bool {
	if address == "" || !IsFile(address) {
		return IsRemote(address) && !IsTopic(address)
	}
	info, err := os.Stat(address)
	return (err != nil || info.Mode().IsRegular()) && standardStream(address) == nil && !strings.HasPrefix(address, "/dev/fd/")
}

// standardStream knows the paths that may lead to a regular file that a shell has open.
func standardStream(path string) *os.File {
	return map[string]*os.File{"/dev/stdout": os.Stdout, "/dev/stderr": os.Stderr}[path]
}

// CreateLog begins a file that is written in place, so that readers see each write at once.
func CreateLog(ctx context.Context, env *Env, flag, path string) (Draft, error) {
	if IsRemote(path) {
		return nil, fault.Usagef("Follow", "%s cannot be in S3 for --follow or --rate: an object cannot grow line by line", flag)
	}
	file, err := openForWriting(ctx, env, path, func() (Draft, error) {
		file, err := env.FS.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
		return inPlace{File: file, closes: true}, err
	})
	if err != nil {
		return nil, fault.Usagef(fault.FieldOf(flag), "%s: %v", flag, err)
	}
	log, err := compressed(file, path)
	return flushing{log}, err
}

type flushing struct{ compressedDraft }

func (f flushing) Write(p []byte) (int, error) {
	n, err := f.Writer.Write(p)
	return n, cmp.Or(err, f.Flush())
}

// openForWriting calls create unless the path leads to something that cannot be replaced.
func openForWriting(ctx context.Context, env *Env, path string, create func() (Draft, error)) (Draft, error) {
	if standard := standardStream(path); standard != nil {
		return standardDraft(ctx, standard, env.Durable), nil
	}
	info, err := os.Stat(path)
	regular := err == nil && info.Mode().IsRegular()
	if strings.HasPrefix(path, "/dev/fd/") || err == nil && !regular {
		file, _, err := unlessStalled(ctx, func() (disk.File, error) { return env.FS.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0) })
		return Stoppable(ctx, inPlace{File: file, syncs: env.Durable && regular, drains: env.Durable && isPipe(info), closes: true}), err
	}
	return create()
}

func standardDraft(ctx context.Context, stream *os.File, durable bool) Draft {
	info, err := stream.Stat()
	return Stoppable(ctx, inPlace{File: stream, syncs: durable && err == nil && info.Mode().IsRegular(), drains: durable && isPipe(info)})
}

func isPipe(info fs.FileInfo) bool { return info != nil && info.Mode()&fs.ModeNamedPipe != 0 }

// inPlace is a file that cannot be replaced: a named pipe, a device, or a file that
// a shell has open.
type inPlace struct {
	disk.File
	syncs  bool
	drains bool // a commit waits until the reader of the pipe has taken all
	closes bool
}

func (f inPlace) Commit() (err error) {
	if f.syncs {
		err = f.Sync()
	}
	if f.drains && !disk.AwaitReader(f.File) {
		err = ErrOutputClosed
	}
	if err == nil && f.closes {
		err = f.Close()
	}
	return err
}

func (f inPlace) Abort() {
	if f.closes {
		_ = f.Close()
	}
}
