package kafka

import (
	"encoding/binary"
	"errors"
	"hash/crc32"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// The layout of a record batch, version 2.
const (
	lengthEnd    = 12 // the base offset and the length of the rest
	magicAt      = 16
	checksumFrom = 21 // the checksum covers all from here
	recordsAt    = 61
	batchMagic   = 2

	codecBits     = 7
	logAppendTime = 1 << 3
	transactional = 1 << 4
	control       = 1 << 5
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

var errChecksum = errors.New("a record batch has the wrong checksum")

// A batch points into the bytes of a response. Its Records may be compressed.
type batch struct{ kmsg.RecordBatch }

// last returns the batch's last offset, whose record compaction may have removed.
func (b *batch) last() int64 { return b.FirstOffset + int64(b.LastOffsetDelta) }

// cutBatch takes the first batch off data. It returns false if data holds no
// whole batch.
func cutBatch(data *[]byte) (b batch, whole bool, err error) {
	w := wireReader{rest: *data}
	first, length := w.int64(), w.int32()
	if length < 0 {
		return b, false, errMalformed
	}
	body := w.take(int64(length))
	if w.bad {
		return b, false, nil
	}
	raw := (*data)[:lengthEnd+len(body)]
	*data = w.rest
	switch {
	case len(raw) > magicAt && raw[magicAt] < batchMagic:
		return b, false, dataErrorf("", "offset %d is in a message format from before Kafka 0.11", first)
	case len(raw) < recordsAt || raw[magicAt] != batchMagic:
		return b, false, errMalformed
	case binary.BigEndian.Uint32(raw[magicAt+1:]) != crc32.Checksum(raw[checksumFrom:], castagnoli):
		return b, false, errChecksum
	}
	err = b.ReadFrom(raw)
	return b, err == nil, err
}
