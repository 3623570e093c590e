package tail

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// endSize is how much of each end a [fingerprint] covers.
const endSize = 4 << 10

// An openFile is the content of one, up to the size with which it was listed.
type openFile struct {
	content io.Reader
	head    []byte
	size    int64
	// random is nil for a compressed file, of which only the head is quick to compare.
	random io.ReaderAt
	sums   map[int64]uint32 // of the head, by length

	// reopen gives the content once more, from its start.
	reopen  func() (io.Reader, error)
	closers []func()
	// second is the reading of a compressed file from which checksums are made.
	second   io.Reader
	secondAt int64
}

func (t *tailer) openFile(ctx context.Context, object location.Object) (f *openFile, err error) {
	if object.CanGrow() {
		object.End = object.Size // or a file that grows fast would keep the others waiting
	}
	f = &openFile{size: object.Size, sums: make(map[int64]uint32)}
	f.reopen = func() (io.Reader, error) {
		content, done, err := object.Open(ctx, t.Memory, new(atomic.Int64))
		if err == nil {
			f.closers = append(f.closers, done)
		}
		return content, err
	}
	if f.content, err = f.reopen(); err != nil {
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

func (f *openFile) close() {
	for _, done := range f.closers {
		done()
	}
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

// extend carries a checksum on up to a size, or to the end of the file.
func (f *openFile) extend(sum *disk.Checksum, size int64) (err error) {
	if size <= sum.Size {
		return nil
	}
	if f.random != nil {
		_, err = io.Copy(sum, io.NewSectionReader(f.random, sum.Size, max(0, min(size, f.size)-sum.Size)))
		return err
	}
	if f.second == nil || f.secondAt > sum.Size {
		if f.second, err = f.reopen(); err != nil {
			return err
		}
		f.secondAt = 0
	}
	if _, err = io.Copy(io.Discard, io.LimitReader(f.second, sum.Size-f.secondAt)); err == nil {
		_, err = io.Copy(sum, io.LimitReader(f.second, size-sum.Size))
	}
	f.secondAt = sum.Size
	return err
}

// beginsAs compares only the head.
func (f *openFile) beginsAs(mark Mark) bool {
	return !mark.InArchive && f.size >= min(mark.Start.Size, endSize) && f.sumHead(mark.Start.Size) == mark.Start.Head
}

// endsAs reports whether the file ends with the last bytes that were read up to a mark.
func (f *openFile) endsAs(mark Mark) bool {
	whole, err := f.fingerprint(f.size)
	return err == nil && whole.Size > endSize && whole.Tail == mark.Start.Tail
}

// hasEndsOf is the quick test of whether the file begins with what was read up to a mark.
func (f *openFile) hasEndsOf(mark *Mark) (bool, error) {
	if !f.beginsAs(*mark) {
		return false, nil
	}
	if f.random == nil {
		return true, nil
	}
	got, err := f.fingerprint(mark.Start.Size)
	return got == mark.Start && (!mark.OpenLine || f.lineEndsAt(mark.Sum.Size)), err
}

// continues is the full test.
func (f *openFile) continues(mark *Mark) (bool, error) {
	if same, err := f.hasEndsOf(mark); !same || err != nil {
		return false, err
	}
	var sum disk.Checksum
	err := f.extend(&sum, mark.Sum.Size)
	return sum == mark.Sum, err
}

// lineEndsAt reports whether a line break, or the end of the file, comes next.
func (f *openFile) lineEndsAt(offset int64) bool {
	next := f.characterAt(offset)
	return len(next) == 0 || next[0] == '\n' || next[0] == '\r'
}

// endsInLine reports whether the last line has no line break.
func (f *openFile) endsInLine() bool {
	last := f.characterAt(max(0, f.size-2))
	return !bytes.HasSuffix(last, []byte("\n")) && !bytes.HasSuffix(last, []byte("\r"))
}

// characterAt returns up to two bytes, without the zero that UTF-16 adds to a line break.
func (f *openFile) characterAt(offset int64) []byte {
	pair := make([]byte, 2)
	n, _ := f.random.ReadAt(pair, offset) // the reading of the text meets any failure again
	return bytes.Trim(pair[:n], "\x00")
}
