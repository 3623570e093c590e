package location

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"strings"
)

const maxMemberName = 4096

// listWithMembers is [Store.List], but visits an archive's members in place of the archive.
func listWithMembers(ctx context.Context, env *Env, store Store, visit func(Object) error) error {
	anyContent, lastArchive := false, ""
	found := func(object Object) error {
		anyContent = anyContent || object.hasContent()
		return visit(object)
	}
	err := store.List(ctx, func(object Object) error {
		if object.Stream || object.Skipped || object.excluded || !isArchive(object.Name) {
			return found(object)
		}
		object.store, lastArchive = store, object.Name
		return listArchive(ctx, env, object, found)
	})
	if err == nil && !anyContent && lastArchive != "" {
		return emptyFolder(lastArchive)
	}
	return err
}

// listArchive visits the members of an archive, as the files of a folder of that name.
func listArchive(ctx context.Context, env *Env, object Object, visit func(Object) error) error {
	if env.excludes(object.Name) {
		return visit(excludedFolder(object.Name))
	}
	a, err := openArchive(ctx, env, object)
	if err != nil {
		return asUnreadable(err)
	}
	defer a.close()
	l := &memberList{archive: a, visit: visit}
	if isZip(a.Name) {
		err = l.listZip()
	} else {
		err = l.listTar()
	}
	if err == nil && l.links > 0 {
		env.Logger.Warn().Msgf("symbolic links in an archive, which are not followed: %d, such as %s", l.links, l.link)
	}
	return err
}

// A memberList applies the rules for the files of a folder to an archive's members.
type memberList struct {
	*archive
	visit func(Object) error

	// Neighbours mostly share their folder, so the last verdict is kept.
	folder  string
	verdict verdict

	links int
	link  string // the name of one
}

type verdict int

const (
	wanted verdict = iota
	passedOver
	excluded
)

// nameOf returns a member's name as an object. It lies below the archive's name,
// even if the stored name begins with "/" or "..".
func (l *memberList) nameOf(stored string) string {
	return l.Name + filepath.FromSlash(path.Clean("/"+stored))
}

// judge decides on a member, or on a folder of members, as a walk down to it would.
func (l *memberList) judge(name string) (verdict, error) {
	if v, err := l.judgeFolder(name[:strings.LastIndex(name, separator)]); v != wanted || err != nil {
		return v, err
	}
	if base := filepath.Base(name); isHidden(base) || isMarker(base) || base == "__MACOSX" {
		return passedOver, refuseLog(name)
	}
	return wanted, refuseLog(name)
}

func (l *memberList) judgeFolder(folder string) (verdict, error) {
	switch folder {
	case l.Name:
		return wanted, nil
	case l.folder:
		return l.verdict, nil
	}
	v, err := l.judge(folder)
	if v == wanted && l.env.excludes(folder) {
		v = excluded
	}
	l.folder, l.verdict = folder, v
	return v, err
}

// admit reports whether a member that is no folder is to be read.
func (l *memberList) admit(name string, isLink bool) (bool, error) {
	if len(name)-len(l.Name) > maxMemberName {
		return false, refuse(l.Name, "the name of a member is longer than %d bytes", maxMemberName)
	}
	switch v, err := l.judge(name); {
	case err != nil || v == passedOver:
		return false, err
	case v == excluded:
		return false, l.visit(excludedFolder(filepath.Dir(name)))
	case isLink:
		l.links, l.link = l.links+1, name
		return false, nil
	case isArchive(name):
		return false, refuse(name, "an archive inside an archive is not read: unpack the outer one first")
	}
	return true, nil
}

func (l *memberList) add(name string, size int64, m member) error {
	m.archive, m.archiveSize = l.Name, l.Size
	id := escapeName.Replace(cmp.Or(l.id, l.Name) + name[len(l.Name):])
	return l.visit(Object{Name: name, Size: size, Modified: l.Modified, Version: l.Version, id: id, member: m})
}
