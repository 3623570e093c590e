package archive

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"math"
	"strings"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// listZip holds the zip's directory in memory. Reading the members does not need it.
func (r *Reader) listZip(visitor Visitor) error {
	files, err := r.readDirectory()
	if err != nil {
		return err
	}
	if err := r.checkSizes(files); err != nil {
		return err
	}
	for _, file := range files {
		if err := r.addZipped(visitor, file); err != nil {
			return err
		}
	}
	return nil
}

// checkSizes can trust the directory, since no member is read past the sizes that it declares.
func (r *Reader) checkSizes(files []*zip.File) error {
	packed, expanded := uint64(r.file.Size), uint64(r.maxExpanded()) // These count down.
	for _, file := range files {
		switch {
		case file.UncompressedSize64 > expanded:
			return r.expandsTooFar()
		case file.CompressedSize64 > packed:
			return fault.Inputf(r.file.Name, "it is damaged, or is one part of a split archive: its members take more bytes than it has")
		}
		packed, expanded = packed-file.CompressedSize64, expanded-file.UncompressedSize64
	}
	return nil
}

func (r *Reader) readDirectory() ([]*zip.File, error) {
	// Once parsed, a directory takes about three times its size.
	limit := int64(r.memory / 2)
	source := &limitedReaderAt{r.file, limit}
	directory, err := zip.NewReader(source, r.file.Size)
	switch {
	case source.left < 0:
		return nil, fault.InputOf(r.file.Name, 0, option.Errorf("Memory", "its list of members is larger than %d MiB: raise --memory, or use a tar archive", limit>>20))
	case errors.Is(err, zip.ErrFormat) || errors.Is(err, io.EOF):
		return nil, fault.Inputf(r.file.Name, "it is cut short or damaged, or is no zip archive")
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // no name is used as a path
		return nil, r.asDamage(r.file.Name, err)
	}
	source.left = math.MaxInt64
	directory.RegisterDecompressor(zip.Deflate, r.inflater.Open)
	return directory.File, nil
}

// A limitedReaderAt fails once its callers have asked for more bytes than its limit.
type limitedReaderAt struct {
	source io.ReaderAt
	left   int64
}

func (r *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, io.ErrShortBuffer
	}
	return r.source.ReadAt(p, offset)
}

func (r *Reader) addZipped(visitor Visitor, file *zip.File) error {
	const encrypted = 1 // This is a bit of the flags.

	stored := strings.ReplaceAll(file.Name, `\`, "/") // as some Windows tools write it
	if strings.HasSuffix(stored, "/") || file.Mode().IsDir() && file.UncompressedSize64 == 0 {
		return nil
	}
	name := r.nameOf(stored)
	switch admitted, err := r.admit(visitor, name, file.Mode()&fs.ModeSymlink != 0); {
	case !admitted:
		return err
	case file.Flags&encrypted != 0:
		return fault.Inputf(name, "it is encrypted: unpack the archive first")
	case file.Method != zip.Store && file.Method != zip.Deflate:
		return fault.Inputf(name, "it is compressed by zip method %d, and only deflate is read: unpack the archive first", file.Method)
	}
	offset, err := file.DataOffset()
	if err == nil {
		err = verify(file)
	}
	if err != nil {
		return r.asDamage(name, err)
	}
	m := Member{Name: name, Size: int64(file.UncompressedSize64), Position: Position{Offset: offset}}
	if file.Method == zip.Deflate {
		m.Packing, m.DeflatedSize = deflated, int64(file.CompressedSize64)
	}
	return visitor.Member(m)
}

// verify tests a member's checksum before it is read. Later, damage would first
// show as a bad record, or not at all in a format that is read only in part.
func verify(file *zip.File) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = io.Copy(io.Discard, content)
	return err
}
