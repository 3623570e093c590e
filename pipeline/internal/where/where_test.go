package where

import (
	"fmt"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/value"
)

func compile(t testing.TB, text string, interpretAll bool) (*Filter, error) {
	clock, err := value.NewClock("Europe/Berlin", "")
	if err != nil {
		t.Fatal(err)
	}
	return Compile([]string{text}, Options{Clock: clock, Choices: map[string][]string{"category": {"flush"}}, interpretAll: interpretAll})
}

// outcome is "true", "false" or the error.
func outcome(t *testing.T, text string, interpretAll bool, row map[string]string) string {
	filter, err := compile(t, text, interpretAll)
	if err != nil {
		return err.Error()
	}
	var cells [][]byte
	for _, column := range filter.Columns {
		cells = append(cells, []byte(row[column]))
	}
	holds, err := filter.Holds(cells)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(holds)
}

func TestExpressions(t *testing.T) {
	row := map[string]string{
		"stake": "0.10", "pot": "9", "big": "9007199254740993", "table": "north", "deal.id": "d1", "big blind": "2",
		"vip": "Yes", "time": "2026-03-01 20:15", "day": "03/01/2026", "ten": "10", "low": "9,5", "high": "10,5", "played": "26:30:00",
	}
	for text, want := range map[string]string{
		`stake == 0.1 and stake + 0.2 == 0.3`:                    "true",
		`played > "3:00" and played in ["26:30"]`:                "true",
		`played > duration("26h")`:                               "true",
		`low < high`:                                             "a comma could mark decimals",
		`low != high`:                                            "true",
		`stake == "0.1"`:                                         "false",
		`big == 9007199254740992`:                                "false",
		`pot < ten and pot > "10"`:                               "true",
		`pot % 2 == 1 and pot / 2 == 4.5 and -pot in [-9]`:       "true",
		`Table in ["north", "east"] and table not in ["west"]`:   "true",
		`deal.id startsWith "d" and $env["big blind"] == 2`:      "true",
		`upper(table) matches "^N" and len(table) == 5`:          "true",
		`vip and vip == true`:                                    "true",
		`time == "2026-03-01T19:15:00Z" and time > "2026-03-01"`: "true",
		`time + duration("1h") > "2026-03-01 21:00"`:             "true",
		`empty == 1 or empty != 1 or empty not in [1] or empty`:  "false",
		`empty + 1 > 0 or abs(empty) >= 0 or empty == ""`:        "false",
		`empty == nil and not (empty > 1) and (empty ?? 3) == 3`: "true",
		`table > 2`:             `column "table": "north" is not a number`,
		`table`:                 "neither true nor false",
		`day > "2026-01-01"`:    "--time-format dmy or mdy",
		`pot / 0 > 1`:           "division by zero",
		`stake = 2`:             "at character 7",
		`stake > 1 AND pot > 1`: "small letters",
		`stake + 1`:             "not a condition",
		`category == "Flush"`:   "choose from flush",
		`time > now()`:          "would change",
		`hour(time) == 1`:       "no function hour",
		strings.Repeat("pot > 1 or ", maxSize/10) + "true": "over the limit",
	} {
		if got := outcome(t, text, false, row); !strings.Contains(got, want) {
			t.Errorf("%.80s: got %.200s, want %s", text, got, want)
		}
	}
}

func TestFastPathAgreesWithTheInterpreter(t *testing.T) {
	cells := []string{"", "0", "2", "2.0", "02", ".5", "5.", "-2", "1e3", "999999999", "1234567890.5", "0.0000000001", "x", "true", "2026-03-01", "2026-03-01T00:00:00+01:00", "1/2/2026"}
	literals := []string{"2", "-2", "0.5", "1000", "0.0000000001", "1234567890.5", `"2"`, `"x"`, `""`, `"2026-03-01"`}
	texts := []string{"x", "not x", `x in [2, 0.5]`, `x not in [2, 1e3]`, `x in ["2", "x"]`, `x not in ["x"]`, "x in []"}
	for _, literal := range literals {
		for _, operator := range comparisons {
			texts = append(texts, "x "+operator+" "+literal, literal+" "+operator+" x")
		}
	}
	for _, text := range texts {
		for _, cell := range cells {
			row := map[string]string{"x": cell}
			if fast, plain := outcome(t, text, false, row), outcome(t, text, true, row); fast != plain {
				t.Errorf("%s for %q: got %s, want %s", text, cell, fast, plain)
			}
		}
	}
}

func TestExcludesOnlyWhatCannotHold(t *testing.T) {
	for text, want := range map[string]bool{
		`day == 2`: true, `day == 1`: false, `day == 2 and x > 1`: true, `day == 2 or x > 1`: false,
		`not (day == 1 or x > 1)`: true, `not (day == 1 and x > 1)`: false, `day > x`: false, `day > "2026-03-01"`: false,
	} {
		filter, err := compile(t, text, false)
		if err != nil {
			t.Fatal(err)
		}
		if got := filter.Excludes([][]byte{[]byte("1"), nil}); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func BenchmarkHolds(b *testing.B) {
	for name, interpretAll := range map[string]bool{"fast": false, "plain": true} {
		b.Run(name, func(b *testing.B) {
			filter, _ := compile(b, `stake >= 2 and table != "west"`, interpretAll)
			cells := [][]byte{[]byte("2.50"), []byte("north")}
			for b.Loop() {
				_, _ = filter.Holds(cells)
			}
		})
	}
}
