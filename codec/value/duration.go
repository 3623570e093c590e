package value

import (
	"bytes"
	"fmt"
	"time"
)

// ReadDuration reads hours and minutes, and perhaps seconds, as in 26:30 or -0:00:07.5.
// A time of day, such as 8:15 PM, is the time since midnight.
func ReadDuration(text []byte) (length time.Duration, ok bool) {
	const mostDigits = 6 // of the hours that a time.Duration can always hold
	unsigned, negative := bytes.CutPrefix(text, []byte("-"))
	digits, rest := cutDigits(unsigned)
	if len(digits) == 0 || len(digits) > mostDigits || len(rest) < len(":00") || rest[0] != ':' {
		return 0, false
	}
	if minutes, _ := cutDigits(rest[1:]); len(minutes) != 2 {
		return 0, false
	}
	hours := 0
	for _, digit := range digits {
		hours = 10*hours + int(digit-'0')
	}
	s := timeScanner{rest: rest}
	if length = s.afterHour(hours); negative {
		length = -length
	}
	return length, !s.bad && len(s.rest) == 0
}

// AppendDuration appends a duration as in 03:00:00 or 26:30:07.5.
func AppendDuration(dst []byte, length time.Duration) []byte {
	if length < 0 {
		dst, length = append(dst, '-'), -length
	}
	return time.Time{}.Add(length).AppendFormat(fmt.Appendf(dst, "%02d", int64(length/time.Hour)), ":04:05.999999999")
}
