package value

import (
	"math/big"
	"slices"
	"testing"
	"time"
)

func FuzzDecimals(f *testing.F) {
	seeds := []string{"0", "-0.00", "+007", ".5", "5.", "0.50", "-9.5", "10", "1e1", "1E-400", "-12345678901234567890.01", "0.001e3", "1e401", "1,5", "-", ""}
	for i, a := range seeds {
		for _, b := range seeds[i:min(len(seeds), i+4)] {
			f.Add(a, b)
		}
	}
	f.Fuzz(func(t *testing.T, textA, textB string) {
		a, exactA := checkDecimal(t, textA)
		b, exactB := checkDecimal(t, textB)
		if exactA != nil && exactB != nil && (a.Compare(&b) != exactA.Cmp(exactB) || b.Compare(&a) != exactB.Cmp(exactA)) {
			t.Errorf("%s against %s gives %d, and the reverse %d", textA, textB, a.Compare(&b), b.Compare(&a))
		}
	})
}

// checkDecimal returns a number, and what package big reads in its text. That is nil if the text is no number.
func checkDecimal(t *testing.T, text string) (Decimal, *big.Rat) {
	d, err := ParseDecimal([]byte(text))
	if err != nil {
		return d, nil
	}
	exact, ok := new(big.Rat).SetString(text)
	if !ok || d.Rat().Cmp(exact) != 0 {
		t.Fatalf("%q is read as %s", text, d.Append(nil))
	}
	for _, spelled := range [][]byte{d.Append(nil), d.AppendShortest(nil)} {
		if again, ok := ReadDecimal(spelled); !ok || again.Rat().Cmp(exact) != 0 {
			t.Errorf("%q is spelled %s", text, spelled)
		}
	}
	if whole, scale := d.Size(); whole+scale <= 18 {
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
		if new(big.Rat).SetFrac(big.NewInt(d.Scaled(scale)), unit).Cmp(exact) != 0 {
			t.Errorf("%q at the scale %d is %d", text, scale, d.Scaled(scale))
		}
	}
	return d, exact
}

var fuzzedZones = []string{"UTC", "America/New_York", "America/Havana", "Asia/Kathmandu", "Australia/Lord_Howe", "Pacific/Apia"}

func fuzzedClocks(f *testing.F, formats ...string) (clocks []*Clock) {
	for _, format := range formats {
		for _, zone := range fuzzedZones {
			clocks = append(clocks, clockOf(f, zone, format))
		}
	}
	return clocks
}

func FuzzTimes(f *testing.F) {
	clocks := fuzzedClocks(f, slices.Concat([]string{""}, TimeFormats)...)
	for _, text := range []string{"2026-03-01T20:15:00Z", "2026-03-08 02:30:00.25+05:45", "2026/11/01 1:30 AM", "03.01.2026", "2026-02-30", "1772396100.5", "-1e3"} {
		for clock := 0; clock < len(clocks); clock += 5 {
			f.Add(text, uint8(clock))
		}
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		clock := clocks[int(choice)%len(clocks)]
		at, err := clock.Parse([]byte(text))
		if standard, notStandard := time.Parse(time.RFC3339Nano, text); err == nil && notStandard == nil && !at.Equal(standard) {
			t.Errorf("%q is read as %s, want %s", text, at, standard)
		}
		// RFC 3339 has years of four digits, and offsets of whole minutes.
		local := at.In(clock.Zone)
		if _, offset := local.Zone(); err != nil || local.Year() < 1 || local.Year() > 9999 || offset%60 != 0 {
			return
		}
		spelled := clock.Append(nil, at)
		if again, err := clock.Parse(spelled); err != nil || !again.Equal(at) {
			t.Errorf("%q is spelled %s, which is read as %s, %v", text, spelled, again, err)
		}
	})
}

func FuzzDurations(f *testing.F) {
	for i, text := range []string{"26:30", "-0:00:07.5", "8:15 PM", "12:01 am", "999999:59:59.999999999", "1:2", "25:75", "-"} {
		f.Add(text, int64(i-3)*1_234_567_890_123)
	}
	f.Fuzz(func(t *testing.T, text string, nanoseconds int64) {
		const limit = 1_000_000 * time.Hour // which has too many digits
		read, _ := ReadDuration([]byte(text))
		for _, length := range []time.Duration{read % limit, time.Duration(nanoseconds) % limit} {
			spelled := AppendDuration(nil, length)
			if again, ok := ReadDuration(spelled); !ok || again != length {
				t.Errorf("%s is spelled %s, which is read as %s, %t", length, spelled, again, ok)
			}
		}
	})
}

func FuzzSpans(f *testing.F) {
	clocks := fuzzedClocks(f, "")
	for _, text := range []string{"1s", "15m", "1h", "2H", "1d", "1w", "3mo", "7m"} {
		for zone := range clocks {
			f.Add(text, uint32(1772955000), uint8(zone)) // summer time begins in New York
			f.Add(text, uint32(1793514600), uint8(zone)) // and ends
		}
	}
	f.Fuzz(func(t *testing.T, text string, seconds uint32, choice uint8) {
		span, err := ParseSpan(text)
		if err != nil {
			return
		}
		at, zone := int64(seconds), clocks[int(choice)%len(clocks)].Zone
		startAt := func(at int64) int64 { return span.Start(time.Unix(at, 0), zone) }
		start := startAt(at)
		if end := span.End(start, zone); start > at || at >= end || startAt(start) != start || startAt(end-1) != start || startAt(end) != end {
			t.Errorf("in %s, the window of %s at %d is from %d to %d", zone, text, at, start, end)
		}
	})
}
