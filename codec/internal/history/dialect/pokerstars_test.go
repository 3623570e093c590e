package dialect

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/engine/deal"
)

func example(t testing.TB) (first, second string) {
	text, err := os.ReadFile("../../../../docs/examples/tournament.txt")
	if err != nil {
		t.Fatal(err)
	}
	first, second, _ = strings.Cut(string(text), "\n\n\n\n")
	return first, second
}

func read(rules, text string) []string {
	return recordtest.Read(open, recordtest.Request(rules, "hand", "board", "deal", "game", "table", "tournament"), text, 64)
}

var secondRecords = []string{
	"Bo: the [2nd]|JcAd|AsTdKc4hQs|1002|holdem|77 1|77", "Cleo|JhJs|AsTdKc4hQs|1002|holdem|77 1|77",
}

func TestTournament(t *testing.T) {
	first, second := example(t)
	want := append([]string{
		"Amy|Qc7d|QdJd9dKc6d|1001|holdem|77 1|77", "Bo: the [2nd]|5dAh|QdJd9dKc6d|1001|holdem|77 1|77",
	}, secondRecords...)
	chat := "Cleo said, \"PokerStars Hand #5: x\"\nCleo said, \"*** SUMMARY ***\"\nAmy: calls 100"
	for name, text := range map[string]string{
		"clean":        first + "\n\n\n" + second,
		"crlf":         strings.ReplaceAll(first+"\n\n"+second, "\n", " \r\n"),
		"joined files": "\uFEFF" + first + "\uFEFF" + second,
		"e-mail":       "*********** # 1 **************\n" + first + "\n*********** # 2 **************\n" + second,
		"chat":         strings.Replace(first, "Amy: calls 100", chat, 1) + "\n" + second,
		"sitting out":  strings.Replace(first, "Amy: posts", "Seat 4: Dev (9 in chips) out of hand (moved)\nAmy: posts", 1) + "\n" + second,
	} {
		if got := read("holdem", text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestCutDealNeverSpoilsTheNext(t *testing.T) {
	first, second := example(t)
	// Beyond this, only words that carry no cards are lost.
	for cut := 1; cut < strings.LastIndex(first, "folded")+len("folded"); cut++ {
		for _, broken := range []string{first[:cut], first[cut:] + "\n"} {
			got := read("holdem", broken+second)
			if len(got) != 3 || !strings.HasPrefix(got[0], "1: ") && !strings.HasPrefix(got[0], "2: ") || !slices.Equal(got[1:], secondRecords) {
				t.Fatalf("%q: got %q", broken, got)
			}
		}
	}
}

func TestDealsWithPartsMissing(t *testing.T) {
	first, second := example(t)
	upToTurn, _, _ := strings.Cut(first, "*** TURN")
	_, headless, _ := strings.Cut(second, "\n")
	_, seatless, _ := strings.Cut(second, "big blind 100\n")
	for text, want := range map[string]string{
		upToTurn + headless:                             "1: the deal runs into another",
		upToTurn + seatless:                             "1: the deal runs into another",
		strings.Replace(first, "[5d Ah]", "[Qc Ah]", 1): "1: the card Qc is in two hands",
		strings.Replace(first, "[5d Ah]", "[5dAh]", 1):  "Bo: the [2nd]|5dAh|",
	} {
		if got := strings.Join(read("holdem", text), "\n"); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHeaders(t *testing.T) {
	for header, want := range map[string]string{
		"Hand #1: Tournament #9, $5+$5+$1 USD Hold'em No Limit - Level I (10/20) - 2026/01/01":                  "1 holdem 9",
		"Hand #1: Tournament #9, Freeroll  Omaha Hi/Lo Pot Limit - Match Round I, Level I (10/20) - 2026/01/01": "1 omaha-hi-lo 9",
		"Hand #1: Zoom Tournament #9, €1+€1 EUR 6+ Hold'em No Limit - Level I (10/20)":                          "1 shortdeck 9",
		"Game #22:  Mixed Hold'em/Omaha (Omaha Pot Limit, $1/$2 USD) - 2026/01/01":                              "22 omaha ",
		"Home Game Hand #3: {Omaha Club #4}  HORSE (Razz Limit, $1/$2)":                                         "3 razz ",
		"Zoom Hand #4:  Triple Draw 2-7 Lowball Limit ($1/$2)":                                                  "4 triple-draw ",
		"Hand #5:  7 Card Stud Hi/Lo Limit ($1/$2)":                                                             "5 stud-hi-lo ",
		"Hand #6:  Badugi Limit ($1/$2)":                                                                        "6 badugi ",
	} {
		p := parser{Deal: new(deal.Deal)}
		line := []byte("PokerStars " + header)
		rule, _ := p.findHeader(line, nil)
		p.begin(rule.dialect, line)
		rule.action(&p)
		if got := string(p.ID) + " " + p.Game.Name + " " + string(p.Tournament); got != want || !begins(line) {
			t.Errorf("%s: got %q", header, got)
		}
	}
}

func dealText(game, actions, summary string) string {
	return "PokerStars Hand #1:  " + game + " Limit ($1/$2)\nTable 'T's' 6-max\nSeat 1: a ($9 in chips)\nSeat 2: a (b) ($9 in chips)\n" +
		actions + "\n*** SUMMARY ***\n" + summary
}

func TestShowdowns(t *testing.T) {
	const down, board = "*** SHOW DOWN ***", "Board [2c 3c 4d 8h 9s]\n"
	for _, c := range []struct{ rules, text, want string }{
		{"holdem", dealText("Hold'em", down, board+"Seat 1: a showed [As] and lost\nSeat 2: a (b) (button) (small blind) mucked [?? ??]"), ""},
		{"holdem", dealText("Hold'em", "a: shows [As Ks]", board+"Seat 1: a collected ($1)\nSeat 2: a (b) folded on the River"), ""},
		{"holdem", dealText("Hold'em", down+"\na: shows [As Ks]", board+"Seat 1: a collected ($1)\nSeat 2: a (b) mucked"), "a|AsKs|2c3c4d8h9s|1|holdem|T's|"},
		{"holdem", dealText("Hold'em", "*** FIRST SHOW DOWN ***", "FIRST "+board+"SECOND Board [2c 3c 4d 8h Ts]\nSeat 1: a mucked\nSeat 2: a (b) showed [As Ks] and won"),
			"a (b)|AsKs|2c3c4d8h9s|1|holdem|T's|\na (b)|AsKs|2c3c4d8hTs|1/2|holdem|T's|"},
		{"holdem", dealText("Hold'em", down, board+"Seat 1: a showed [As Ks] and won\nSeat 2: a (b) mucked [2c Ah]"), `1: the card 2c is in the hand of "a (b)" and on the board`},
		{"holdem", dealText("Hold'em", down, "Seat 1: a showed [As Ks] and won\nSeat 2: a (b) mucked"), "1: the board has 0 cards at the showdown, or unknown ones, and needs 5"},
		{"holdem", dealText("7 Card Stud", down, "Board [2c]\nSeat 1: a showed [As Ks 3d 4d 5d 6d] and won\nSeat 2: a (b) mucked [Ah Kh 7d 8d]"), "a|AsKs3d4d5d6d|2c|1|stud|T's|"},
		{"deuce-seven", dealText("Single Draw 2-7 Lowball No", down, "Seat 1: a showed [7s 5s 4d 3d 2d] and won\nSeat 2: a (b) mucked"), "a|7s5s4d3d2d||1|single-draw|T's|"},
		{"omaha", dealText("5 Card Omaha Pot", down, board+"Seat 1: a showed [As Ks Qs Js] and won\nSeat 2: a (b) mucked"), ""},
		{"omaha-low", dealText("Omaha Pot", down, board+"Seat 1: a showed [As Ks Qs Js] and won\nSeat 2: a (b) mucked"), "1: omaha"},
	} {
		if got := strings.Join(read(c.rules, c.text), "\n"); got != c.want {
			t.Errorf("%s\ngot %q, want %q", c.text, got, c.want)
		}
	}
}

func FuzzChunks(f *testing.F) {
	first, second := example(f)
	recordtest.Fuzz(f, open, recordtest.Request("holdem", "deal", "table"), first[:200]+second,
		strings.Repeat(dealText("Hold'em", "*** SHOW DOWN ***", "Board [2c 3c 4d 8h 9s]\nSeat 1: a mucked [As Ks]\nSeat 2: a (b) mucked\n"), 2))
}
