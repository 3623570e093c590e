package dialect

import (
	"fmt"
	"testing"
)

// starsByPatterns is the oracle: PokerStars without its fast path.
var starsByPatterns = &dialect{site: pokerStars.site, listsAll: true, play: pokerStars.play, summary: pokerStars.summary}

func FuzzFastPath(f *testing.F) {
	for _, name := range []string{"Ada", "Bo: folds", "Seat 3", "x (5 in chips)", "Bo (button)", "é", "*** FLOP", "B"} {
		for _, line := range []string{
			name + ": folds", name + ": checks", "Bo: folds", "Seat 3: " + name + "2 ($1,000.50 in chips)", "Seat 3: " + name + " (5 in chips)",
			name + ": calls $1.50", name + ": calls  $1", name + ": bets 5 and is all-in", name + ": bets 5 and more", name + ": raises €2 to €4", name + ": raises 2 to",
			name + ": raises 2 to 4 and is all-in", name + ": posts small blind 5", name + ": posts big blind 1,000", name + ": posts the ante 1 USD",
			"*** HOLE CARDS ***", "*** SUMMARY ***", "*** SHOW DOWN ***", "*** FLOP *** [2c 3d 4h]", "*** TURN *** [2c 3d 4h] [5s] x", "*** RIVER *** [2c 3x]",
			"Seat 3:  Cy  (5 in chips)", "Seat 3: Cy (5 in chips) out of hand (9 in chips)", "Seat 3: Cy (five in chips)",
			"Seat 2: " + name + " (button) (small blind) folded before Flop", "Seat 1: " + name + " folded on the Turn", "Seat 2: " + name + " mucked",
		} {
			f.Add(name, line, false)
			f.Add(name, line, true)
		}
	}
	f.Fuzz(func(t *testing.T, name, line string, summarised bool) {
		text := trim([]byte(line))
		if len(text) == 0 || name == "" || name == "Bo" {
			t.Skip()
		}
		state := func(d *dialect) string {
			p := seated(d, "Bo", name)
			p.summarised = summarised
			if !p.read(text) || p.err != nil {
				return "bad"
			}
			return fmt.Sprintf("%+v %+v %+v %s %v %t %t", p.seats, p.Seats, p.Actions, p.currency, p.Boards, p.dealt, p.summarised)
		}
		if got, want := state(pokerStars), state(starsByPatterns); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	})
}

func BenchmarkFastPath(b *testing.B) {
	play := [][]byte{[]byte("Seat 1: Ada ($100 in chips)"), []byte("Seat 2: Ben ($98.50 in chips)"), []byte("Ada: checks"), []byte("Ben: folds")}
	summary := []byte("Seat 2: Ben (big blind) folded on the Flop")
	for name, d := range map[string]*dialect{"fast": pokerStars, "patterns": starsByPatterns} {
		b.Run(name, func(b *testing.B) {
			p := seated(d)
			for b.Loop() {
				p.begin(d, nil)
				for _, line := range play {
					p.read(line)
				}
				p.summarised = true
				p.read(summary)
			}
		})
	}
}
