package location

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/compress"
)

// An archive may expand to maxExpansion times its size, and always to minExpanded bytes.
const (
	maxExpansion = 300
	minExpanded  = 256 << 20
)

func isZip(name string) bool { return hasExtension(name, ".zip") }

// isArchive goes by the name, since a workbook too is a zip file.
func isArchive(name string) bool {
	return isZip(name) || hasExtension(name, ".tar", ".tar.gz", ".tgz", ".tar.zst", ".tzst")
}

func hasExtension(name string, extensions ...string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(name, extension) })
}

// An archive is an open zip or tar file, of any store.
type archive struct {
	Object
	env    *Env
	file   File // its errors are FetchErrors
	closer io.Closer

	// tar is the bytes of a tar, decompressed if need be. All members share it, so
	// that reading them in the stored order is one pass.
	tar        io.ReaderAt
	compressed bool
	closeTar   func()

	inflater compress.Inflater // for one member of a zip at a time
	expanded int64             // by decompressing members that are .gz or .zst files
}

func openArchive(ctx context.Context, env *Env, object Object) (*archive, error) {
	raw, err := object.store.Open(ctx, object)
	if err != nil {
		return nil, FetchError{err}
	}
	metered, head, err := object.meter(ctx, raw, new(atomic.Int64))
	if err != nil {
		_ = raw.Close()
		return nil, err
	}
	a := &archive{Object: object, env: env, file: metered.(File), closer: raw, closeTar: func() {}}
	if !isZip(a.Name) {
		a.openTar(head)
	}
	return a, nil
}

func (a *archive) close() {
	a.closeTar()
	_ = a.closer.Close() // it was only read
}

func (a *archive) maxExpanded() int64 { return max(minExpanded, maxExpansion*a.Size) }

func (a *archive) expandsTooFar() error {
	return refuse(a.Name, "it expands to more than %d MiB and to more than %d times its size: if you trust it, unpack it first",
		minExpanded>>20, maxExpansion)
}

// asDamage turns an error of a decompressor or a parser into a fault of the input.
func asDamage(source string, err error) error {
	_, isFetch := errors.AsType[FetchError](err)
	switch {
	case errors.Is(err, ErrShrunk):
		return refuse(source, "%v", ErrShrunk)
	case err == nil || isFetch:
		return err
	}
	return refuse(source, "%s", compress.Explain(err))
}

// ArchiveAround returns the archive in which a folder lies, or else the folder itself.
func ArchiveAround(folder string) string {
	for end, char := range folder {
		if (char == '/' || char == filepath.Separator) && isArchive(folder[:end]) {
			return folder[:end]
		}
	}
	return folder
}
