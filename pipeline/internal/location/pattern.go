package location

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/showdown/showdown/pipeline/internal/fault"
)

func isPattern(address string) bool { return strings.ContainsAny(address, "*?[{") }

// matches is the store of the files that a pattern matches, and of the files in the folders that it matches.
type matches struct {
	files   // its root is the folder before the first wildcard
	address string
	pattern pattern
}

func openPattern(env *Env, address string) (Store, error) {
	root, rest, err := splitPattern(address, filepath.ToSlash(address))
	if err != nil {
		return nil, err
	}
	return &matches{files{env: env, root: filepath.FromSlash(root)}, address, rest}, nil
}

// splitPattern returns the folder before the first wildcard, and what must match below it.
func splitPattern(address, withSlashes string) (root string, below pattern, err error) {
	root, rest := doublestar.SplitPattern(withSlashes)
	if strings.HasSuffix(rest, "/") {
		rest += "*" // only folders match, and each stands for all that is in it
	}
	parts := slices.DeleteFunc(strings.Split(rest, "/"), func(part string) bool { return part == "" || part == "." })
	for _, part := range parts {
		if !doublestar.ValidatePattern(part) {
			return "", pattern{}, fault.Inputf(address, "no such file, and no valid pattern: each [ and { must be closed before the next /")
		}
	}
	return root, newPattern(parts), nil
}

func (m *matches) skipMarker() {} // its root was not named as an input

func (m *matches) List(ctx context.Context, visit func(Object) error) error {
	info, err := os.Stat(m.root)
	switch {
	case err != nil:
		return fault.Inputf(m.address, "no file matches this pattern: %v", asMissingInput(err))
	case !info.IsDir():
		return fault.Inputf(m.address, "no file matches this pattern: %s is not a folder, and patterns do not look into archives", m.root)
	}
	w, err := walkFrom(ctx, m.env, m.root, place{parents: []fs.FileInfo{info}, pattern: m.pattern}, visit)
	switch {
	case err != nil || w.anyContent:
		return err
	case w.anyMatch || m.env.Follow:
		return emptyFolder(m.address)
	}
	return fault.Inputf(m.address, "no file matches this pattern, other than any that are hidden or markers")
}

// A pattern is matched one name at a time, so that a walk can leave out a folder in
// which nothing could match. The library's own walk would hold each folder's names in
// memory. The zero pattern matches everything.
type pattern struct {
	parts []string
	next  []int // the parts that the next name may match; "**" makes them several
}

func newPattern(parts []string) pattern { return pattern{parts: parts}.with(0) }

// with adds a part to the parts that may come next.
func (p pattern) with(part int) pattern {
	if !slices.Contains(p.next, part) {
		p.next = append(p.next, part)
	}
	if part < len(p.parts) && p.parts[part] == "**" { // which may stand for no folder at all
		return p.with(part + 1)
	}
	return p
}

// after returns what is left to match below a name.
func (p pattern) after(name string) pattern {
	if p.matched() {
		return p
	}
	left := pattern{parts: p.parts}
	for _, part := range p.next {
		if p.parts[part] == "**" {
			left = left.with(part)
		} else if doublestar.MatchUnvalidated(p.parts[part], name) {
			left = left.with(part + 1)
		}
	}
	return left
}

func (p pattern) matched() bool { return p.parts == nil || slices.Contains(p.next, len(p.parts)) }

func (p pattern) failed() bool { return p.parts != nil && len(p.next) == 0 }
