package key

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/showdown/showdown/codec/value"
)

// The first byte of a cell's sort key. Checkpoints store these keys.
const (
	orderNegative = 'a' + iota
	orderZero
	orderPositive
	orderTime
	orderText
	orderEmpty = 0xff
)

// AppendOrder appends bytes that compare as cells of the type do, or in reverse.
// Empty cells come last either way. No key is the start of another.
//
// With no type, each cell is what it reads as: numbers come before times, and those before
// durations and other text.
func AppendOrder(dst []byte, t value.Type, cell []byte, descending bool, clock *value.Clock) (_ []byte, err error) {
	if cell = bytes.TrimSpace(cell); len(cell) == 0 {
		return append(dst, orderEmpty), nil
	}
	start := len(dst)
	switch t {
	case value.Number:
		var number value.Decimal
		number, err = value.ParseDecimal(cell)
		dst = appendNumberOrder(dst, &number)
	case value.Time:
		var at time.Time
		at, err = clock.Parse(cell)
		dst = appendTimeOrder(dst, at)
	case value.Bool:
		dst, err = t.Append(append(dst, orderText), cell, clock) // false sorts before true
	case value.Unknown:
		dst, err = appendAnyOrder(dst, cell, clock)
	default:
		dst = appendTextOrder(dst, cell)
	}
	if descending {
		invert(dst[start:])
	}
	return dst, err
}

func appendAnyOrder(dst, cell []byte, clock *value.Clock) ([]byte, error) {
	if number, ok := value.ReadDecimal(cell); ok {
		return appendNumberOrder(dst, &number), nil
	}
	if length, ok := value.ReadDuration(cell); ok {
		return appendDurationOrder(dst, cell, length), nil
	}
	if cell[0]-'0' <= 9 {
		if at, err := clock.Parse(cell); err == nil || errors.Is(err, value.ErrAmbiguous) {
			return appendTimeOrder(dst, at), err
		}
	}
	if value.LooksLikeAmount(cell) {
		return dst, fmt.Errorf("%.40q would be ordered as text: write it as a plain number such as 1234.50, or add :text to the column", cell)
	}
	return appendTextOrder(dst, cell), nil
}

// WasTextInVersion1 reports whether that version of the checkpoint stored a key of text for a cell with no
// type, where [AppendOrder] now gives another key or an error.
func WasTextInVersion1(cell []byte) bool {
	_, isNumber := value.ReadDecimal(cell)
	_, isDuration := value.ReadDuration(cell)
	return !isNumber && (isDuration || value.LooksLikeAmount(cell))
}

func appendNumberOrder(dst []byte, d *value.Decimal) []byte {
	sign, first, last := d.Powers()
	if dst = append(dst, byte(orderZero+sign)); sign == 0 {
		return dst
	}
	start := len(dst)
	dst = binary.BigEndian.AppendUint32(dst, uint32(first+0x40404040)) // the bias avoids bytes that need an escape
	for power := first; power >= last; power-- {
		dst = append(dst, '0'+d.Digit(power))
	}
	if dst = append(dst, ' '); sign < 0 {
		invert(dst[start:])
	}
	return dst
}

func appendTimeOrder(dst []byte, at time.Time) []byte {
	dst = AppendSeconds(append(dst, orderTime), at.Unix())
	if at.Nanosecond() == 0 {
		return append(dst, 'a')
	}
	return binary.BigEndian.AppendUint32(append(dst, 'b'), uint32(at.Nanosecond()))
}

// appendTextOrder adds 1 to each byte, which no byte of UTF-8 overflows, so that 0 can end the text.
func appendTextOrder(dst, text []byte) []byte {
	dst = append(dst, orderText)
	for _, char := range text {
		dst = append(dst, char+1)
	}
	return append(dst, 0)
}

func invert(key []byte) {
	for i := range key {
		key[i] = ^key[i]
	}
}

// secondsBias makes the seconds of the years 0 to 9999 positive, within 42 bits.
const secondsBias = 1 << 40

// AppendSeconds appends seconds since 1970 as six bytes that compare as they do.
// Each has seven bits, and its top bit set.
func AppendSeconds(dst []byte, seconds int64) []byte {
	for shift := 35; shift >= 0; shift -= 7 {
		dst = append(dst, 0x80|byte((seconds+secondsBias)>>shift))
	}
	return dst
}

// ParseSeconds is the inverse of AppendSeconds.
func ParseSeconds(key []byte) (seconds int64) {
	for _, part := range key {
		seconds = seconds<<7 | int64(part&0x7f)
	}
	return seconds - secondsBias
}

// appendDurationOrder appends the key of a text that compares as durations do. For a cell such
// as 20:15 or 20:15:30, that is the cell itself, whose key checkpoints already store.
func appendDurationOrder(dst, cell []byte, length time.Duration) []byte {
	text := value.AppendDuration(make([]byte, 0, 32), length.Abs())
	if bytes.Count(cell, []byte(":")) == 1 {
		text = text[:len(text)-len(":00")]
	}
	moreDigits := bytes.IndexByte(text, ':') - 2
	text = append(bytes.Repeat([]byte(":"), moreDigits), text...) // a colon is greater than any digit
	if length < 0 {
		for i, char := range text {
			text[i] = '~' - char
		}
		text = append(append([]byte("-"), text...), '~')
	}
	return appendTextOrder(dst, text)
}

// AppendTypedGroup appends the key of a cell in a group column of this type. Keys compare as the
// values do, and all spellings of one value, such as 2 and 2.0, have one key.
func AppendTypedGroup(dst []byte, t value.Type, cell []byte, clock *value.Clock) (_ []byte, err error) {
	if dst, err = AppendOrder(dst, t, cell, false, clock); err != nil {
		return dst, err
	}
	dst = append(dst, 0)
	if number, ok := value.ReadDecimal(cell); ok && t == value.Number {
		return number.AppendShortest(dst), nil
	}
	return t.Append(dst, cell, clock)
}

// TypedGroupText returns the value in a key from [AppendTypedGroup]. The type must not be Text, which may hold a zero byte.
func TypedGroupText(key []byte) []byte { return key[bytes.LastIndexByte(key, 0)+1:] }

// AppendBlock appends the number of a block behind its count of digits, so that block 10 sorts after block 9.
func AppendBlock(dst []byte, block int64) []byte {
	start := len(dst)
	dst = strconv.AppendInt(append(dst, 0), block, 10)
	dst[start] = 'A' + byte(len(dst)-start)
	return dst
}

// BlockText returns the digits in a key from [AppendBlock].
func BlockText(key []byte) []byte { return key[1:] }
