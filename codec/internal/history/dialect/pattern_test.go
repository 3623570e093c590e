package dialect

import (
	"fmt"
	"strings"
	"testing"

	"github.com/showdown/showdown/engine/deal"
)

// seated returns a parser that has begun a deal with the given players.
func seated(d *dialect, names ...string) *parser {
	p := &parser{Deal: new(deal.Deal)}
	p.begin(d, nil)
	for i, name := range names {
		p.addSeat(fmt.Append(nil, i+1), []byte(name), 0)
	}
	return p
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ pattern, line, want string }{ // SEAT AMOUNTS TEXTS CARDS ALL-IN, or "" for no match
		{"{player} bets {amount}{all-in}", "a  BETS$5 and is all-in.", "0 [5 0] [ ]  true"},
		{"{player} bets {amount}", "a bets bets 2", "1 [2 0] [ ]  false"},
		{"{player} bets {amount}", "a bets 2 more", ""},
		{"{player} bets {amount}", "b bets 2", ""},
		{"Seat {seat} has {cards}", "Seat 2: a bets has [As 10d] [2c]", "1 [0 0] [ ] AsTd2c false"},
		{"Seat {seat} has {cards}", "Seat 3: a has [As]", ""},
		{"Board {cards}", "Board [As 1x]", ""},
		{"{text}:{text}", "x:y:z", "1 [0 0] [x y:z]  false"},
		{"{name}:{text}", "x:y:z", "1 [0 0] [x:y z]  false"},
		{"{words}#{id}", "one two three #A-1", "1 [0 0] [A-1 ]  false"},
		{"{words}#{id}", "one two three four #A-1", ""},
	} {
		p, got := seated(winning, "a", "a bets"), ""
		if p.matches(compile(c.pattern), []byte(c.line), cursor{}) {
			got = fmt.Sprintf("%d %v %s %s %t", p.seat, p.amounts[:2], p.texts[:2], p.cards.Append(nil), p.allIn)
		}
		if got != c.want {
			t.Errorf("%q on %q: got %q, want %q", c.pattern, c.line, got, c.want)
		}
	}
}

// A rule that reads a line again could take exponential time, and this test would not end.
func TestLongLinesThatRepeatAPattern(t *testing.T) {
	for _, d := range dialects {
		for _, part := range []string{"a wins 1.", "a is sitting out", "a b is sitting out ", "Player  ", "a ", "x", " ", "[", "a posts blind "} {
			p := seated(d, "a", "a a", "a a a")
			p.Table = []byte("T")
			if line := strings.Repeat(part, (maxLine-8)/len(part)) + " gets $5"; p.read([]byte(line)) && p.err == nil && len(p.Actions) > 0 {
				t.Errorf("%s takes %q, repeated, for play", d.site, part)
			}
		}
	}
}

func TestOther(t *testing.T) {
	for head, want := range map[string]string{
		"PokerStars Tournament #123, No Limit Hold'em":                  "summary of a tournament",
		"Winamax Poker - Tournament summary : Soir(1)":                  "summary of a tournament",
		"Full Tilt Poker Game #1234567: Table Fir":                      "another site, Full Tilt",
		"Acorn Poker Hand #12345: Hold'em - 2025/01/01 10:00":           "another site, Acorn Poker",
		"Main PokerStars n°12345678 : Hold'em - 01/01/2025 10:00:00 ET": "another language",
		"Ada: calls $5\n*** FLOP *** [2c 3c 4c]":                        "part of a hand history",
		"PokerStars Hand #1: Hold'em\n":                                 "",
		"Ada: AsKsQsJsTs":                                               "",
	} {
		got, isSummary := Other([]byte(head))
		if !strings.Contains(got, want) || want == "" && got != "" || isSummary != strings.HasPrefix(want, "summary") {
			t.Errorf("%q: got %q, %t", head, got, isSummary)
		}
	}
}
