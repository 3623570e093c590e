package avro

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"

	"github.com/showdown/showdown/codec/record"
)

// blocks reads a container file's header, and then the data of one block after another.
// Only Snappy needs a whole block in memory.
type blocks struct {
	source *source
	in     *bufio.Reader
	memory int
	schema string
	codec  string
	sync   [16]byte

	stored io.LimitedReader // what is left of the block
	data   io.Reader        // the same, decompressed

	buffered      *bufio.Reader
	inflater      io.ReadCloser
	zstd          *zstd.Decoder
	packed, plain []byte
}

// A source remembers its failure, which a decompressor might pass off as damage.
type source struct {
	io.Reader
	err error
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	if err != nil && err != io.EOF {
		s.err = err
	}
	return n, err
}

// explain tells a failure to fetch from a fault in the file.
func (b *blocks) explain(err error) error {
	switch {
	case b.source.err != nil:
		return b.source.err
	case err == nil || errors.As(err, new(*record.Error)):
		return err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return record.Refuse("", "the Avro file is cut short")
	case errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return errBlockTooLarge
	}
	return record.Refuse("", "the Avro file is damaged: %v", err)
}

var errBlockTooLarge = record.Refuse("Memory", "a block of the Avro file is too large for this --memory")

func (b *blocks) readHeader() error {
	if magic, _ := b.in.Peek(4); string(magic) != "Obj\x01" {
		return record.Refuse("", "this is not an Avro container file")
	}
	_, _ = b.in.Discard(4) // they are buffered
	for {
		count, err := binary.ReadVarint(b.in)
		if count < 0 && err == nil { // the size of the entries follows
			count = -count
			_, err = binary.ReadVarint(b.in)
		}
		if count == 0 && err == nil {
			_, err = io.ReadFull(b.in, b.sync[:])
			return err
		}
		for ; count > 0 && err == nil; count-- {
			err = b.readEntry()
		}
		if err != nil {
			return err
		}
	}
}

func (b *blocks) readEntry() error {
	var entry [2]string
	for i := range entry {
		size, err := binary.ReadVarint(b.in)
		if err != nil {
			return err
		}
		if size < 0 || size > record.MaxSize {
			return errors.New("an entry of its header is longer than the limit of 1 MiB")
		}
		text := make([]byte, size)
		if _, err := io.ReadFull(b.in, text); err != nil {
			return err
		}
		entry[i] = string(text)
	}
	switch entry[0] {
	case "avro.schema":
		b.schema = entry[1]
	case "avro.codec":
		b.codec = entry[1]
	}
	return nil
}

// atEnd is for use between blocks.
func (b *blocks) atEnd() bool {
	_, err := b.in.Peek(1)
	return errors.Is(err, io.EOF)
}

// begin returns the number of records in the next block.
func (b *blocks) begin() (count int64, err error) {
	if count, err = binary.ReadVarint(b.in); err != nil {
		return 0, err
	}
	size, err := binary.ReadVarint(b.in)
	if err == nil && (count < 0 || size < 0) {
		err = errors.New("a block has a negative size")
	}
	b.stored, b.data = io.LimitedReader{R: b.in, N: size}, nil
	return count, err
}

// end passes over what is left of the block.
func (b *blocks) end() error {
	var sync [16]byte
	_, err := io.Copy(io.Discard, &b.stored)
	if err == nil {
		_, err = io.ReadFull(b.in, sync[:])
	}
	if err == nil && sync != b.sync {
		err = errors.New("a block does not end with the file's marker")
	}
	return err
}

func (b *blocks) Read(p []byte) (n int, err error) {
	if b.data == nil {
		if b.data, err = b.decompress(); err != nil {
			return 0, err
		}
	}
	return b.data.Read(p)
}

func (b *blocks) decompress() (_ io.Reader, err error) {
	b.buffered.Reset(&b.stored)
	switch b.codec {
	case "", "null":
		return &b.stored, nil
	case "deflate":
		if b.inflater == nil {
			b.inflater = flate.NewReader(nil)
		}
		return b.inflater, b.inflater.(flate.Resetter).Reset(b.buffered, nil)
	case "zstandard":
		if b.zstd == nil { // with no goroutines, it needs no closing
			b.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(uint64(b.memory)))
			if err != nil {
				return nil, err
			}
		}
		return b.zstd, b.zstd.Reset(b.buffered)
	case "bzip2":
		return bzip2.NewReader(b.buffered), nil
	case "snappy":
		return b.decodeSnappy()
	}
	return nil, record.Refuse("", "the Avro file is compressed with %.20q: only deflate, snappy, zstandard and bzip2 are read", b.codec)
}

func (b *blocks) decodeSnappy() (io.Reader, error) {
	size := b.stored.N
	if size > int64(b.memory) {
		return nil, errBlockTooLarge
	}
	b.packed = slices.Grow(b.packed[:0], int(size))[:size]
	if _, err := io.ReadFull(&b.stored, b.packed); err != nil || size < crc32.Size {
		return nil, errors.Join(err, s2.ErrCorrupt)
	}
	packed, sum := b.packed[:size-crc32.Size], binary.BigEndian.Uint32(b.packed[size-crc32.Size:])
	if length, _ := s2.DecodedLen(packed); length > b.memory-len(packed) {
		return nil, errBlockTooLarge
	}
	plain, err := s2.Decode(b.plain[:cap(b.plain)], packed)
	if b.plain = plain; err == nil && crc32.ChecksumIEEE(plain) != sum {
		err = errors.New("the checksum of a block is wrong")
	}
	return bytes.NewReader(plain), err
}
