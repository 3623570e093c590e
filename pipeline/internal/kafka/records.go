package kafka

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
)

// A recordReader yields the records of one batch, each valid until the next.
type recordReader struct {
	unread []byte
	// more is nil if unread is all there is. Otherwise, unread lies in its window.
	more         io.Reader
	decompressor *decompressor
	skip         int64 // of the last record, which was too long
}

func (d *decompressor) records(b *batch) (r recordReader, err error) {
	if b.Attributes&codecBits == noCodec {
		return recordReader{unread: b.Records}, nil
	}
	r.decompressor = d
	r.more, err = d.open(b.Attributes&codecBits, b.Records)
	return r, err
}

// next returns only the start of a record that is longer than the limit.
func (r *recordReader) next() (record []byte, whole bool, err error) {
	if err := r.fill(binary.MaxVarintLen32); err != nil {
		return nil, false, err
	}
	length, n := binary.Varint(r.unread)
	if n <= 0 || length < 0 {
		return nil, false, errMalformed
	}
	r.unread = r.unread[n:]
	kept := length
	if r.more != nil && length > int64(len(r.unread)) {
		kept = max(int64(len(r.unread)), min(length, int64(r.decompressor.limit)))
		if err := r.fill(int(kept)); err != nil {
			return nil, false, err
		}
	}
	if kept > int64(len(r.unread)) {
		return nil, false, errMalformed
	}
	record, r.unread, r.skip = r.unread[:kept], r.unread[kept:], length-kept
	return record, r.skip == 0, nil
}

// fill reads until size bytes are unread, or the data ends.
func (r *recordReader) fill(size int) error {
	if len(r.unread) >= size || r.more == nil {
		return nil
	}
	if _, err := io.CopyN(io.Discard, r.more, r.skip); err != nil {
		return err
	}
	const least = 64 << 10
	d, size := r.decompressor, max(size, least)
	r.skip, d.window = 0, append(slices.Grow(d.window[:0], size), r.unread...)
	n, err := io.ReadFull(r.more, d.window[len(d.window):size])
	r.unread = d.window[:len(d.window)+n]
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		r.more, err = nil, nil // a cut shows in the records
	}
	return err
}

// A Message is valid while it is visited.
type Message struct {
	Offset, Time int64  // the time is in milliseconds since 1970
	Key, Value   []byte // nil is null
	headers      []byte
}

// Header returns the value of the last header with the given name, in upper or lower case.
func (m *Message) Header(name string) (value []byte) {
	w := wireReader{rest: m.headers}
	for count := w.varint(); count > 0 && !w.bad; count-- {
		if key, own := w.nullable(), w.nullable(); strings.EqualFold(string(key), name) {
			value = own
		}
	}
	return value
}

// maxValue is the most that anyone wants of a value. A longer value is cut to this length.
const maxValue = 1<<20 + 1

// eachIn visits the messages of a batch. The batch has the right checksum, so no retry can mend a fault in it.
func (f *Fetched) eachIn(b *batch, visit func(*Message) error) error {
	records, err := f.decompressor.records(b)
	m := &f.message
	for i := int32(0); i < b.NumRecords && err == nil; i++ {
		var record []byte
		var whole bool
		if record, whole, err = records.next(); err != nil {
			break
		}
		if err = m.parse(b, record, whole); err == nil {
			if err := visit(m); err != nil {
				return err
			}
		}
	}
	if err != nil {
		return dataErrorf("", "partition %d offset %d: a record batch cannot be read: %v", f.Partition, b.FirstOffset, err)
	}
	return nil
}

func (m *Message) parse(b *batch, record []byte, whole bool) error {
	w := wireReader{rest: record}
	w.take(1) // unused attributes
	m.Time, m.Offset, m.Key, m.Value, m.headers = b.FirstTimestamp+w.varint(), b.FirstOffset+w.varint(), w.nullable(), nil, nil
	if length := w.varint(); length != -1 {
		m.Value = w.take(min(length, maxValue))
	}
	if len(m.Value) < maxValue {
		m.headers = w.rest
	}
	if b.Attributes&logAppendTime != 0 {
		m.Time = b.MaxTimestamp
	}
	switch {
	case !w.bad:
		return nil
	case !whole:
		return errTooLarge
	}
	return errMalformed
}
