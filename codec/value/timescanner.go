package value

import (
	"bytes"
	"strings"
	"time"
)

// A timeScanner reads the parts of a time, and remembers whether any was wrong.
type timeScanner struct {
	rest []byte
	bad  bool
}

func (s *timeScanner) skip(oneOf string) bool {
	for i := range len(oneOf) {
		if len(s.rest) > 0 && s.rest[0] == oneOf[i] {
			s.rest = s.rest[1:]
			return true
		}
	}
	return false
}

func (s *timeScanner) expect(oneOf string) { s.bad = !s.skip(oneOf) || s.bad }

func (s *timeScanner) word(word string) bool {
	rest := bytes.TrimLeft(s.rest, " \u202f")
	found := len(rest) >= len(word) && strings.EqualFold(string(rest[:len(word)]), word)
	if found {
		s.rest = rest[len(word):]
	}
	return found
}

// number reads a year of four digits, or else one or two.
func (s *timeScanner) number(least, most int) (value int) {
	size, width := 0, 2
	if most > 99 {
		width = 4
	}
	for ; size < width && size < len(s.rest) && s.rest[size]-'0' <= 9; size++ {
		value = 10*value + int(s.rest[size]-'0')
	}
	s.rest, s.bad = s.rest[size:], s.bad || size < width-1 || size == 3 || value < least || value > most
	return value
}

func (s *timeScanner) date(format string) (year, month, day int) {
	const marks = "-/."
	parts := [3]struct {
		to   *int
		most int
	}{{&year, 9999}, {&month, 12}, {&day, 31}}
	switch digits, _ := cutDigits(s.rest); {
	case len(digits) > 2:
	case format == "dmy":
		parts[0], parts[2] = parts[2], parts[0]
	case format == "mdy":
		parts[0], parts[1], parts[2] = parts[1], parts[2], parts[0]
	}
	for i := range parts {
		if i > 0 {
			s.expect(marks)
		}
		*parts[i].to = s.number(1, parts[i].most)
	}
	return year, month, day
}

func (s *timeScanner) timeOfDay() time.Duration {
	s.skip(" ")
	return s.afterHour(s.number(0, 23))
}

// afterHour reads the rest of a time of day, and returns all of it.
func (s *timeScanner) afterHour(hour int) (rest time.Duration) {
	s.expect(":")
	rest = time.Duration(s.number(0, 59)) * time.Minute
	if s.skip(":") {
		rest += time.Duration(s.number(0, 60)) * time.Second // 60 is a leap second
		if s.skip(".,") {
			var digits []byte
			digits, s.rest = cutDigits(s.rest)
			for i, unit := 0, time.Second/10; i < len(digits); i, unit = i+1, unit/10 {
				rest += time.Duration(digits[i]-'0') * unit
			}
		}
	}
	if len(s.rest) > 1 && hour <= 12 {
		if s.word("am") {
			hour %= 12
		} else if s.word("pm") {
			hour = hour%12 + 12
		}
	}
	return time.Duration(hour)*time.Hour + rest
}

func (s *timeScanner) offset() (offset time.Duration, found bool) {
	if len(s.rest) == 0 {
		return 0, false
	}
	found = s.skip("Zz") || s.word("utc") || s.word("gmt")
	s.skip(" ")
	west := s.skip("-")
	if !west && !s.skip("+") {
		return 0, found
	}
	offset = time.Duration(s.number(0, 23)) * time.Hour
	if s.skip(":") || len(s.rest) > 0 {
		offset += time.Duration(s.number(0, 59)) * time.Minute
	}
	if west {
		return -offset, true
	}
	return offset, true
}
