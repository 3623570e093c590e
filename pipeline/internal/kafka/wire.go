package kafka

import "encoding/binary"

// A wireReader reads Kafka's encodings from untrusted bytes. After the first read
// that does not fit, it is marked bad and all reads give zero.
type wireReader struct {
	rest []byte
	bad  bool
}

func (w *wireReader) take(n int64) []byte {
	if n < 0 || n > int64(len(w.rest)) {
		w.rest, w.bad = nil, true
		return nil
	}
	taken := w.rest[:n:n]
	w.rest = w.rest[n:]
	return taken
}

func (w *wireReader) fixed(size int64) []byte {
	if taken := w.take(size); !w.bad {
		return taken
	}
	return make([]byte, size)
}

func (w *wireReader) int32() int32 { return int32(binary.BigEndian.Uint32(w.fixed(4))) }
func (w *wireReader) int64() int64 { return int64(binary.BigEndian.Uint64(w.fixed(8))) }

func (w *wireReader) varint() int64 {
	value, n := binary.Varint(w.rest)
	if n <= 0 {
		w.rest, w.bad = nil, true
		return 0
	}
	w.rest = w.rest[n:]
	return value
}

// nullable reads a varint length and that many bytes. A length of -1 means nil.
func (w *wireReader) nullable() []byte {
	if length := w.varint(); length != -1 {
		return w.take(length)
	}
	return nil
}
