package archive

import (
	"io"
	"io/fs"
	"sync"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A Member is a file in an archive.
type Member struct {
	// Name is the member's path, as if the archive were a folder: "logs.zip/day=1/a.txt".
	Name string
	Size int64
	Position
}

// A Position says where and how the bytes of a member are stored.
type Position struct {
	Packing      Packing
	Offset       int64 // In a compressed tar, it counts decompressed bytes.
	DeflatedSize int64 // It is 0 unless the member is deflated.
}

// Packing is the way in which an archive holds a member.
type Packing int

const (
	uncompressed Packing = iota
	deflated
	// InCompressedTar means that members are fast to read only in the order of their offsets.
	InCompressedTar
)

// Open returns a member's bytes. The result is also an [io.Seeker] and an [io.ReaderAt].
func (r *Reader) Open(m Member) (io.ReadCloser, error) {
	switch m.Packing {
	case deflated:
		return r.openCompressed(m, &compress.ReaderAt{Start: func() (io.Reader, error) {
			return r.inflater.Open(io.NewSectionReader(r.file, m.Offset, m.DeflatedSize)), nil
		}})
	case InCompressedTar:
		return r.openCompressed(m, io.NewSectionReader(r.tar, m.Offset, m.Size))
	}
	return storedMember{io.NewSectionReader(r.file, m.Offset, m.Size)}, nil
}

type storedMember struct{ *io.SectionReader }

func (storedMember) Close() error { return nil }

// A compressedMember has a source that is fast only when read in order. Read
// and Seek go to the source. ReadAt, which formats use to read out of order, first
// takes the whole member into memory.
type compressedMember struct {
	*io.SectionReader // It reads content.

	content *heldStart
	maxHeld int
	holding sync.Mutex
}

func (r *Reader) openCompressed(member Member, source io.ReaderAt) (io.ReadCloser, error) {
	// What is read to tell the compression and the format is held, so that the source need not step back.
	const head = 16 << 10
	content := &heldStart{archive: r, name: member.Name, source: source}
	m := &compressedMember{SectionReader: io.NewSectionReader(content, 0, member.Size), content: content, maxHeld: r.memory / 2}
	return m, content.hold(min(head, member.Size))
}

func (m *compressedMember) ReadAt(p []byte, offset int64) (int, error) {
	m.holding.Lock()
	defer m.holding.Unlock()
	if m.content.source == nil {
		return 0, fs.ErrClosed
	}
	if size := m.Size(); min(offset+int64(len(p)), size) > int64(len(m.content.held)) {
		if size > int64(m.maxHeld) {
			return 0, fault.InputOf(m.content.name, 0, option.Errorf("Memory", "its format is not read in order, so in a compressed archive it must fit in memory: "+
				"raise --memory to %dMiB, or use a .tar or an uncompressed zip", 16*(size>>20+1)))
		}
		if err := m.content.hold(size); err != nil {
			return 0, err
		}
	}
	return m.SectionReader.ReadAt(p, offset)
}

// Close frees the memory now, since the caller may keep a reference to the member for long after.
func (m *compressedMember) Close() error {
	m.holding.Lock()
	defer m.holding.Unlock()
	*m.content = heldStart{}
	return nil
}

// A heldStart reads a source whose first bytes are in memory.
type heldStart struct {
	archive *Reader
	name    string
	source  io.ReaderAt
	held    []byte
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
	return n + more, h.archive.asDamage(h.name, err)
}
