package location

import (
	"context"
	"slices"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/s3"
)

// A keyWalk applies the rules of a [folderWalk] to the keys below a prefix. One listing
// gives them all, since a request for each folder would be a round trip for each.
type keyWalk struct {
	env    *Env
	client *s3.Client
	visit  func(Object) error

	// way is the folders from the root down to the last key. Neighbours share most of them.
	way []keyFolder

	anyKey, anyMatch, anyContent bool
}

type keyFolder struct {
	s3.Path // its key is "" or ends with a slash
	pattern pattern
	leftOut bool
}

func (w *keyWalk) walk(ctx context.Context, root s3.Path, p pattern) error {
	w.way = nil
	for listing := w.client.List(root); listing.More(); {
		objects, err := listing.Next(ctx)
		if err != nil {
			return s3.ReadFault(root.String(), err)
		}
		for _, object := range objects {
			if w.anyKey = true; w.way == nil {
				err = w.enter(keyFolder{Path: root, pattern: p})
			}
			if err == nil && strings.HasPrefix(object.Key, root.Key) {
				err = w.goTo(ctx, object)
			}
			if err != nil {
				return err
			}
		}
		if len(objects) > 0 && w.here().leftOut {
			listing.Skip(w.here().Key)
		}
	}
	return nil
}

func (w *keyWalk) here() keyFolder { return w.way[len(w.way)-1] }

// goTo goes up to a folder that holds an object, and then down to the object.
func (w *keyWalk) goTo(ctx context.Context, object s3.Object) error {
	for !strings.HasPrefix(object.Key, w.here().Key) {
		w.way = w.way[:len(w.way)-1]
	}
	for at := w.here(); !at.leftOut; at = w.here() {
		name, _, isFolder := strings.Cut(object.Key[len(at.Key):], "/")
		if name == "" && !isFolder { // consoles make such a key to show an empty folder
			if object.Size > 0 {
				w.env.Logger.Warn().Msgf("%s is not read, because its key ends with a slash", object)
			}
			return nil
		}
		address, below := at.String()+name, at.pattern.after(name)
		if err := refuseLog(address); err != nil {
			return err
		}
		if isFolder && name == icebergLog && below.failed() { // the walk will not see what it holds
			if err := w.env.s3Tables.refuseAt(ctx, at.Path); err != nil {
				return s3.ReadFault(at.String(), err)
			}
		}
		wanted := !isHidden(name) && !isMarker(name) && !below.failed()
		w.anyMatch = w.anyMatch || wanted && below.matched()
		if wanted = wanted && (isFolder || below.matched()) && !w.isWritten(address); isFolder {
			if err := w.enter(keyFolder{s3.Path{Bucket: at.Bucket, Key: at.Key + name + "/"}, below, !wanted}); err != nil {
				return err
			}
			continue
		}
		if !wanted {
			return nil
		}
		return w.found(s3Object(object))
	}
	return nil
}

func (w *keyWalk) enter(folder keyFolder) (err error) {
	if !folder.leftOut && w.env.excludes(folder.String()) {
		folder.leftOut, err = true, w.found(excludedFolder(folder.String()))
	}
	w.way = append(w.way, folder)
	return err
}

func (w *keyWalk) isWritten(address string) bool {
	written := slices.ContainsFunc(w.env.Written, func(output string) bool { return strings.TrimSuffix(output, "/") == address })
	if written {
		w.env.Logger.Warn().Msgf("%s is in an input folder, but is not read, because this job writes it", address)
	}
	return written
}

func (w *keyWalk) found(object Object) error {
	w.anyContent = w.anyContent || object.hasContent()
	return w.visit(object)
}
