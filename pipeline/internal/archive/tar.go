package archive

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"math"

	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

const tarBlockSize = 512

func (r *Reader) openTar() {
	r.tar, r.compressed = r.file, compress.Recognised(r.file.Head)
	if !r.compressed {
		return
	}
	r.tar = &compress.ReaderAt{Start: func() (io.Reader, error) {
		r.closeTar()
		plain, done, err := compress.NewReader(io.NewSectionReader(r.file, 0, r.file.Size), r.file.Name, r.file.Head, r.memory)
		if err == nil {
			r.closeTar = done
		}
		return plain, err
	}}
}

// listTar reads a compressed tar to its end, which also tests its checksum.
func (r *Reader) listTar(visitor Visitor) error {
	blocks := &tarBlocks{SectionReader: io.NewSectionReader(r.tar, 0, math.MaxInt64)}
	headers := tar.NewReader(blocks)
	last := ""
	for {
		header, err := headers.Next()
		offset, _ := blocks.Seek(0, io.SeekCurrent) // it cannot fail
		switch {
		case errors.Is(err, io.EOF) && blocks.lastWasZero:
			return r.checkPadding(offset)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath): // no name is used as a path
			return r.brokenAfter(last, err)
		case r.compressed && header.Size > r.maxExpanded()-offset:
			return r.expandsTooFar()
		}
		if err := r.addTarred(visitor, header, offset); err != nil {
			return err
		}
		last = header.Name
	}
}

// brokenAfter explains a failure to reach the header that follows a member, or the first header.
func (r *Reader) brokenAfter(stored string, err error) error {
	cut, badHeader := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, tar.ErrHeader)
	switch {
	case stored == "" && (cut || badHeader):
		return fault.Inputf(r.file.Name, "it is cut short or damaged, or is no tar archive")
	case stored == "":
		return r.asDamage(r.file.Name, err)
	case cut:
		return fault.Inputf(r.nameOf(stored), "the archive is cut short in or after this member")
	case badHeader:
		return fault.Inputf(r.nameOf(stored), "the archive is damaged in or after this member")
	}
	return r.asDamage(r.nameOf(stored), err)
}

// tarBlocks notices the zero blocks that end a tar. Package tar does not insist on
// them, and so takes an archive that was cut between two members for a whole archive.
type tarBlocks struct {
	*io.SectionReader
	lastWasZero bool
}

func (b *tarBlocks) Read(p []byte) (int, error) {
	n, err := b.SectionReader.Read(p)
	if n > 0 {
		b.lastWasZero = n == tarBlockSize && allZero(p[:n])
	}
	return n, err
}

func allZero(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

// checkPadding refuses anything but zeros after the end, since it may be more members.
func (r *Reader) checkPadding(offset int64) error {
	for padding := make([]byte, 16<<10); offset <= r.maxExpanded(); offset += int64(len(padding)) {
		n, err := r.tar.ReadAt(padding, offset)
		if !allZero(padding[:n]) {
			return fault.Inputf(r.file.Name, "there is data after its end: if it is several archives joined, give them apart")
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return r.asDamage(r.file.Name, err)
		}
	}
	return r.expandsTooFar()
}

func (r *Reader) addTarred(visitor Visitor, header *tar.Header, offset int64) error {
	switch header.Typeflag {
	case tar.TypeReg, tar.TypeCont, tar.TypeGNUSparse, tar.TypeLink, tar.TypeSymlink:
	default:
		return nil // a folder, a device, or a note on the archive
	}
	name := r.nameOf(header.Name)
	switch admitted, err := r.admit(visitor, name, header.Typeflag == tar.TypeSymlink); {
	case !admitted:
		return err
	case header.Typeflag == tar.TypeLink:
		return r.checkHardLink(visitor, name, r.nameOf(header.Linkname))
	case isSparse(header):
		return fault.Inputf(name, "it is stored as a sparse file: make the archive without --sparse")
	}
	m := Member{Name: name, Size: header.Size, Position: Position{Offset: offset}}
	if r.compressed {
		m.Packing = InCompressedTar
	}
	return visitor.Member(m)
}

func isSparse(header *tar.Header) bool {
	return header.Typeflag == tar.TypeGNUSparse || header.PAXRecords["GNU.sparse.major"] != "" || header.PAXRecords["GNU.sparse.size"] != ""
}

// checkHardLink makes sure that a link's content is read under its first name.
func (r *Reader) checkHardLink(visitor Visitor, name, target string) error {
	if !r.isTooLong(target) {
		if wanted, err := visitor.Wants(target); wanted || err != nil {
			return err
		}
	}
	return fault.Inputf(name, "it is a hard link to %.200s, which is not read: make the archive with --hard-dereference", target)
}
