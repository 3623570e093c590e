package protobuf

import (
	"fmt"
	"strings"
	"time"

	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/value"
)

// A spelling adds a message as one value.
type spelling func(r *reader, key string, m *message, at frame)

// spellings returns nil for a type that is an object like any other.
func spellings(name string) spelling {
	switch own, isGoogles := strings.CutPrefix(name, ".google.protobuf."); {
	case own == "Timestamp":
		return spellTimestamp
	case own == "Duration":
		return spellDuration
	case own == "Value":
		return spellValue
	case name == ".google.type.Date":
		return spellDate
	case name == ".google.type.TimeOfDay":
		return spellTimeOfDay
	case name == ".google.type.DateTime":
		return spellDateTime
	case name == ".confluent.type.Decimal":
		return spellDecimal
	case isGoogles && strings.Contains(wrappers, " "+own+" "), name == ".google.type.Decimal":
		return spellWrapper
	}
	return nil
}

const wrappers = " DoubleValue FloatValue Int64Value UInt64Value Int32Value UInt32Value BoolValue StringValue BytesValue Struct ListValue "

func (r *reader) int32(at frame, field int) int64 { return int64(int32(r.last(at, field).number)) }

func spellTimestamp(r *reader, key string, _ *message, at frame) {
	r.Time(key, value.Time, time.Unix(int64(r.last(at, 0).number), r.int32(at, 1)))
}

// spellDuration gives seconds, which compare and sort as numbers.
func spellDuration(r *reader, key string, _ *message, at frame) {
	r.Float(key, float64(int64(r.last(at, 0).number))+float64(r.int32(at, 1))/1e9, 64)
}

func spellDate(r *reader, key string, _ *message, at frame) {
	year, month, day := r.int32(at, 0), r.int32(at, 1), r.int32(at, 2)
	if year == 0 || month == 0 || day == 0 { // only a part of it is known
		r.Textf(key, "%04d-%02d-%02d", year, month, day)
	} else if midnight, exists := r.date(year, month, day); exists {
		r.Time(key, value.Date, midnight)
	}
}

// date fails the message for a day such as 30 February, which time.Date would turn into another.
func (r *reader) date(year, month, day int64) (midnight time.Time, exists bool) {
	midnight = time.Date(int(year), time.Month(month), int(day), 0, 0, 0, 0, time.UTC)
	if exists = int64(midnight.Month()) == month && int64(midnight.Day()) == day; !exists {
		r.Fail(fmt.Errorf("%04d-%02d-%02d is not a date", year, month, day))
	}
	return midnight, exists
}

// clock spells the four fields from hours to nanos. It does not go through a time, since 24:00:00 is allowed.
func (r *reader) clock(at frame, first int) string {
	fraction := strings.TrimRight(fmt.Sprintf(".%09d", r.int32(at, first+3)), "0")
	return fmt.Sprintf("%02d:%02d:%02d%s", r.int32(at, first), r.int32(at, first+1), r.int32(at, first+2), strings.TrimSuffix(fraction, "."))
}

func spellTimeOfDay(r *reader, key string, _ *message, at frame) { r.Textf(key, "%s", r.clock(at, 0)) }

// spellDateTime gives a local time if the message has neither an offset nor a zone.
func spellDateTime(r *reader, key string, m *message, at frame) {
	const offsetField, zoneField = 7, 8
	part := func(field int) int { return int(r.int32(at, field)) }
	firstOf := func(field int) item { // Both the seconds of an offset and the id of a zone come first.
		inner := r.enter(m.fields[field].message, r.slots[at.base+field], nested.Whole)
		defer r.leave(inner)
		return *r.last(inner, 0)
	}
	typ, zone := value.LocalTime, time.UTC
	if r.slots[at.base+offsetField].first != 0 {
		typ, zone = value.Time, time.FixedZone("", int(int32(firstOf(offsetField).number)))
	} else if id := firstOf(zoneField).data; len(id) > 0 {
		if typ, zone = value.Time, value.LoadZone(string(id)); zone == nil || zone == time.Local {
			r.Fail(fmt.Errorf("the time zone %.40q is not known", id))
			return
		}
	}
	if part(0) == 0 { // It is a day of any year.
		r.Textf(key, "0000-%02d-%02dT%s", part(1), part(2), r.clock(at, 3))
	} else if _, exists := r.date(r.int32(at, 0), r.int32(at, 1), r.int32(at, 2)); exists {
		r.Time(key, typ, time.Date(part(0), time.Month(part(1)), part(2), part(3), part(4), part(5), part(6), zone))
	}
}

func spellDecimal(r *reader, key string, _ *message, at frame) {
	r.Decimal(key, r.last(at, 0).data, r.int32(at, 2))
}

func spellWrapper(r *reader, key string, m *message, at frame) {
	r.field(key, &m.fields[0], r.slots[at.base], nested.Whole)
}

func spellValue(r *reader, key string, m *message, at frame) {
	for i := 1; i < len(m.fields); i++ {
		if s := r.slots[at.base+i]; s.first != 0 {
			r.single(key, &m.fields[i], s, nested.Whole)
			return
		}
	}
	r.Null(key)
}
