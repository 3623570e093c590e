// Package shuffle encodes sorted records for transfer across a cluster.
//
// A block is consecutive sorted records of one split, compressed and checksummed. It
// is sent with the [Position] of its first and last record, so it can be routed without
// being decoded. An empty frame ends the blocks, and a stream that ends without that frame
// is an error.
package shuffle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
)

// A Position orders all records of a job when compared as bytes: by bucket and key, and
// then by where a record came from, so that a boundary can fall between equal records.
type Position []byte

// AppendPosition appends the [Position] of the nth sorted record of a split.
func AppendPosition(dst Position, bucket int, key []byte, split int, nth int64) Position {
	dst = append(append(binary.BigEndian.AppendUint16(dst, uint16(bucket)), key...), 0) // keys have no zero
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint32(dst, uint32(split)), uint64(nth))
}

// StartOf returns the position before all records of a bucket.
func StartOf(bucket int) Position { return binary.BigEndian.AppendUint16(nil, uint16(bucket)) }

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	errDamaged = errors.New("a shuffled block is damaged")
)

const maxBlock, maxFrame = 1 << 20, 64 << 20

// WriteFrames writes each frame after its length. An empty frame ends the blocks.
func WriteFrames(w io.Writer, frames ...[]byte) error {
	for _, frame := range frames {
		if _, err := w.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(frame))), frame...)); err != nil {
			return err
		}
	}
	return nil
}

// ReadFrame reads a frame into the memory of buffer.
func ReadFrame(r io.Reader, buffer []byte) ([]byte, error) {
	var size uint32
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return nil, explainEOF(err)
	}
	if size > maxFrame {
		return nil, errDamaged
	}
	frame := slices.Grow(buffer[:0], int(size))[:size]
	_, err := io.ReadFull(r, frame)
	return frame, explainEOF(err)
}

// A Writer writes three frames for each block: the [Position] of its first record, the position
// of its last record, and the data.
type Writer struct {
	To         io.Writer
	Split      int
	MaxRecords int64 // in a block

	Count       int64 // of the records so far
	start       int64
	data        []byte
	first, last int // offsets in data of the block's first and last record
}

// Add takes the next record in order.
func (w *Writer) Add(bucket int, key []byte) error {
	if w.Count == w.start {
		w.data = binary.AppendUvarint(binary.AppendUvarint(w.data[:0], uint64(w.Split)), uint64(w.start))
		w.first = len(w.data)
	}
	w.last = len(w.data)
	w.data = append(binary.AppendUvarint(binary.BigEndian.AppendUint16(w.data, uint16(bucket)), uint64(len(key))), key...)
	w.Count++
	if w.Count-w.start < w.MaxRecords && len(w.data) < maxBlock {
		return nil
	}
	return w.Flush()
}

// Flush ends the block, if a block is begun.
func (w *Writer) Flush() error {
	if w.Count == w.start {
		return nil
	}
	locate := func(at int, nth int64) Position {
		bucket, key, _ := cutRecord(w.data[at:])
		return AppendPosition(nil, bucket, key, w.Split, nth)
	}
	packed := s2.EncodeSnappy(nil, w.data)
	packed = binary.BigEndian.AppendUint32(packed, crc32.Checksum(packed, castagnoli))
	first, last := locate(w.first, w.start), locate(w.last, w.Count-1)
	w.start = w.Count
	return WriteFrames(w.To, first, last, packed)
}

func cutRecord(data []byte) (bucket int, key, rest []byte) {
	length, n := binary.Uvarint(data[2:])
	return int(binary.BigEndian.Uint16(data)), data[2+n:][:length], data[2+n:][length:]
}

// Read decodes data frames, and visits the records in [from, to). A nil bound is no limit.
func Read(r io.Reader, from, to Position, visit func(bucket int, key []byte) error) error {
	var packed, data []byte
	for {
		var err error
		if packed, err = ReadFrame(r, packed); err != nil || len(packed) == 0 {
			return err
		}
		body := packed[:max(0, len(packed)-4)]
		if len(body) == 0 || binary.BigEndian.Uint32(packed[len(body):]) != crc32.Checksum(body, castagnoli) {
			return errDamaged
		}
		if data, err = s2.Decode(data[:cap(data)], body); err != nil {
			return err
		}
		if err := readBlock(data, from, to, visit); err != nil {
			return err
		}
	}
}

// explainEOF reports an end of input before the empty frame as an error, so that a
// sender that crashed is not mistaken for a sender that finished.
func explainEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the shuffled blocks end early")
	}
	return err
}

func readBlock(data []byte, from, to Position, visit func(bucket int, key []byte) error) error {
	split, n := binary.Uvarint(data)
	nth, m := binary.Uvarint(data[n:])
	var current Position
	// The bucket usually decides the comparison, which avoids copying the key.
	before := func(bound Position, bucket int, key []byte) bool {
		if other := int(binary.BigEndian.Uint16(bound)); bucket != other {
			return bucket < other
		}
		current = AppendPosition(current[:0], bucket, key, int(split), int64(nth))
		return bytes.Compare(current, bound) < 0
	}
	for data = data[n+m:]; len(data) > 0; nth++ {
		bucket, key, rest := cutRecord(data)
		data = rest
		if from != nil && before(from, bucket, key) {
			continue
		}
		from = nil // the records ascend, so the rest are past it too
		if to != nil && !before(to, bucket, key) {
			return nil
		}
		if err := visit(bucket, key); err != nil {
			return err
		}
	}
	return nil
}
