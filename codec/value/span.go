package value

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/showdown/showdown/codec/option"
)

const secondsPerDay = 24 * 60 * 60

// A Span is the length of a window. Windows follow the wall clock of a zone, so
// summer time makes some shorter or longer.
type Span struct {
	seconds int64 // a part of a day, a day or a week; 0 for months
	months  int
}

var spanPattern = regexp.MustCompile(`^([1-9]\d{0,4})(s|m|h|d|w|mo)$`)

// ParseSpan reads a value of --window.
func ParseSpan(text string) (Span, error) {
	if parts := spanPattern.FindStringSubmatch(strings.Replace(text, "H", "h", 1)); parts != nil {
		count, _ := strconv.Atoi(parts[1]) // it is five digits at most
		seconds := int64(count) * map[string]int64{"s": 1, "m": 60, "h": 60 * 60, "d": secondsPerDay, "w": 7 * secondsPerDay}[parts[2]]
		switch {
		case seconds == 0 && 12%count == 0:
			return Span{months: count}, nil
		case seconds > 0 && secondsPerDay%seconds == 0 || parts[0] == "1w":
			return Span{seconds: seconds}, nil
		}
	}
	return Span{}, option.Errorf("Window", "--window %q: use a span that divides a day, such as 15m or 1h, or 1d, 1w, or one that divides a year, such as 1mo", text)
}

// String spells the span as it follows "each", as in "hour" or "15 minutes".
func (s Span) String() string {
	count, unit := int64(s.months), "month"
	for _, u := range []struct {
		seconds int64
		name    string
	}{{1, "second"}, {60, "minute"}, {60 * 60, "hour"}, {secondsPerDay, "day"}, {7 * secondsPerDay, "week"}} {
		if s.seconds > 0 && s.seconds%u.seconds == 0 {
			count, unit = s.seconds/u.seconds, u.name
		}
	}
	if count == 1 {
		return unit
	}
	return strconv.FormatInt(count, 10) + " " + unit + "s"
}

// floor rounds down the seconds since 1970 that a wall clock shows.
func (s Span) floor(wall int64) int64 {
	if s.months > 0 {
		year, month, _ := time.Unix(wall, 0).UTC().Date()
		return time.Date(year, month-(month-1)%time.Month(s.months), 1, 0, 0, 0, 0, time.UTC).Unix()
	}
	const firstMonday = 4 * secondsPerDay
	return wall - ((wall-firstMonday)%s.seconds+s.seconds)%s.seconds
}

// Start returns the start of the window in which a time lies, in seconds since 1970.
// An hour that the clock repeats is two windows of 1h, but a day is always one.
func (s Span) Start(at time.Time, zone *time.Location) int64 {
	if zone == time.UTC {
		return s.floor(at.Unix())
	}
	at = at.In(zone)
	wall := s.floor(wallOf(at))
	for {
		start := wall - (wallOf(at) - at.Unix())
		change, _ := at.ZoneBounds()
		if change.IsZero() || start > change.Unix() || start == change.Unix() && s.months == 0 && s.seconds < secondsPerDay {
			return start
		}
		if at = change.Add(-time.Second); wallOf(at) < wall { // the clock jumped to the start, or over it
			return change.Unix()
		}
	}
}

// End returns the start of the window after the one that starts then.
func (s Span) End(start int64, zone *time.Location) int64 {
	const hour, leastMonth = 60 * 60, 28 * secondsPerDay
	for at := start + s.seconds + int64(s.months)*leastMonth; ; at += hour {
		if next := s.Start(time.Unix(at, 0), zone); next > start {
			return next
		}
	}
}

func wallOf(at time.Time) int64 {
	_, offset := at.Zone()
	return at.Unix() + int64(offset)
}
