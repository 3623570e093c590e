package kafka

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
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

type batch struct {
	base, last                   int64 // offsets; compaction may have removed either record
	leaderEpoch                  int32
	attributes                   int16
	baseTimestamp, lastTimestamp int64
	producer                     int64
	count                        int32
	records                      []byte // perhaps compressed
}

// cutBatch takes the first batch off data. It returns false if data holds no
// whole batch.
func cutBatch(data *[]byte) (b batch, whole bool, err error) {
	w := wireReader{rest: *data}
	b.base = w.int64()
	length := w.int32()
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
		return b, false, dataErrorf("", "offset %d is in a message format from before Kafka 0.11", b.base)
	case len(raw) < recordsAt || raw[magicAt] != batchMagic:
		return b, false, errMalformed
	case binary.BigEndian.Uint32(raw[magicAt+1:]) != crc32.Checksum(raw[checksumFrom:], castagnoli):
		return b, false, errChecksum
	}
	b.leaderEpoch = int32(binary.BigEndian.Uint32(raw[lengthEnd:]))
	w = wireReader{rest: raw[checksumFrom:]}
	b.attributes = w.int16()
	b.last = b.base + int64(w.int32())
	b.baseTimestamp, b.lastTimestamp = w.int64(), w.int64()
	b.producer = w.int64()
	w.take(6) // the producer's epoch and sequence
	b.count = w.int32()
	b.records = w.rest
	return b, true, nil
}
