package history

import (
	"fmt"
	"testing"
	"time"
)

func TestReadStart(t *testing.T) {
	for text, want := range map[string]string{
		"2025/07/03 20:15:00 ET":                          "2025-07-03 20:15:00 -0400",
		"2025/01/03 20:15:00 ET":                          "2025-01-03 20:15:00 -0500",
		"2025/07/03 20:15:00 CET":                         "2025-07-03 20:15:00 +0200",
		"2025/07/04 5:45:00 IST [2025/07/03 20:15:00 ET]": "2025-07-03 20:15:00 -0400",
		"2025/11/02 6:30:00 CET [2025/11/02 1:30:00 ET]":  "2025-11-02 01:30:00 -0400",
		"2025/11/02 7:30:00 CET [2025/11/02 1:30:00 ET]":  "2025-11-02 07:30:00 +0100",
		"Monday, August 04, 10:11:12 EDT 2025":            "2025-08-04 10:11:12 -0400",
		"*** 07 06 2025 21:22:23":                         "2025-06-07 21:22:23",
		"09-Apr-2025 01:02":                               "2025-04-09 01:02:00",
		"2025/07/03 20:15:00 IST":                         "unknown",
		"2025/02/30 20:15:00":                             "unknown",
		"2025/02/03 24:15:00":                             "unknown",
		"2025/02/03":                                      "no time",
		"Level I (10/20)":                                 "no time",
		"":                                                "no time",
	} {
		start, ok := ReadStart([]byte(text))
		got := start.Wall.Format(time.DateTime)
		switch {
		case !ok:
			got = "no time"
		case start.Wall.IsZero():
			got = "unknown"
		case start.Zone != nil:
			got += start.Wall.In(start.Zone).Format(" -0700")
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestGameIn(t *testing.T) {
	for text, want := range map[string]string{
		"Omaha Night, Hold'em No Limit": "holdem 2", "6+ Hold'em": "shortdeck 2", "PLO-5": "omaha 5", "OmahaHL": "omaha-hi-lo 4",
		"5 Card Omaha Hi/Lo": "omaha-hi-lo 5", "Omaha 5 Hi/Lo": "omaha-hi-lo 5", "Omaha High Low": "omaha-hi-lo 4", "HORSE (Razz Limit)": "razz 7",
		"7 Card Stud Hi-Lo": "stud-hi-lo 7", "5 Card Stud": "five-card-stud 5", "Triple Draw 2-7": "triple-draw 5",
		"Triple Draw A-5": "other 0", "Double Hold'em": "other 0", "Canasta": "other 0",
	} {
		if game := GameIn([]byte(text)); fmt.Sprint(game.Name, " ", game.Hole) != want {
			t.Errorf("%q: got %s with %d cards", text, game.Name, game.Hole)
		}
	}
}
