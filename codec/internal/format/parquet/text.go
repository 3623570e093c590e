package parquet

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go/format"

	"github.com/showdown/showdown/codec/internal/value"
)

// A formatter appends a value of a [batch] as a CSV export would write it.
type formatter func(dst, value []byte) []byte

const (
	secondsPerDay = 24 * 60 * 60
	clockLayout   = "15:04:05.999999999"
	maxScale      = 1000
)

var physicalFormatters = map[format.Type]formatter{
	format.Boolean: appendBoolean, format.Int32: appendSigned, format.Int64: appendSigned,
	format.Int96: appendInt96, format.Float: appendFloat, format.Double: appendDouble,
}

// formatterOf returns nil for a column whose values are text already, and false
// for one that has no form as text. It ignores a logical type that does not suit
// the physical one.
func formatterOf(l *leaf) (_ formatter, ok bool) {
	isInteger := l.physical == format.Int32 || l.physical == format.Int64
	isBytes := l.physical == format.ByteArray || l.physical == format.FixedLenByteArray
	switch logical := l.logicalType().(type) {
	case *format.DateType:
		if l.physical == format.Int32 {
			return appendDate, true
		}
	case *format.TimeType:
		if isInteger {
			return timeFormatter(logical.Unit, clockLayout)
		}
	case *format.TimestampType:
		if l.physical == format.Int64 && logical.IsAdjustedToUTC {
			return timeFormatter(logical.Unit, time.RFC3339Nano)
		}
		if l.physical == format.Int64 {
			return timeFormatter(logical.Unit, value.LocalLayout)
		}
	case *format.DecimalType:
		if isInteger || isBytes {
			return decimalFormatter(int(logical.Scale), isInteger), logical.Scale >= 0 && logical.Scale <= maxScale
		}
	case *format.UUIDType:
		if l.width() == 16 {
			return appendUUID, true
		}
	case *format.IntType:
		if isInteger && !logical.IsSigned {
			return appendUnsigned, true
		}
	case *format.Float16Type:
		return nil, false
	}
	return physicalFormatters[l.physical], !l.isInterval()
}

func signed(value []byte) int64 {
	if len(value) == 4 {
		return int64(int32(binary.LittleEndian.Uint32(value)))
	}
	return int64(binary.LittleEndian.Uint64(value))
}

func appendBoolean(dst, value []byte) []byte { return strconv.AppendBool(dst, value[0] != 0) }

func appendSigned(dst, value []byte) []byte { return strconv.AppendInt(dst, signed(value), 10) }

func appendUnsigned(dst, value []byte) []byte { return strconv.AppendUint(dst, wordAt(value, 0), 10) }

func appendFloat(dst, value []byte) []byte {
	return strconv.AppendFloat(dst, float64(math.Float32frombits(binary.LittleEndian.Uint32(value))), 'f', -1, 32)
}

func appendDouble(dst, value []byte) []byte {
	return strconv.AppendFloat(dst, math.Float64frombits(binary.LittleEndian.Uint64(value)), 'f', -1, 64)
}

func appendUUID(dst, id []byte) []byte {
	return fmt.Appendf(dst, "%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

func appendDate(dst, value []byte) []byte {
	return time.Unix(signed(value)*secondsPerDay, 0).UTC().AppendFormat(dst, time.DateOnly)
}

// appendInt96 formats Spark's timestamp: nanoseconds, then the Julian day. Spark
// computes both from microseconds that wrap around for far dates, as these do.
func appendInt96(dst, value []byte) []byte {
	const unixEpoch = 2440588
	nanos, day := signed(value[:8]), signed(value[8:])
	at := time.UnixMicro((day-unixEpoch)*secondsPerDay*1e6 + nanos/1e3).Add(time.Duration(nanos % 1e3))
	return at.UTC().AppendFormat(dst, time.RFC3339Nano)
}

// timeFormatter formats a count of units since 1970, if the unit is a known one.
func timeFormatter(unit format.TimeUnit, layout string) (_ formatter, ok bool) {
	if unit.Value == nil {
		return nil, false
	}
	nanos := int64(unit.Value.Duration())
	perSecond := 1e9 / nanos
	return func(dst, value []byte) []byte {
		count := signed(value)
		return time.Unix(count/perSecond, count%perSecond*nanos).UTC().AppendFormat(dst, layout)
	}, true
}

func decimalFormatter(scale int, isInteger bool) formatter {
	appendUnscaled := value.AppendBigEndian
	if isInteger {
		appendUnscaled = appendSigned
	}
	return func(dst, unscaled []byte) []byte {
		return value.PlacePoint(appendUnscaled(dst, unscaled), len(dst), scale)
	}
}
