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

// An inflater decompresses batches up to a limit. kafka-go's codecs would
// allocate whatever size the data claims.
type inflater struct {
	limit  int
	buffer []byte
	gzip   gzip.Reader
	lz4    *lz4.Reader
	zstd   *zstd.Decoder
}

// inflate returns data that is valid until the next call.
func (f *inflater) inflate(codec int16, data []byte) (plain []byte, err error) {
	switch f.buffer = f.buffer[:0]; codec {
	case noCodec:
		return data, nil
	case gzipCodec:
		if err = f.gzip.Reset(bytes.NewReader(data)); err == nil {
			err = f.readAll(&f.gzip)
		}
	case snappyCodec:
		err = f.unsnappy(data)
	case lz4Codec:
		if f.lz4 == nil {
			f.lz4 = lz4.NewReader(nil)
		}
		f.lz4.Reset(bytes.NewReader(data))
		err = f.readAll(f.lz4)
	case zstdCodec:
		err = f.unzstd(data)
	default:
		err = fmt.Errorf("unknown codec %d", codec)
	}
	if err != nil && !errors.Is(err, errTooLarge) {
		err = dataErrorf("a record batch cannot be decompressed: %v", err)
	}
	return f.buffer, err
}

func (f *inflater) readAll(r io.Reader) error {
	buffer := bytes.NewBuffer(f.buffer)
	n, err := buffer.ReadFrom(io.LimitReader(r, int64(f.limit)+1))
	if f.buffer = buffer.Bytes(); n > int64(f.limit) {
		return errTooLarge
	}
	return err
}

func (f *inflater) unzstd(data []byte) (err error) {
	if f.zstd == nil {
		// The limit is on the data, not on the window, which may be far larger.
		if f.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true)); err != nil {
			return err
		}
	}
	f.buffer = slices.Grow(f.buffer, f.limit)[:0:f.limit]
	f.buffer, err = f.zstd.DecodeAll(data, f.buffer)
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, zstd.ErrWindowSizeExceeded) {
		return errTooLarge
	}
	return err
}

// unsnappy reads one bare block, or the framing of Java's snappy library.
func (f *inflater) unsnappy(data []byte) error {
	if !bytes.HasPrefix(data, []byte("\x82SNAPPY\x00")) {
		return f.appendSnappyBlock(data)
	}
	frames := wire{rest: data}
	for frames.take(16); len(frames.rest) > 0; {
		if err := f.appendSnappyBlock(frames.take(int64(frames.int32()))); err != nil {
			return err
		}
	}
	return nil
}

func (f *inflater) appendSnappyBlock(block []byte) error {
	size, err := s2.DecodedLen(block)
	if err != nil {
		return err
	}
	start := len(f.buffer)
	if size > f.limit-start {
		return errTooLarge
	}
	f.buffer = slices.Grow(f.buffer, size)[:start+size]
	_, err = s2.Decode(f.buffer[start:], block)
	return err
}
