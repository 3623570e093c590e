package location

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/archive"
	"github.com/showdown/showdown/pipeline/internal/disk"
)

func isOnDisk(store Store) bool {
	_, onDisk := store.(*files)
	return onDisk
}

// CanGrow reports whether an object is a file that [Inputs.Files] lists.
func (o Object) CanGrow() bool { return o.member.archive == "" && isOnDisk(o.store) }

// IsArchive reports whether an object has the name of an archive.
func (o Object) IsArchive() bool { return archive.Named(o.Name) }

// HasPaths reports whether any input is on a disk, so that [Inputs.Files] may find files.
func (in *Inputs) HasPaths() bool { return len(in.paths) > 0 }

// Files lists the files that the inputs on a disk have now, in order and each once. After an
// error other than [ErrTable], it still returns all that it could find.
func (in *Inputs) Files(ctx context.Context) (listed []Object, err error) {
	quiet := &Env{FS: in.env.FS, Logger: zerolog.Nop(), Written: in.env.Written, Excludes: in.env.Excludes, Follow: true}
	for _, path := range in.paths {
		store, listErr := openPath(quiet, path, false)
		if listErr == nil && isOnDisk(store) {
			listErr = store.List(ctx, func(object Object) error {
				if object.store = store; !object.Skipped && !object.excluded && !in.isWritten(object.Name) {
					listed = append(listed, object)
				}
				return nil
			})
		}
		if errors.Is(listErr, ErrTable) {
			return nil, listErr
		}
		if _, isEmpty := errors.AsType[emptyFolder](listErr); !isEmpty {
			err = cmp.Or(err, listErr)
		}
	}
	slices.SortFunc(listed, func(a, b Object) int { return strings.Compare(a.Name, b.Name) })
	seen := make(map[string]bool, len(listed))
	return slices.DeleteFunc(listed, func(object Object) bool {
		id := cmp.Or(object.id, object.Name)
		again := seen[id]
		seen[id] = true
		return again
	}), err
}

// isWritten goes by name, since a board's file is replaced by another while a folder is being listed.
func (in *Inputs) isWritten(path string) bool {
	return slices.ContainsFunc(in.env.Written, func(written string) bool {
		return filepath.Base(written) == filepath.Base(path) && disk.SameFile(filepath.Dir(written), filepath.Dir(path))
	})
}

// File returns the regular file at a path, which need not be among the inputs.
func (in *Inputs) File(path string) (_ Object, exists bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return Object{}, false
	}
	object := fileObject(path, info, false)
	object.store = &files{env: in.env}
	return object, true
}

// Rotations returns the files to which a file may have been rotated: its neighbours whose names begin as its name does.
// An editor's backup is no rotation.
func (in *Inputs) Rotations(path string) (found []Object) {
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	_ = disk.EachName(filepath.Dir(path), func(name string) error { // A folder that is gone has no rotations.
		if strings.HasPrefix(name, stem) && !archive.Named(name) && !isBackup(name) {
			if object, exists := in.File(filepath.Join(filepath.Dir(path), name)); exists {
				found = append(found, object)
			}
		}
		return nil
	})
	return found
}

func isBackup(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".bak") || strings.HasSuffix(name, ".orig")
}

// Members lists the members of an archive among the Files. The caller closes the result.
func (in *Inputs) Members(ctx context.Context, whole Object) (*Inputs, error) {
	asBatch := *in.env // An archive does not grow, and its faults must be reported.
	asBatch.Follow = false
	return OpenInputs(ctx, &asBatch, []string{whole.Name}, nil)
}

// IsRemoved reports whether a file is missing from a folder that is still there.
func IsRemoved(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) && disk.IsDir(filepath.Dir(path))
}
