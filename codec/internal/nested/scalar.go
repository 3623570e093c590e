package nested

import (
	"fmt"
	"strconv"
	"time"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// Null adds a field that has no value.
func (t *Tree) Null(key string) { t.add(key, scalar, value.Unknown, nil) }

// Text adds a string, without a copy.
func (t *Tree) Text(key string, text []byte) {
	if text == nil {
		text = []byte{}
	}
	t.add(key, scalar, value.Text, text)
}

// spelled adds what has been appended to t.text.
func (t *Tree) spelled(key string, typ value.Type, grown []byte) {
	if len(grown) > 4*record.MaxSize {
		t.Fail(record.ErrTooLong)
	}
	if grown == nil {
		grown = []byte{}
	}
	t.add(key, scalar, typ, grown[len(t.text):len(grown):len(grown)])
	t.text = grown
}

// Textf adds a string that is formatted.
func (t *Tree) Textf(key, format string, args ...any) {
	t.spelled(key, value.Text, fmt.Appendf(t.text, format, args...))
}

// Bytes adds bytes that may be text.
func (t *Tree) Bytes(key string, data []byte) {
	t.spelled(key, value.Text, value.AppendBytes(t.text, data))
}

// Bool adds a truth value.
func (t *Tree) Bool(key string, truth bool) {
	t.spelled(key, value.Bool, strconv.AppendBool(t.text, truth))
}

// Int adds an integer.
func (t *Tree) Int(key string, number int64) {
	t.spelled(key, value.Number, strconv.AppendInt(t.text, number, 10))
}

// Uint adds an integer that has no sign.
func (t *Tree) Uint(key string, number uint64) {
	t.spelled(key, value.Number, strconv.AppendUint(t.text, number, 10))
}

// Float adds a number that came in so many bits.
func (t *Tree) Float(key string, number float64, bits int) {
	t.spelled(key, value.Float, strconv.AppendFloat(t.text, number, 'f', -1, bits))
}

// Time adds a [value.Time], a LocalTime or a Date, or for Text the time of day. One whose
// year has more than four digits is only text.
func (t *Tree) Time(key string, typ value.Type, at time.Time) {
	layout, at := typ.Layout(), at.UTC()
	if year := at.Year(); year < 0 || year > 9999 {
		typ = value.Text
	}
	t.spelled(key, typ, at.AppendFormat(t.text, layout))
}

// Decimal adds a big-endian integer in two's complement, divided by ten to the power of scale.
func (t *Tree) Decimal(key string, unscaled []byte, scale int64) {
	const maxBytes, maxScale = 512, 1000
	if len(unscaled) > maxBytes || scale > maxScale || scale < -maxScale {
		t.Fail(fmt.Errorf("a decimal has more digits than the limit of %d", maxScale))
		return
	}
	t.spelled(key, value.Number, value.PlacePoint(value.AppendBigEndian(t.text, unscaled), len(t.text), int(scale)))
}
