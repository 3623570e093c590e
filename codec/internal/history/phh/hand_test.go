package phh

import (
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/engine/deal"
)

// dealText takes actions that are apart by commas.
func dealText(variant, fields, actions string) string {
	return "variant = '" + variant + "'\n" + fields + "\nactions = ['" + strings.ReplaceAll(actions, ",", "', '") + "']\n"
}

func replay(t *testing.T, text string) (*deal.Outcome, error) {
	t.Helper()
	var r dealReader
	if _, err := r.parse([]byte(text)); err != nil {
		t.Fatal(err)
	}
	d, o := new(deal.Deal), new(deal.Outcome)
	if err := r.hand.fill(d); err != nil {
		return nil, err
	}
	return o, o.Replay(d)
}

const (
	headsUp   = "starting_stacks = [50, 50]\nblinds_or_straddles = [1, 2]\n"
	dealt     = "d dh p1 AsAh,d dh p2 KsKh,"
	allIn     = "p2 cbr 50,p1 cc,"
	limp      = "p2 cc,p1 cc,"
	check     = "p1 cc,p2 cc,"
	shove     = "p1 cbr 48,p2 cc,"
	checkDown = dealt + limp + "d db 2c7d9h," + check + "d db Js," + check + "d db 3s," + check
)

func TestBoards(t *testing.T) {
	const sideBySide = "2c7d9hJs3s 4c5d8hTsQd"
	for actions, want := range map[string]string{
		allIn + "d db 2c7d9h,d db Js,d db 3s,d db 4c5d8h,d db Ts,d db Qd":                   sideBySide,
		allIn + "d db 2c7d9hJs3s,d db 4c5d8h10sQd":                                          sideBySide,
		allIn + "d db 2c7d9hJs3s4c5d8hTsQd":                                                 sideBySide,
		limp + "d db 2c7d9h,d db 4c5d8h," + shove + "d db Js,d db Ts,d db 3s,d db Qd":       sideBySide,
		limp + "d db 2c7d9h4c5d8h," + shove + "d db JsTs,d db 3sQd":                         sideBySide,
		limp + "d db 2c7d9h," + shove + "d db Js,d db 3s,d db Ts,d db Qd":                   "2c7d9hJs3s 2c7d9hTsQd",
		limp + "d db 2c7d9h," + check + "d db Js," + shove + "d db 3s,d db Ts,d db Qd":      "2c7d9hJs3s 2c7d9hJsTs 2c7d9hJsQd",
		limp + "d db 2c7d9h," + shove + "d db Js,d db 3s,d db Ts":                           "2c7d9hJs3s 2c7d9hTs partial",
		allIn + "d db 2c7d9h,d db Js,d db 3s,d db 4c5d8h":                                   "2c7d9hJs3s 4c5d8h partial",
		limp + "d db 2c7d9h," + check + "d db Js," + check + "d db 3s," + shove + "d db Ts": errBoards.Error(),
	} {
		var got []string
		if o, err := replay(t, dealText("NT", headsUp, dealt+actions)); err != nil {
			got = []string{err.Error()}
		} else {
			for _, board := range o.Boards {
				got = append(got, string(board.Append(nil)))
			}
			if o.Partial {
				got = append(got, "partial")
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", actions, got, want)
		}
	}
}

func TestEveryPrefixIsPartial(t *testing.T) {
	const three = "starting_stacks = [50, 50, 50]\nblinds_or_straddles = [1, 2]"
	for _, c := range []struct{ variant, fields, actions string }{
		{"NT", headsUp, checkDown},
		{"NT", headsUp, dealt + allIn + "p1 sm -,p2 sm -,d db 2c7d9h,d db Js,d db 3s"},
		{"NT", headsUp, dealt + allIn + "d db 2c7d9h,d db 4c5d8h,d db Js,d db Ts,d db 3s,d db Qd"},
		{"NT", three, dealt + "d dh p3 QsQh,p3 f,p3 sm -," + check + "d db 2c7d9h," + check + "d db Js," + check + "d db 3s," + check},
		{"N2L1D", headsUp, "d dh p1 2c3c4c5c7d,d dh p2 2d3d4d5d8c," + limp + "p1 sd,p2 sd," + check},
		{"N2L1D", headsUp, "d dh p1 2c3c4c5c7d,d dh p2 2d3d4d5d8c," + allIn + "p1 sd,p2 sd 8c,d dh p2 7c"},
		{"F7S", "starting_stacks = [1, 9]\nantes = [1, 1]", "d dh p1 2c3c4c,d dh p2 2d3d4d,d dh p1 5c7d8d9d,d dh p2 5d7c8c,d dh p2 9c"},
	} {
		actions := strings.Split(strings.TrimSuffix(c.actions, ","), ",")
		for count := range len(actions) + 1 {
			text := dealText(c.variant, c.fields, strings.Join(actions[:count], ","))
			if o, err := replay(t, text); err != nil || o.Partial != (count < len(actions)) {
				t.Errorf("%d of %d actions are misjudged, with the error %v:\n%s", count, len(actions), err, text)
			}
		}
	}
}

func TestMuckedHands(t *testing.T) {
	request := recordtest.Request("holdem", "won")
	for ending, want := range map[string][]string{
		"p1 sm -,p2 sm": {"p1|4", "p2|0"},
		"p2 sm -,p1 sm": {"p2|4"},
	} {
		if got := recordtest.Read(open, request, dealText("NT", headsUp, checkDown+ending), 64); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", ending, got, want)
		}
	}
}

