package location

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// An Object is the bytes of one input, such as a file.
type Object struct {
	Name string // for messages; its extension tells the format
	// Stream means that it can be read only once, and in order. It has no size,
	// and a job cannot resume in it.
	Stream   bool
	Size     int64
	Modified int64 // It counts nanoseconds since 1970. A member has the time of its archive.
	// Version is different once the object is replaced. It is "" where a store cannot tell.
	Version string
	// End, if not 0, is the offset at which reading stops.
	End int64
	// AtOnce is for the caller to set, if the object is small enough to be read whole when it is opened.
	AtOnce bool

	// Skipped means that it is not to be read: it is a marker, or was listed under
	// another name too. It is listed all the same, because checkpoints know objects
	// by their numbers.
	Skipped bool

	id       string // All names of an object have the same id. It is "" if the object has a single name.
	member   member
	excluded bool // see excludedFolder
	store    Store
	head     *head // nil unless the store is remote
}

// excludedFolder is what a store lists in place of the objects that [Env.Excludes]
// rules out. It counts as content, and is then dropped.
func excludedFolder(name string) Object { return Object{Name: name, excluded: true} }

func (o Object) hasContent() bool { return o.excluded || !o.Skipped && (o.Stream || o.Size > 0) }

// Independent reports whether the object is whole, and can be opened at any time and beside others.
func (o Object) Independent() bool { return !o.Stream && o.End == 0 && o.member.archive == "" }

// Open returns an object's bytes, and decompresses them within the given bytes of memory. They are
// a [File] unless the object is a stream or is compressed. Bytes fetched are added to count.
func (o Object) Open(ctx context.Context, memory int, count *atomic.Int64) (content io.Reader, done func(), err error) {
	raw, err := o.store.Open(ctx, o)
	if err != nil {
		return nil, nil, fault.Fetch{Err: err}
	}
	metered, head, err := o.meter(ctx, raw, count)
	var closePlain func()
	if err == nil {
		content, closePlain, err = compress.NewReader(metered, o.Name, head, memory)
	}
	if err != nil {
		_ = raw.Close()
		return nil, nil, err
	}
	if in, isMember := o.store.(*members); isMember && compress.Recognised(head) {
		content = withinLimit{content, in.archive}
	}
	return content, func() { closePlain(); _ = raw.Close() }, nil
}

// meter also returns the first few bytes, which tell the compression.
func (o Object) meter(ctx context.Context, raw io.Reader, count *atomic.Int64) (metered io.Reader, head []byte, err error) {
	file, seekable := raw.(File)
	if !seekable {
		buffered := bufio.NewReader(meteredReader{ctx, raw, count})
		head, err = buffered.Peek(compress.MagicSize)
		return buffered, head, unlessEOF(err)
	}
	if o.AtOnce {
		// The byte to spare shows that the file has not grown, with no further call.
		data := make([]byte, o.Size+1)
		n, err := meteredReader{ctx, file, count}.Read(data)
		if int64(n) == o.Size || unlessEOF(err) != nil {
			return bytes.NewReader(data[:n]), data[:min(n, compress.MagicSize)], unlessEOF(err)
		}
		count.Add(-int64(n))
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return nil, nil, fault.Fetch{Err: err}
		}
	}
	head = make([]byte, compress.MagicSize)
	n, err := file.ReadAt(head, 0)
	if unlessEOF(err) != nil {
		return nil, nil, fault.Fetch{Err: err}
	}
	var content File = &meteredFile{meteredReader: meteredReader{ctx, file, count}, file: file, size: max(o.Size, o.End)}
	if o.End > 0 {
		content = io.NewSectionReader(content, 0, o.End)
	}
	if remote, ok := raw.(prefetcher); ok {
		return prefetchingFile{content, remote}, head[:n], nil
	}
	return content, head[:n], nil
}

// A prefetcher is a [File] that gains by hearing which ranges will be read. Formats look for the method.
type prefetcher interface{ Prefetch(ranges [][2]int64) }

type prefetchingFile struct {
	File
	prefetcher
}

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// meteredReader counts bytes, marks errors as a fault.Fetch, and stops when ctx ends.
type meteredReader struct {
	ctx   context.Context
	r     io.Reader
	count *atomic.Int64
}

func (m meteredReader) Read(p []byte) (int, error) {
	if m.ctx.Err() != nil {
		return 0, fault.Fetch{Err: context.Cause(m.ctx)}
	}
	return m.note(m.r.Read(p))
}

func (m meteredReader) note(n int, err error) (int, error) {
	m.count.Add(int64(n))
	if err != nil && err != io.EOF { //nolint:errorlint // a Reader returns io.EOF bare
		err = fault.Fetch{Err: err}
	}
	return n, err
}

// A meteredFile also returns [fault.ErrShrunk] if the file ends before its listed size.
type meteredFile struct {
	meteredReader
	file           File
	size, position int64
}

func (m *meteredFile) checkEnd(end int64, err error) error {
	if errors.Is(err, io.EOF) && end < m.size {
		return fault.Fetch{Err: fault.ErrShrunk}
	}
	return err
}

func (m *meteredFile) Read(p []byte) (int, error) {
	n, err := m.meteredReader.Read(p)
	m.position += int64(n)
	return n, m.checkEnd(m.position, err)
}

func (m *meteredFile) ReadAt(p []byte, offset int64) (int, error) {
	if m.ctx.Err() != nil {
		return 0, fault.Fetch{Err: context.Cause(m.ctx)}
	}
	n, err := m.note(m.file.ReadAt(p, offset))
	return n, m.checkEnd(offset+int64(n), err)
}

func (m *meteredFile) Seek(offset int64, whence int) (_ int64, err error) {
	m.position, err = m.file.Seek(offset, whence)
	if whence == io.SeekStart {
		m.count.Add(offset) // a resumed job skips what is done
	}
	if err == nil && whence == io.SeekEnd && m.position-offset < m.size {
		err = fault.ErrShrunk
	}
	_, err = m.note(0, err)
	return m.position, err
}
