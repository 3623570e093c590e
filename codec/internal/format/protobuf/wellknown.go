package protobuf

import (
	"strings"
	"time"

	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/value"
)

// wellKnownFiles have the wire form of the types that producers import without registering them.
var wellKnownFiles = []string{`
	syntax = "proto3";
	package google.protobuf;
	message Timestamp { int64 seconds = 1; int32 nanos = 2; }
	message Duration { int64 seconds = 1; int32 nanos = 2; }
	message DoubleValue { double value = 1; }
	message FloatValue { float value = 1; }
	message Int64Value { int64 value = 1; }
	message UInt64Value { uint64 value = 1; }
	message Int32Value { int32 value = 1; }
	message UInt32Value { uint32 value = 1; }
	message BoolValue { bool value = 1; }
	message StringValue { string value = 1; }
	message BytesValue { bytes value = 1; }
	message Struct { map<string, Value> fields = 1; }
	message ListValue { repeated Value values = 1; }
	message Value { oneof kind { int32 none = 1; double number = 2; string text = 3; bool truth = 4; Struct object = 5; ListValue list = 6; } }
	message Any { string type_url = 1; bytes value = 2; }
	message Empty {}
`, `
	syntax = "proto3";
	package google.type;
	message Date { int32 year = 1; int32 month = 2; int32 day = 3; }
	message Money { string currency_code = 1; int64 units = 2; int32 nanos = 3; }
	message Decimal { string value = 1; }
`, `
	syntax = "proto3";
	package confluent.type;
	message Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }
`}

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
	} else {
		r.Time(key, value.Date, time.Date(int(year), time.Month(month), int(day), 0, 0, 0, 0, time.UTC))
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
