package ingest

import (
	"bufio"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"maps"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// FileMarks is how far the files that a job follows have been read. Paths are quoted, since they need not be UTF-8.
type FileMarks struct {
	Known map[string]FileMark `json:"known,omitempty"`
	// Lost is those whose path is gone or has other content, the oldest first. They may turn up under another.
	Lost []FileMark `json:"lost,omitempty"`
}

// A FileMark is how far one file has been read. The file is known by its content, which
// outlasts a rename, a copy and a restart.
type FileMark struct {
	Position codec.Position `json:"position"`
	Start    fingerprint    `json:"start"`
	// Name is the file's first, which tells its format.
	Name string `json:"name,omitempty"`
	// Rewritten means that other content at its path is likely to repeat its records.
	Rewritten bool `json:"rewritten,omitempty"`
	// Rotated means that it has left the inputs, and is still followed.
	Rotated   bool `json:"rotated,omitempty"`
	InArchive bool `json:"in_archive,omitempty"`
}

func (m *FileMarks) clone() FileMarks { return FileMarks{maps.Clone(m.Known), slices.Clone(m.Lost)} }

func (m *FileMarks) set(key string, mark FileMark) {
	if m.Known == nil {
		m.Known = make(map[string]FileMark)
	}
	m.Known[key] = mark
}

// A fingerprint stands for the first so many bytes of a file, by the CRC-32C of each end.
type fingerprint struct {
	Size int64  `json:"size"`
	Head uint32 `json:"head"`
	Tail uint32 `json:"tail"`
}

const endSize = 4 << 10

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// An openFile is the content of one, up to the size with which it was listed.
type openFile struct {
	content io.Reader
	close   func()
	head    []byte
	size    int64
	// random is nil for a compressed file, of which only the head can be compared.
	random io.ReaderAt
	sums   map[int64]uint32 // of the head, by length
}

func (r *reader) openFile(ctx context.Context, object location.Object) (f *openFile, err error) {
	object.End = object.Size // or a file that grows fast would keep the others waiting
	f = &openFile{size: object.Size, sums: make(map[int64]uint32)}
	if f.content, f.close, err = object.Open(ctx, r.Memory, &r.Meter.Done); err != nil {
		return nil, err
	}
	if f.random, _ = f.content.(io.ReaderAt); f.random != nil {
		f.head = make([]byte, min(f.size, endSize))
		_, err = f.random.ReadAt(f.head, 0)
	} else {
		buffered := bufio.NewReaderSize(f.content, endSize)
		f.head, err = buffered.Peek(endSize)
		f.content, f.head, f.size = buffered, slices.Clone(f.head), int64(len(f.head))
	}
	if err != nil && !errors.Is(err, io.EOF) {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *openFile) sumHead(size int64) uint32 {
	size = min(size, int64(len(f.head)))
	sum, known := f.sums[size]
	if !known {
		sum = crc32.Checksum(f.head[:size], castagnoli)
		f.sums[size] = sum
	}
	return sum
}

func (f *openFile) fingerprint(size int64) (fingerprint, error) {
	size = min(size, f.size)
	if size <= endSize {
		return fingerprint{Size: size, Head: f.sumHead(size)}, nil
	}
	tail := make([]byte, endSize)
	n, err := f.random.ReadAt(tail, size-endSize)
	if n == endSize {
		err = nil
	}
	return fingerprint{size, f.sumHead(size), crc32.Checksum(tail, castagnoli)}, err
}

// beginsAs compares only the head.
func (f *openFile) beginsAs(mark FileMark) bool {
	return !mark.InArchive && f.size >= min(mark.Start.Size, endSize) && f.sumHead(mark.Start.Size) == mark.Start.Head
}

// continues reports whether the file begins with what was read up to a mark.
func (f *openFile) continues(mark *FileMark) (bool, error) {
	want := mark.Start
	if !f.beginsAs(*mark) {
		return false, nil
	}
	if f.random == nil {
		return true, nil
	}
	got, err := f.fingerprint(want.Size)
	return got == want, err
}
