package compress

import "io"

// A ReaderAt reads decompressed bytes by their offsets, for one goroutine at a time.
// Rising offsets cost one pass in all. Each step back decompresses from the start.
type ReaderAt struct {
	// Start returns the bytes from their start, and may invalidate its earlier result.
	Start func() (io.Reader, error)

	plain    io.Reader
	position int64
	err      error
}

// ReadAt returns [io.EOF] only at the true end of the data.
func (r *ReaderAt) ReadAt(p []byte, offset int64) (n int, err error) {
	if r.plain == nil || offset < r.position {
		r.position = 0
		r.plain, r.err = r.Start()
	}
	if r.err == nil && offset > r.position {
		var skipped int64
		skipped, r.err = io.CopyN(io.Discard, r.plain, offset-r.position)
		r.position += skipped
	}
	// io.ReadFull will not do: it gives the same error for a short tail as for data that is cut short.
	for n < len(p) && r.err == nil {
		var more int
		more, r.err = r.plain.Read(p[n:])
		n += more
	}
	r.position += int64(n)
	if n == len(p) {
		return n, nil
	}
	return n, r.err
}
