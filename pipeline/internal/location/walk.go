package location

import "strings"

// A walker passes on the objects that a walk finds, and notes whether it found any.
type walker struct {
	env   *Env
	visit func(Object) error

	anyMatch, anyContent bool
	visitErr             error // An error of visit is no fault of the input.
}

func (w *walker) found(object Object) error {
	w.anyContent = w.anyContent || object.hasContent()
	w.visitErr = w.visit(object)
	return w.visitErr
}

// A flatWalk applies the rules of a [folderWalk] to paths that come as one list, such as
// the keys below a prefix in S3, or the members of an archive.
type flatWalk struct {
	walker
	separator string
	// accepts adds the store's own rules for a name in a folder. It gets the decision so far, and returns the last word.
	accepts func(folder, name string, isFolder, wanted bool) (bool, error)

	// way is the folders from the root down to the last path. Neighbours share most of them.
	way []flatFolder
}

type flatFolder struct {
	path    string // It ends with the separator.
	pattern pattern
	leftOut bool
}

func (w *flatWalk) here() flatFolder { return w.way[len(w.way)-1] }

// enter goes down into a folder. The first folder to be entered is the root.
func (w *flatWalk) enter(folder flatFolder) (err error) {
	if !folder.leftOut && w.env.excludes(folder.path) {
		folder.leftOut, err = true, w.found(excludedFolder(folder.path))
	}
	w.way = append(w.way, folder)
	return err
}

// wants decides on a path below the root. It goes up to a folder that holds the path, and then down to it.
func (w *flatWalk) wants(path string) (bool, error) {
	for !strings.HasPrefix(path, w.here().path) {
		w.way = w.way[:len(w.way)-1]
	}
	for at := w.here(); !at.leftOut; at = w.here() {
		name, _, isFolder := strings.Cut(path[len(at.path):], w.separator)
		if name == "" && !isFolder { // The path ends with a separator, so it has no name to judge.
			return true, nil
		}
		end := len(at.path) + len(name)
		if err := refuseLog(path[:end]); err != nil {
			return false, err
		}
		below := at.pattern.after(name)
		wanted := !isHidden(name) && !isMarker(name) && !below.failed()
		w.anyMatch = w.anyMatch || wanted && below.matched()
		wanted, err := w.accepts(at.path, name, isFolder, wanted && (isFolder || below.matched()))
		if err != nil || !isFolder {
			return wanted, err
		}
		if err := w.enter(flatFolder{path[:end+len(w.separator)], below, !wanted}); err != nil {
			return false, err
		}
	}
	return false, nil
}
