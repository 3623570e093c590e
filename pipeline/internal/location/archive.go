package location

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/archive"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A member is where an object lies in an archive. It is zero for any other object.
type member struct {
	archive     string // The object's name begins with this name of its archive.
	archiveSize int64
	archive.Position
}

// Archive returns the name and size of the archive that holds an object, or "" and 0.
func (o Object) Archive() (name string, size int64) { return o.member.archive, o.member.archiveSize }

// ArchiveAround returns the archive in which a folder lies, or else the folder itself.
func ArchiveAround(folder string) string {
	for end, char := range folder {
		if (char == '/' || char == filepath.Separator) && archive.Named(folder[:end]) {
			return folder[:end]
		}
	}
	return folder
}

func (o Object) openAsArchive(ctx context.Context, memory int) (*archive.Reader, error) {
	raw, err := o.store.Open(ctx, o)
	if err != nil {
		return nil, fault.Fetch{Err: err}
	}
	metered, head, err := o.meter(ctx, raw, new(atomic.Int64))
	if err != nil {
		_ = raw.Close()
		return nil, err
	}
	file := archive.File{ReaderAt: metered.(File), Closer: raw, Name: o.Name, Size: o.Size, Head: head}
	return archive.NewReader(file, memory), nil
}

// listWithMembers is [Store.List], but visits an archive's members in place of the archive.
func listWithMembers(ctx context.Context, env *Env, store Store, visit func(Object) error) error {
	w, lastArchive := walker{visit: visit}, ""
	err := store.List(ctx, func(object Object) error {
		if object.Stream || object.Skipped || object.excluded || !object.IsArchive() {
			return w.found(object)
		}
		object.store, lastArchive = store, object.Name
		err := listArchive(ctx, env, object, w.found)
		if env.Follow && w.visitErr == nil { // The tailer tries the archive again, and reports what is wrong then.
			return context.Cause(ctx)
		}
		return err
	})
	if err == nil && !w.anyContent && lastArchive != "" {
		return emptyFolder(lastArchive)
	}
	return err
}

// listArchive visits the members of an archive, as the files of a folder of that name.
func listArchive(ctx context.Context, env *Env, whole Object, visit func(Object) error) error {
	if env.excludes(whole.Name) {
		return visit(excludedFolder(whole.Name))
	}
	a, err := whole.openAsArchive(ctx, env.Memory)
	if err != nil {
		return asUnreadable(err)
	}
	defer a.Close()
	w := &flatWalk{walker: walker{env: env, visit: visit}, separator: separator, way: []flatFolder{{path: whole.Name + separator}}}
	w.accepts = func(_, name string, _, wanted bool) (bool, error) { return wanted && name != "__MACOSX", nil }
	links, example := 0, ""
	err = a.List(archive.Visitor{
		Wants:   w.wants,
		Member:  func(m archive.Member) error { return visit(memberObject(whole, m)) },
		Symlink: func(name string) { links, example = links+1, name },
	})
	if err == nil && links > 0 {
		env.Logger.Warn().Msgf("symbolic links in an archive, which are not followed: %d, such as %s", links, example)
	}
	return err
}

func memberObject(whole Object, m archive.Member) Object {
	id := escapeName.Replace(cmp.Or(whole.id, whole.Name) + m.Name[len(whole.Name):])
	return Object{
		Name: m.Name, Size: m.Size, Modified: whole.Modified, Version: whole.Version,
		id: id, member: member{whole.Name, whole.Size, m.Position},
	}
}

// members opens the members of one archive, which stays open from one member to the next.
type members struct {
	Store   // This store holds the archive.
	env     *Env
	archive *archive.Reader // It is nil until a member is opened.
}

func (m *members) Open(ctx context.Context, object Object) (_ io.ReadCloser, err error) {
	if m.archive == nil {
		whole := Object{Name: object.member.archive, Size: object.member.archiveSize, Modified: object.Modified, Version: object.Version, store: m.Store}
		if m.archive, err = whole.openAsArchive(ctx, m.env.Memory); err != nil {
			return nil, err
		}
	}
	return m.archive.Open(archive.Member{Name: object.Name, Size: object.Size, Position: object.member.Position})
}

// keepFor closes the archive, unless the next object is in it.
func (m *members) keepFor(next Object) {
	if m.archive != nil && m.archive.Name() != next.member.archive {
		m.archive.Close()
		m.archive = nil
	}
}

// withinLimit reads a member that is itself compressed, and counts the bytes against its archive's limit.
type withinLimit struct {
	plain   io.Reader
	archive *archive.Reader
}

func (w withinLimit) Read(p []byte) (int, error) {
	n, err := w.plain.Read(p)
	if tooFar := w.archive.CountExpanded(n); tooFar != nil {
		return 0, fault.Fetch{Err: tooFar}
	}
	return n, err
}
