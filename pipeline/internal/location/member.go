package location

import (
	"context"
	"io"
	"io/fs"
	"sync"

	"github.com/showdown/showdown/pipeline/internal/compress"
)

// A member is where an object lies in an archive. It is zero for any other object.
type member struct {
	archive      string // its name, with which the object's begins
	archiveSize  int64
	packing      packing
	offset       int64 // in a compressed tar, among the decompressed bytes
	deflatedSize int64
}

type packing int

const (
	stored packing = iota
	deflated
	inCompressedTar
)

// Archive returns the name and size of the archive that holds an object, or "" and 0.
func (o Object) Archive() (name string, size int64) { return o.member.archive, o.member.archiveSize }

// members opens the members of one archive, which stays open from one to the next.
type members struct {
	Store   // that of the archive
	env     *Env
	archive *archive // nil until a member is opened
}

func (m *members) Open(ctx context.Context, object Object) (_ io.ReadCloser, err error) {
	if m.archive == nil {
		whole := Object{Name: object.member.archive, Size: object.member.archiveSize, Modified: object.Modified, Version: object.Version, store: m.Store}
		if m.archive, err = openArchive(ctx, m.env, whole); err != nil {
			return nil, err
		}
	}
	return m.archive.open(object)
}

// keepFor closes the archive, unless the next object is in it.
func (m *members) keepFor(next Object) {
	if m.archive != nil && m.archive.Name != next.member.archive {
		m.archive.close()
		m.archive = nil
	}
}

func (a *archive) open(object Object) (io.ReadCloser, error) {
	m := object.member
	switch m.packing {
	case deflated:
		return newCompressedMember(object, a.env.Memory/2, &compress.ReaderAt{Start: func() (io.Reader, error) {
			return a.inflater.Open(io.NewSectionReader(a.file, m.offset, m.deflatedSize)), nil
		}})
	case inCompressedTar:
		return newCompressedMember(object, a.env.Memory/2, io.NewSectionReader(a.tar, m.offset, object.Size))
	}
	return storedMember{io.NewSectionReader(a.file, m.offset, object.Size)}, nil
}

type storedMember struct{ File }

func (storedMember) Close() error { return nil }

// A compressedMember is a [File] whose source is fast only when read in order. Read
// and Seek go to the source. ReadAt, which formats use to read out of order, first
// takes the whole member into memory.
type compressedMember struct {
	*io.SectionReader // of content

	content *heldStart
	maxHeld int
	holding sync.Mutex
}

func newCompressedMember(object Object, maxHeld int, source io.ReaderAt) (io.ReadCloser, error) {
	// What is read to tell the compression and the format is held, so that the source need not step back.
	const head = 16 << 10
	content := &heldStart{name: object.Name, source: source}
	m := &compressedMember{SectionReader: io.NewSectionReader(content, 0, object.Size), content: content, maxHeld: maxHeld}
	return m, content.hold(min(head, object.Size))
}

func (m *compressedMember) ReadAt(p []byte, offset int64) (int, error) {
	m.holding.Lock()
	defer m.holding.Unlock()
	if m.content.source == nil {
		return 0, fs.ErrClosed
	}
	if size := m.Size(); min(offset+int64(len(p)), size) > int64(len(m.content.held)) {
		if size > int64(m.maxHeld) {
			return 0, refuse(m.content.name, "its format is not read in order, so in a compressed archive it must fit in memory: "+
				"raise --memory to %dMiB, or use a .tar or an uncompressed zip", 16*(size>>20+1))
		}
		if err := m.content.hold(size); err != nil {
			return 0, err
		}
	}
	return m.SectionReader.ReadAt(p, offset)
}

// Close frees the memory now, since a chunk may refer to the member until it is reused.
func (m *compressedMember) Close() error {
	m.holding.Lock()
	defer m.holding.Unlock()
	*m.content = heldStart{}
	return nil
}

// A heldStart reads a source whose first bytes are in memory.
type heldStart struct {
	name   string
	source io.ReaderAt
	held   []byte
}

func (h *heldStart) hold(size int64) error {
	held := make([]byte, size)
	_, err := h.ReadAt(held, 0)
	if err == nil {
		h.held = held
	}
	return err
}

func (h *heldStart) ReadAt(p []byte, offset int64) (int, error) {
	n := copy(p, h.held[min(offset, int64(len(h.held))):])
	if n == len(p) {
		return n, nil
	}
	more, err := h.source.ReadAt(p[n:], offset+int64(n))
	return n + more, asDamage(h.name, err)
}

// withinLimit counts what a member that is itself compressed gives against its
// archive's limit, since the two ratios multiply.
type withinLimit struct {
	plain   io.Reader
	archive *archive
}

func (w withinLimit) Read(p []byte) (int, error) {
	n, err := w.plain.Read(p)
	w.archive.expanded += int64(n)
	if w.archive.expanded > w.archive.maxExpanded() {
		return 0, FetchError{w.archive.expandsTooFar()}
	}
	return n, err
}
