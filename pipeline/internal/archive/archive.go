// Package archive lists and reads the members of zip and tar archives, without
// unpacking them to disk. A tar may be compressed with gzip or zstd.
//
// [Reader.List] gives the [Position] of each member, and any Reader of the same bytes
// can open the member from that alone. So no list of members has to stay in memory.
//
// An archive that is damaged, or that expands too far, gives a [*fault.Input].
// A Reader has one member open at a time.
package archive

import (
	"errors"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// An archive may expand to maxExpansion times its size, and always to minExpanded bytes.
const (
	maxExpansion = 300
	minExpanded  = 256 << 20
)

const maxMemberName = 4096

// Named reports whether a file has the name of an archive. The content cannot decide
// that, since a workbook is a zip file too.
func Named(name string) bool {
	name = strings.ToLower(name)
	extensions := []string{".zip", ".tar", ".tar.gz", ".tgz", ".tar.zst", ".tzst"}
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(name, extension) })
}

// IsZip reports whether a file has the name of a zip archive.
func IsZip(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".zip") }

// A File is the bytes of an archive. An error of its ReadAt must be a [fault.Fetch], or it passes for damage.
type File struct {
	io.ReaderAt
	io.Closer
	// Name tells a zip from a tar. The name of each member begins with it.
	Name string
	Size int64
	// Head is the first [compress.MagicSize] bytes, which tell how a tar is compressed.
	Head []byte
}

// A Reader reads one archive.
type Reader struct {
	file   File
	memory int

	// tar is the bytes of a tar, decompressed if need be. All members share it, so
	// that reading them in the stored order is one pass.
	tar        io.ReaderAt
	compressed bool
	closeTar   func()

	inflater compress.Inflater // It serves one member of a zip at a time.
	expanded int64             // See CountExpanded.
}

// NewReader reads nothing yet. The reader may use the given bytes of memory to list or decompress members.
func NewReader(file File, memory int) *Reader {
	r := &Reader{file: file, memory: memory, closeTar: func() {}}
	if !IsZip(file.Name) {
		r.openTar()
	}
	return r
}

// Name returns the name of the file.
func (r *Reader) Name() string { return r.file.Name }

// Close frees the decompressor, and closes the file.
func (r *Reader) Close() {
	r.closeTar()
	_ = r.file.Close() // It was only read.
}

// A Visitor receives what [Reader.List] finds. An error from it ends the listing.
type Visitor struct {
	// Wants reports whether a member is to be read. A member that is not wanted is not
	// checked either. Wants is also asked about the target of a hard link.
	Wants func(name string) (bool, error)
	// Member receives each wanted file.
	Member func(Member) error
	// Symlink receives the name of each wanted symbolic link. No link is followed.
	Symlink func(name string)
}

// List visits the members in the order in which they are stored. It passes over folders and devices.
func (r *Reader) List(visitor Visitor) error {
	if IsZip(r.file.Name) {
		return r.listZip(visitor)
	}
	return r.listTar(visitor)
}

// nameOf returns a member's full name. It lies below the archive's name,
// even if the stored name begins with "/" or "..".
func (r *Reader) nameOf(stored string) string {
	return r.file.Name + filepath.FromSlash(path.Clean("/"+stored))
}

func (r *Reader) isTooLong(name string) bool { return len(name)-len(r.file.Name) > maxMemberName }

// admit reports whether a member that is no folder is to be read.
func (r *Reader) admit(visitor Visitor, name string, isSymlink bool) (bool, error) {
	if r.isTooLong(name) {
		return false, fault.Inputf(r.file.Name, "the name of a member is longer than %d bytes", maxMemberName)
	}
	switch wanted, err := visitor.Wants(name); {
	case err != nil || !wanted:
		return false, err
	case isSymlink:
		visitor.Symlink(name)
		return false, nil
	case Named(name):
		return false, fault.Inputf(name, "an archive inside an archive is not read: unpack the outer one first")
	}
	return true, nil
}

// CountExpanded adds bytes that the caller got by decompressing a member, such as a .gz
// file. It fails once the archive has expanded too far, since the two ratios multiply.
func (r *Reader) CountExpanded(bytes int) error {
	if r.expanded += int64(bytes); r.expanded > r.maxExpanded() {
		return r.expandsTooFar()
	}
	return nil
}

func (r *Reader) maxExpanded() int64 { return max(minExpanded, maxExpansion*r.file.Size) }

func (r *Reader) expandsTooFar() error {
	return fault.Inputf(r.file.Name, "it expands to more than %d MiB and to more than %d times its size: if you trust it, unpack it first",
		minExpanded>>20, maxExpansion)
}

// asDamage blames the archive, or the named member, for an error of a decompressor or a parser.
func (r *Reader) asDamage(name string, err error) error {
	switch {
	case errors.Is(err, fault.ErrShrunk):
		return fault.InputOf(name, 0, fault.ErrShrunk)
	case err == nil || fault.IsFetch(err):
		return err
	}
	return fault.InputOf(name, 0, compress.Explain(err))
}
