// Package compress reads and writes gzip and zstd within a memory limit, and
// reads the deflate data of zip archives.
//
// An input's first bytes decide its compression, and its name counts only if they
// match neither format. An output's name alone decides. Closing a reader or writer
// never closes the stream under it.
package compress

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/showdown/showdown/codec/option"
)

// MagicSize is how many of an input's first bytes identify its compression.
const MagicSize = 4

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// NewReader decompresses r if its first bytes or its name call for that, and
// otherwise returns r itself.
func NewReader(r io.Reader, name string, head []byte, memory int) (plain io.Reader, done func(), err error) {
	isGzip, isZstd := beginsGzip(head), beginsZstd(head)
	switch named := extension(name); {
	case len(head) < MagicSize && (isGzip || named == ".gz" || named == ".zst"):
		return nil, nil, io.ErrUnexpectedEOF
	case isGzip || !isZstd && named == ".gz":
		plain, err := newGzipReader(r)
		return plain, func() {}, err
	case isZstd || named == ".zst":
		window := uint64(memory - 2<<20) // the decoder needs the rest for its own buffers
		plain, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true),
			zstd.WithDecoderMaxWindow(window), zstd.WithDecoderMaxMemory(window))
		return plain, plain.Close, err
	}
	return r, func() {}, nil
}

// HasLargeWindow reports whether a result of NewReader may take all of its memory once it is read.
func HasLargeWindow(plain io.Reader) bool {
	_, isZstd := plain.(*zstd.Decoder)
	return isZstd
}

// Recognised reports whether an input's first bytes show gzip or zstd.
func Recognised(head []byte) bool { return beginsGzip(head) || beginsZstd(head) }

func beginsGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b")) }

func beginsZstd(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")) || isSkippableFrame(head)
}

// isSkippableFrame recognises zstd's frames of metadata, with which pzstd begins.
func isSkippableFrame(head []byte) bool {
	return len(head) >= MagicSize && head[0]&0xf0 == 0x50 && string(head[1:MagicSize]) == "\x2a\x4d\x18"
}

// Explain turns a decompressor's error into a message for the user.
func Explain(err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the compressed data is cut short")
	case errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return option.Errorf("Memory", "its zstd window does not fit: raise --memory to ten times the window")
	}
	return errors.New("the data is damaged: " + err.Error())
}

// Named reports whether a file name calls for compression.
func Named(name string) bool { return extension(name) == ".gz" || extension(name) == ".zst" }

// A Writer compresses. After Flush, a reader can decompress all that was written.
type Writer interface {
	io.WriteCloser
	Flush() error
}

// NewWriter compresses if the name calls for that. Closing it does not close w.
func NewWriter(w io.Writer, name string) (Writer, error) {
	switch extension(name) {
	case ".gz":
		return gzip.NewWriter(w), nil
	case ".zst":
		return zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
	}
	return uncompressed{w}, nil
}

type uncompressed struct{ io.Writer }

func (uncompressed) Flush() error { return nil }
func (uncompressed) Close() error { return nil }
