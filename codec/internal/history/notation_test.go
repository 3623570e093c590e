package history

import (
	"fmt"
	"testing"
	"time"
)

func TestCutMoney(t *testing.T) {
	for _, c := range []struct {
		notation   Notation
		text, want string // AMOUNT|CURRENCY|REST, or "" if it is no money
	}{
		{English, "$1,234.50 to", "1234.50|USD| to"},
		{English, "0.125", "0.125||"},
		{English, "1.250", "1.25||"},
		{English, "4.50€ + 1€", "4.50|EUR| + 1€"},
		{English, "\x805", "5|EUR|"},
		{English, "$7 CAD]", "7|CAD|]"},
		{English, "7 USDA", "7|| USDA"},
		{English, "7.", "7||."},
		{English, "1 500", "1|| 500"},
		{Local, "1.250", "1250||"},
		{Local, "1.234,5 $", "1234.50|USD|"},
		{Local, "$ 1\u00a0234,50", "1234.50|USD|"},
		{English, "0.00001", ""},
		{English, "99,999,999,999,999,999", ""},
		{English, "-5", ""},
		{English, "$", ""},
		{English, "", ""},
	} {
		got := ""
		if money, rest, ok := c.notation.Cut([]byte(c.text)); ok {
			got = fmt.Sprintf("%s|%s|%s", money.Amount, money.Currency, rest)
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestStakesIn(t *testing.T) {
	for text, want := range map[string]string{
		"No Limit ($0.50/$1 USD)": "[0.50 1] USD", "(10/50/100)": "[50 100] ", "6-max 1€/2€ 3/4": "[1 2] EUR", "Hi/Lo": "[0 0] ",
	} {
		if stakes, currency := English.StakesIn([]byte(text)); fmt.Sprint(stakes, " ", currency) != want {
			t.Errorf("%q: got %v %q", text, stakes, currency)
		}
	}
}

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
