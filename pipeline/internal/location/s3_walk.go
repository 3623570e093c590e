package location

import (
	"context"
	"slices"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/s3"
)

// walkKeys visits the objects below a prefix. One listing gives them all, since a request for each
// folder would be a round trip for each. If the listing is empty, the walk's way is nil.
func (s *s3Store) walkKeys(ctx context.Context, root s3.Path, p pattern, visit func(Object) error) (*flatWalk, error) {
	w := &flatWalk{walker: walker{env: s.env, visit: visit}, separator: "/"}
	w.accepts = func(folder, name string, isFolder, wanted bool) (bool, error) {
		if isFolder && name == icebergLog && !wanted { // The walk will not see what it holds.
			return false, s3.ReadFault(folder, s.env.s3Tables.refuseAt(ctx, s.pathOf(folder)))
		}
		return wanted && !s.isWritten(folder+name), nil
	}
	for listing := s.client.List(root); listing.More(); {
		objects, err := listing.Next(ctx)
		if err != nil {
			return w, s3.ReadFault(root.String(), err)
		}
		for _, object := range objects {
			if w.way == nil {
				err = w.enter(flatFolder{path: root.String(), pattern: p})
			}
			if err == nil && strings.HasPrefix(object.Key, root.Key) {
				err = w.visitKey(s3Object(object))
			}
			if err != nil {
				return w, err
			}
		}
		if len(objects) > 0 && w.here().leftOut {
			listing.Skip(s.pathOf(w.here().path).Key)
		}
	}
	return w, nil
}

func (w *flatWalk) visitKey(object Object) error {
	switch wanted, err := w.wants(object.Name); {
	case !wanted:
		return err
	case !strings.HasSuffix(object.Name, "/"): // Consoles make a key with a slash to show an empty folder.
		return w.found(object)
	case object.Size > 0:
		w.env.Logger.Warn().Msgf("%s is not read, because its key ends with a slash", object.Name)
	}
	return nil
}

func (s *s3Store) isWritten(address string) bool {
	written := slices.ContainsFunc(s.env.Written, func(output string) bool { return strings.TrimSuffix(output, "/") == address })
	if written {
		s.env.Logger.Warn().Msgf("%s is in an input folder, but is not read, because this job writes it", address)
	}
	return written
}
