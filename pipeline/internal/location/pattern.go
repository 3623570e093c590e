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

func openPattern(env *Env, address string) (Store, error) {
	root, rest, err := splitPattern(address, filepath.ToSlash(address))
	return &files{env: env, root: filepath.FromSlash(root), address: address, pattern: rest}, err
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

// listMatches visits the files that the pattern matches, and the files in the folders that it matches.
func (f *files) listMatches(ctx context.Context, visit func(Object) error) error {
	info, err := os.Stat(f.root)
	switch {
	case err != nil:
		return fault.Inputf(f.address, "no file matches this pattern: %v", asMissingInput(err))
	case !info.IsDir():
		return fault.Inputf(f.address, "no file matches this pattern: %s is not a folder, and patterns do not look into archives", f.root)
	}
	w, err := walkFrom(ctx, f.env, f.root, place{parents: []fs.FileInfo{info}, pattern: f.pattern}, visit)
	switch {
	case err != nil || w.anyContent:
		return err
	case w.anyMatch || f.env.Follow:
		return emptyFolder(f.address)
	}
	return fault.Inputf(f.address, "no file matches this pattern, other than any that are hidden or markers")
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
