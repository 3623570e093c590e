package location

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A directory is the [Folder] of a file system.
type directory struct {
	fs   disk.FS
	path string
}

func openDirectory(_ context.Context, env *Env, path string) (Folder, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	nearest := path
	for _, err := os.Stat(nearest); err != nil && nearest != filepath.Dir(nearest); _, err = os.Stat(nearest) {
		nearest = filepath.Dir(nearest)
	}
	trial, err := disk.Scratch(env.FS, nearest)
	if err != nil {
		return nil, fault.Usagef("Output", "--output %s: %s is not a folder that can be written", path, nearest)
	}
	return directory{env.FS, path}, trial.Close()
}

func (d directory) Address(name string) string { return filepath.Join(d.path, name) }

func (d directory) Make(context.Context) error { return os.MkdirAll(d.path, 0o777) }

func (d directory) Names(context.Context) (names []string, err error) {
	err = disk.EachName(d.path, func(name string) error {
		names = append(names, name)
		return nil
	})
	return names, err
}

func (d directory) Move(_ context.Context, from, to string) error {
	return d.fs.Rename(d.Address(from), d.Address(to))
}

func (d directory) Remove(_ context.Context, name string) error {
	if err := d.fs.Remove(d.Address(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return disk.SyncDir(d.fs, d.path)
}
