// Package value reads and spells the cells of a column: numbers, times, durations and truth values.
//
// A number that came as text stays text, and so keeps every digit. Its type only says how to read, compare or write it.
package value

import (
	"bytes"
	"fmt"
	"strings"
	"time"
)

// A Type says what the text of a column's cells stands for. Checkpoints store these numbers.
type Type uint8

// The types. A user can ask for Text, Number, Time and Bool; inputs bring the others.
const (
	Unknown   Type = iota // none was asked for, or every cell is null
	Text                  // any UTF-8
	Number                // a number of JSON
	Time                  // RFC 3339
	Bool                  // true or false
	Float                 // a number that came in binary, and so may be NaN or infinite
	LocalTime             // RFC 3339 without the offset
	Date                  // 2006-01-02
	JSON                  // an array or an object
)

// TypeNamed returns Unknown unless a user can ask for a type of that name.
func TypeNamed(name string) Type {
	return map[string]Type{"text": Text, "number": Number, "time": Time, "bool": Bool}[strings.ToLower(strings.TrimSpace(name))]
}

// Merge returns the type of a column that has cells of both types.
func (t Type) Merge(other Type) Type {
	switch low, high := min(t, other), max(t, other); {
	case low == Unknown || low == high:
		return high
	case low == Number && high == Float:
		return Number
	}
	return Text
}

// Append appends a cell in the one spelling that its type has. An empty cell stays empty.
func (t Type) Append(dst, cell []byte, clock *Clock) ([]byte, error) {
	if t != Number && t != Time && t != Bool {
		return append(dst, cell...), nil
	}
	if cell = bytes.TrimSpace(cell); len(cell) == 0 {
		return dst, nil
	}
	switch t {
	case Number:
		number, err := ParseDecimal(cell)
		return number.Append(dst), err
	case Time:
		at, err := clock.Parse(cell)
		return clock.Append(dst, at), err
	}
	truth, err := ParseBool(cell)
	return fmt.Append(dst, truth), err
}

// Layout returns how a Time, a LocalTime or a Date is spelled. For any other type it returns the layout of a time of day.
func (t Type) Layout() string {
	switch t {
	case Time:
		return time.RFC3339Nano
	case LocalTime:
		return "2006-01-02T15:04:05.999999999"
	case Date:
		return time.DateOnly
	}
	return "15:04:05.999999999"
}

// ParseTime reads a cell in the spelling of a Time, a LocalTime or a Date. The last two are taken as UTC.
func (t Type) ParseTime(cell []byte) (time.Time, error) { return time.Parse(t.Layout(), string(cell)) }

// ParseBool reads the words with which programs and spreadsheets write a truth value.
func ParseBool(cell []byte) (bool, error) {
	switch string(bytes.ToLower(cell)) {
	case "true", "t", "yes", "y", "1":
		return true, nil
	case "false", "f", "no", "n", "0":
		return false, nil
	}
	return false, fmt.Errorf("%.40q is neither true nor false", cell)
}
