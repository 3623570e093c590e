package avro

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/value"
)

type decoder struct {
	root      *schema
	selection nested.Selection
}

// A reader walks one datum. After a failure, every read gives zero.
type reader struct {
	*nested.Tree
	selection nested.Selection
	data      []byte
	at        int
	steps     int
}

func (d *decoder) Decode(t *nested.Tree, data []byte, want nested.Want) (rest []byte, err error) {
	r := reader{Tree: t, selection: d.selection, data: data}
	r.value("", d.root, want, 0)
	return data[r.at:], t.Err()
}

func (r *reader) long() int64 {
	number, size := binary.Varint(r.data[r.at:])
	switch {
	case size == 0:
		r.Fail(nested.ErrShort)
	case size < 0:
		r.Fail(nested.ErrMalformed)
	default:
		r.at += size
	}
	return number
}

func (r *reader) take(size int64) []byte {
	switch {
	case size < 0:
		r.Fail(nested.ErrMalformed)
	case size > int64(len(r.data)-r.at):
		r.Fail(nested.ErrShort)
	default:
		r.at += int(size)
		return r.data[r.at-int(size) : r.at : r.at]
	}
	return nil
}

// index returns -1 unless what it reads is below a count.
func (r *reader) index(count int) int {
	if index := r.long(); r.Err() == nil && index >= 0 && index < int64(count) {
		return int(index)
	}
	r.Fail(nested.ErrMalformed)
	return -1
}

func (r *reader) value(key string, s *schema, want nested.Want, depth int) {
	switch s.kind {
	case stringKind:
		if text := r.take(r.long()); want != nested.None {
			r.Text(key, text)
		}
	case longKind:
		if number := r.long(); want != nested.None {
			r.addLong(key, s, number)
		}
	case enumKind:
		if index := r.index(len(s.symbols)); index >= 0 && want != nested.None {
			r.Text(key, s.symbols[index])
		}
	case unionKind:
		if index := r.index(len(s.inner)); index >= 0 {
			r.value(key, s.inner[index], want, depth)
		}
	case recordKind, arrayKind, mapKind:
		r.container(key, s, want, depth+1)
	default:
		size := s.size
		if s.kind == bytesKind {
			size = r.long()
		}
		if data := r.take(size); want != nested.None && r.Err() == nil {
			r.addSized(key, s, data)
		}
	}
}

func (r *reader) container(key string, s *schema, want nested.Want, depth int) {
	if depth > nested.MaxDepth {
		r.Fail(nested.ErrTooDeep)
	}
	if !r.step() {
		return
	}
	opened := -1
	if want != nested.None && s.kind == arrayKind {
		opened = r.OpenList(key)
	} else if want != nested.None {
		opened = r.OpenObject(key)
	}
	for i := range s.fields {
		f := &s.fields[i]
		r.value(f.name, f.schema, want.Inside(f.want), depth)
	}
	if s.kind != recordKind {
		r.items(s, want, depth)
	}
	if opened >= 0 {
		r.Close(opened)
	}
}

// step reports whether to go on. It bounds the work on values that take no bytes, such as nulls.
func (r *reader) step() bool {
	if r.steps++; r.steps > 1<<16+nested.MaxDepth*r.at {
		r.Fail(nested.ErrTooMany)
	}
	return r.Err() == nil
}

func (r *reader) items(s *schema, want nested.Want, depth int) {
	for count := r.long(); count != 0 && r.step(); count = r.long() {
		if count < 0 { // the block's size follows
			count = -count
			r.long()
		}
		for ; count > 0 && r.step(); count-- {
			key, wanted := "", want
			if s.kind == mapKind {
				key = r.Key(r.take(r.long()))
				wanted = want.Inside(r.selection.Of(key))
			}
			r.value(key, s.inner[0], wanted, depth)
		}
	}
}

// logicalTimes count units since 1970, or since midnight.
var logicalTimes = map[string]struct {
	typ  value.Type
	unit time.Duration
}{
	"date":        {value.Date, 24 * time.Hour},
	"time-millis": {value.Text, time.Millisecond}, "time-micros": {value.Text, time.Microsecond},
	"timestamp-millis": {value.Time, time.Millisecond}, "local-timestamp-millis": {value.LocalTime, time.Millisecond},
	"timestamp-micros": {value.Time, time.Microsecond}, "local-timestamp-micros": {value.LocalTime, time.Microsecond},
	"timestamp-nanos": {value.Time, time.Nanosecond}, "local-timestamp-nanos": {value.LocalTime, time.Nanosecond},
}

func (r *reader) addLong(key string, s *schema, number int64) {
	logical, isTime := logicalTimes[s.logical]
	switch perSecond := int64(time.Second / max(1, logical.unit)); {
	case !isTime:
		r.Int(key, number)
	case logical.typ == value.Date:
		r.Time(key, value.Date, time.Unix(number*int64(logical.unit/time.Second), 0))
	default:
		r.Time(key, logical.typ, time.Unix(number/perSecond, number%perSecond*int64(logical.unit)))
	}
}

func (r *reader) addSized(key string, s *schema, data []byte) {
	le := binary.LittleEndian
	switch {
	case s.kind == nullKind:
		r.Null(key)
	case s.kind == booleanKind:
		r.Bool(key, data[0] != 0)
	case s.kind == floatKind:
		r.Float(key, float64(math.Float32frombits(le.Uint32(data))), 32)
	case s.kind == doubleKind:
		r.Float(key, math.Float64frombits(le.Uint64(data)), 64)
	case s.logical == "decimal":
		r.Decimal(key, data, s.scale)
	case s.logical == "big-decimal":
		inner := reader{Tree: r.Tree, data: data}
		r.Decimal(key, inner.take(inner.long()), inner.long())
	case s.logical == "uuid" && len(data) == 16:
		r.Textf(key, "%x-%x-%x-%x-%x", data[:4], data[4:6], data[6:8], data[8:10], data[10:])
	case s.logical == "duration" && len(data) == 12:
		millis := le.Uint32(data[8:])
		r.Textf(key, "P%dM%dDT%d.%03dS", le.Uint32(data), le.Uint32(data[4:]), millis/1000, millis%1000)
	default:
		r.Bytes(key, data)
	}
}
