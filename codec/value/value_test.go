package value

import (
	"strings"
	"testing"
	"time"
)

func clockOf(t testing.TB, zone, format string) *Clock {
	t.Helper()
	clock, err := NewClock(zone, format)
	if err != nil {
		t.Fatal(err)
	}
	return clock
}

func TestTimes(t *testing.T) {
	for _, c := range []struct{ format, text, want string }{
		{"", "2026-03-01T20:15:00.25Z", "2026-03-01T15:15:00.25-05:00"},
		{"", "2026-03-01 20:15:00+01", "2026-03-01T14:15:00-05:00"},
		{"", "2026/03/01 20:15", "2026-03-01T20:15:00-05:00"},
		{"", "2026-07-01", "2026-07-01T00:00:00-04:00"},
		{"", "2026-03-08 02:30", "2026-03-08T03:30:00-04:00"}, // skipped by the clock
		{"", "2026-11-01 01:30", "2026-11-01T01:30:00-04:00"}, // shown twice
		{"", "2026-02-30", "is not a time"},
		{"", "2026-03-01 25:00", "is not a time"},
		{"", "03/01/2026", "--time-format dmy or mdy"},
		{"", "1772396100", "--time-format unix or unix-ms"},
		{"dmy", "03.01.2026 20:15", "2026-01-03T20:15:00-05:00"},
		{"mdy", "3/1/2026 8:15 PM", "2026-03-01T20:15:00-05:00"},
		{"mdy", "13/1/2026", "is not a time under --time-format mdy"},
		{"unix", "1772396100.5", "2026-03-01T15:15:00.5-05:00"},
		{"unix", "1772396100000", "smaller unit"},
		{"unix-ms", "1772396100001", "2026-03-01T15:15:00.001-05:00"},
	} {
		got, err := Time.Append(nil, []byte(c.text), clockOf(t, "America/New_York", c.format))
		if err == nil && string(got) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %s, %v; want %s", c.text, got, err, c.want)
		}
	}
}

func TestWindowsFollowTheWallClock(t *testing.T) {
	for _, c := range []struct{ zone, span, at, want string }{
		{"America/New_York", "1h", "2026-11-01T05:30:00Z", "2026-11-01T01:00:00-04:00"},
		{"America/New_York", "1h", "2026-11-01T06:30:00Z", "2026-11-01T01:00:00-05:00"},
		{"America/New_York", "1d", "2026-11-02T04:59:59Z", "2026-11-01T00:00:00-04:00"},
		{"America/New_York", "2h", "2026-03-08T07:30:00Z", "2026-03-08T03:00:00-04:00"},
		{"America/Havana", "1d", "2026-03-08T12:00:00Z", "2026-03-08T01:00:00-04:00"}, // midnight is skipped
		{"America/Havana", "1d", "2026-11-01T12:00:00Z", "2026-11-01T00:00:00-04:00"}, // and shown twice
		{"Asia/Kathmandu", "1h", "2026-03-01T00:00:00Z", "2026-03-01T05:00:00+05:45"},
		{"Europe/Berlin", "1w", "2026-03-29T21:59:00Z", "2026-03-23T00:00:00+01:00"},
		{"Europe/Berlin", "3mo", "2026-03-31T22:00:00Z", "2026-04-01T00:00:00+02:00"},
		{"UTC", "15m", "1969-12-31T23:59:59Z", "1969-12-31T23:45:00Z"},
	} {
		clock := clockOf(t, c.zone, "")
		span, err := ParseSpan(c.span)
		at, _ := clock.Read([]byte(c.at))
		if got := clock.Append(nil, time.Unix(span.Start(at, clock.Zone), 0)); err != nil || string(got) != c.want {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
	for _, text := range []string{"7m", "2d", "2w", "5mo", "0h", "1", "1M"} {
		if _, err := ParseSpan(text); err == nil {
			t.Errorf("the span %s was taken", text)
		}
	}
}

func TestNumbersKeepEveryDigit(t *testing.T) {
	for text, want := range map[string]string{
		"2.50": "2.50", "+007": "7", ".5": "0.5", "-12345678901234567890.000000000000000001": "-12345678901234567890.000000000000000001",
		"1,5": "", "$2": "", "NaN": "", "0x10": "", "1e": "", "-": "", ".": "",
	} {
		if got, err := Number.Append(nil, []byte(text), nil); (err != nil) != (want == "") || err == nil && string(got) != want {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestWithEqualsMerging(t *testing.T) {
	cells := []string{"0", "7", "123", "-4", "0.25", "12345678901234567890", "1e9", "-0.5"}
	for _, first := range cells {
		for _, second := range cells {
			shape := ShapeOf([]byte(first), Number)
			if got, want := shape.With([]byte(second), Number), shape.Merge(ShapeOf([]byte(second), Number)); got != want {
				t.Errorf("%s with %s: got %+v, want %+v", first, second, got, want)
			}
		}
	}
}
