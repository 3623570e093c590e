package location

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/showdown/showdown/pipeline/internal/fault"
)

var fileScheme = scheme{name: "file", owns: func(string) bool { return true }, openStore: openPath, create: createFile, openFolder: openDirectory}

func openPath(env *Env, path string, oneOfSeveral bool) (Store, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil && isPattern(path) && !isLink(path):
		return openPattern(env, path)
	case err != nil:
		return nil, asMissingInput(err)
	case info.IsDir() || info.Mode().IsRegular():
		return &files{env: env, root: path, info: info, skipped: oneOfSeveral && isMarker(filepath.Base(path))}, nil
	}
	// It is a named pipe, a terminal or the like.
	open := func(context.Context) (io.ReadCloser, error) { return os.Open(path) }
	return &stream{name: path, open: open, id: fileID(path, info), slow: env.Follow}, nil
}

func asMissingInput(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return &fault.Input{Source: pathErr.Path, Reason: pathErr.Err.Error()}
	}
	return err
}

// asUnreadable leaves alone an error that a retry might mend.
func asUnreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return asMissingInput(err)
	}
	return err
}

// files is the store of one regular file, of the files below a folder, or of the files that a pattern matches.
type files struct {
	env     *Env
	root    string
	info    fs.FileInfo
	skipped bool // The root is a marker, and one of several inputs.

	// For a pattern, root is the folder before the first wildcard, and info is nil.
	address string
	pattern pattern
}

func (f *files) Open(_ context.Context, object Object) (io.ReadCloser, error) {
	if object.IsArchive() { // its members are known by their offsets
		if info, err := os.Stat(object.Name); err == nil && (info.Size() != object.Size || info.ModTime().UnixNano() != object.Modified) {
			return nil, fault.Inputf(object.Name, "it was changed during the job")
		}
	}
	// The flag means nothing to a regular file, and saves Go four system calls to set and unset it.
	return f.env.FS.OpenFile(object.Name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (f *files) List(ctx context.Context, visit func(Object) error) error {
	if f.info == nil {
		return f.listMatches(ctx, visit)
	}
	if f.info.IsDir() {
		w, err := walkFrom(ctx, f.env, f.root, place{parents: []fs.FileInfo{f.info}, skipped: f.skipped}, visit)
		if err == nil && !w.anyContent && !f.skipped {
			return emptyFolder(f.root)
		}
		return err
	}
	if folder := filepath.Dir(f.root); f.env.excludes(folder) {
		return visit(excludedFolder(folder))
	}
	if err := f.env.refuseTableAbove(f.root); err != nil {
		return err
	}
	return f.env.onlyCommitted(ctx, visit)(fileObject(f.root, f.info, f.skipped))
}
