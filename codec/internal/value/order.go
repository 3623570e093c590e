package value

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"time"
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
func (t Type) AppendOrder(dst, cell []byte, descending bool, clock *Clock) (_ []byte, err error) {
	if cell = bytes.TrimSpace(cell); len(cell) == 0 {
		return append(dst, orderEmpty), nil
	}
	start := len(dst)
	switch t {
	case Number:
		var number Decimal
		number, err = ParseDecimal(cell)
		dst = number.appendOrder(dst)
	case Time:
		var at time.Time
		at, err = clock.Parse(cell)
		dst = appendTimeOrder(dst, at)
	case Bool:
		dst, err = t.Append(append(dst, orderText), cell, clock) // false sorts before true
	case Unknown:
		dst, err = appendAnyOrder(dst, cell, clock)
	default:
		dst = appendTextOrder(dst, cell)
	}
	if descending {
		invert(dst[start:])
	}
	return dst, err
}

func appendAnyOrder(dst, cell []byte, clock *Clock) ([]byte, error) {
	if number, ok := ReadDecimal(cell); ok {
		return number.appendOrder(dst), nil
	}
	if length, ok := ReadDuration(cell); ok {
		return appendDurationOrder(dst, cell, length), nil
	}
	if cell[0]-'0' <= 9 {
		if at, err := clock.Parse(cell); err == nil || errors.Is(err, ErrAmbiguous) {
			return appendTimeOrder(dst, at), err
		}
	}
	if LooksLikeAmount(cell) {
		return dst, fmt.Errorf("%.40q would be ordered as text: write it as a plain number such as 1234.50, or add :text to the column", cell)
	}
	return appendTextOrder(dst, cell), nil
}

// WasTextInVersion1 reports whether that version of the checkpoint stored a key of text for a cell with no
// type, where [Type.AppendOrder] now gives another key or an error.
func WasTextInVersion1(cell []byte) bool {
	_, isNumber := ReadDecimal(cell)
	_, isDuration := ReadDuration(cell)
	return !isNumber && (isDuration || LooksLikeAmount(cell))
}

func (d *Decimal) appendOrder(dst []byte) []byte {
	sign, first, last := d.powers()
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
