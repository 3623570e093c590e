package kafka

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
)

const (
	noCodec = iota
	gzipCodec
	snappyCodec
	lz4Codec
	zstdCodec
)

// A decompressor streams the records of a batch, so that its memory does not depend
// on how far a batch expands. kafka-go's codecs allocate whatever size the data claims.
type decompressor struct {
	limit int // of one record, and of a block that cannot be streamed

	source bytes.Reader
	gzip   gzip.Reader
	lz4    *lz4.Reader
	zstd   *zstd.Decoder
	block  []byte
	window []byte // of a recordReader
}

// maxZstdWindow is the largest window of zstd's levels up to 19.
const maxZstdWindow = 8 << 20

// open returns a reader that is valid until the next call.
func (d *decompressor) open(codec int16, data []byte) (io.Reader, error) {
	d.source.Reset(data)
	switch codec {
	case gzipCodec:
		return &d.gzip, d.gzip.Reset(&d.source)
	case snappyCodec:
		return d.openSnappy(data)
	case lz4Codec:
		if d.lz4 == nil {
			d.lz4 = lz4.NewReader(nil)
		}
		d.lz4.Reset(&d.source)
		return d.lz4, nil
	case zstdCodec:
		return d.openZstd(data)
	}
	return nil, fmt.Errorf("unknown codec %d", codec)
}

func (d *decompressor) openZstd(data []byte) (_ io.Reader, err error) {
	if d.zstd == nil {
		d.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return nil, err
		}
	}
	var frame zstd.Header
	if err := frame.Decode(data); err != nil {
		return nil, err
	}
	if max(frame.WindowSize, frame.FrameContentSize) <= uint64(max(maxZstdWindow, d.limit)) || !frame.SingleSegment && frame.WindowSize <= maxZstdWindow {
		return d.zstd, d.zstd.Reset(&d.source)
	}
	// A stream would allocate the whole window, though the data may be far smaller.
	d.block, err = d.zstd.DecodeAll(data, slices.Grow(d.block[:0], d.limit)[:0:d.limit])
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, zstd.ErrWindowSizeExceeded) {
		err = errTooLarge
	}
	return bytes.NewReader(d.block), err
}

// openSnappy reads one bare block, or the framing of Java's snappy library.
func (d *decompressor) openSnappy(data []byte) (io.Reader, error) {
	if !bytes.HasPrefix(data, []byte("\x82SNAPPY\x00")) {
		block, err := d.decodeSnappy(data)
		return bytes.NewReader(block), err
	}
	r := &snappyFrames{decompressor: d, frames: wireReader{rest: data}}
	r.frames.take(16)
	return r, nil
}

func (d *decompressor) decodeSnappy(block []byte) ([]byte, error) {
	size, err := s2.DecodedLen(block)
	if err != nil {
		return nil, err
	}
	if size > 2*d.limit {
		return nil, errTooLarge
	}
	d.block = slices.Grow(d.block[:0], size)
	return s2.Decode(d.block[:size], block)
}

type snappyFrames struct {
	decompressor *decompressor
	frames       wireReader
	unread       []byte
}

func (r *snappyFrames) Read(p []byte) (n int, err error) {
	for len(r.unread) == 0 {
		if len(r.frames.rest) == 0 {
			return 0, io.EOF
		}
		if r.unread, err = r.decompressor.decodeSnappy(r.frames.take(int64(r.frames.int32()))); err != nil {
			return 0, err
		}
	}
	n = copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