func TestTrimmedAntes(t *testing.T) {
	for fields, want := range map[string]string{
		"starting_stacks = [2, 50]\nantes = [5, 5]\nante_trimming_status = true":  "4",
		"starting_stacks = [2, 50]\nantes = [5, 5]\nante_trimming_status = false": "7",
		headsUp + "antes = [0, 2]\nante_trimming_status = true":                   "4",
		headsUp + "antes = [0, 2]": "6",
	} {
		o, err := replay(t, dealText("NT", fields, checkDown))
		if err != nil {
			t.Fatal(err)
		}
		if o.Total.String() != want || o.Players[0].Won != o.Total {
			t.Errorf("%q: %s is won of %s, want all of %s", fields, o.Players[0].Won, o.Total, want)
		}
	}
}

func TestPayouts(t *testing.T) {
	for fields, want := range map[string]deal.Verdict{
		"":                              deal.Unknown,
		"finishing_stacks = [52, 48]":   deal.OK,
		"finishing_stacks = [48, 52]":   deal.WrongWinner,
		"finishing_stacks = [51.8, 48]": deal.WrongAmount,
		"finishing_stacks = [51.8, 48]\ncurrency = 'USD'": deal.OK,
		"winnings = [3.8, 0]":                             deal.OK,
		"winnings = [5, 0]":                               deal.WrongAmount,
		"winnings = [0, 4]":                               deal.WrongWinner,
	} {
		o, err := replay(t, dealText("NT", headsUp+fields, checkDown))
		if err != nil {
			t.Fatal(err)
		}
		if got, detail := o.Audit(); got != want {
			t.Errorf("%q: got %s (%s), want %s", fields, got, detail, want)
		}
	}
}

func TestColumns(t *testing.T) {
	const date = "year = 2024\nmonth = 7\nday = 4\n"
	request := recordtest.Request("holdem", "time", "site", "input.hand", "stakes", "currency")
	for fields, want := range map[string]string{
		"": "p1||phh||1/2|chips",
		"venue = 'Rio'\nhand = 17\ncurrency_symbol = '€'": "p1||rio|17|1/2|EUR",
		"time = 20:30:00":        "p1||phh||1/2|chips",
		date:                     "p1|2024-07-04T00:00:00Z|phh||1/2|chips",
		date + "time = 20:30:00": "p1|2024-07-04T20:30:00Z|phh||1/2|chips",
		date + "time = 20:30:00\ntime_zone = 'America/New_York'": "p1|2024-07-05T00:30:00Z|phh||1/2|chips",
		date + "time = 20:30:00\ntime_zone_abbreviation = 'CET'": "p1|2024-07-04T18:30:00Z|phh||1/2|chips",
		date + "time_zone = 'No/Where'":                          "p1||phh||1/2|chips",
	} {
		if got := recordtest.Read(open, request, dealText("NT", headsUp+fields, checkDown), 64); len(got) != 2 || got[0] != want {
			t.Errorf("%q: got %q, want %s first", fields, got, want)
		}
	}
}
