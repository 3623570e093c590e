package dialect

import (
	"fmt"
	"testing"
)

// starsByPatterns is the oracle: PokerStars without its fast path.
var starsByPatterns = &dialect{site: pokerStars.site, statesBounties: true, listsAll: true, play: pokerStars.play, summary: pokerStars.summary}

func FuzzFastPath(f *testing.F) {
	for _, name := range []string{"Ada", "Bo: folds", "Seat 3", "x (5 in chips)", "Bo (button)", "é", "*** FLOP", "B"} {
		for _, line := range []string{
			name + ": folds", name + ": checks", "Bo: folds", "Seat 3: " + name + "2 ($1,000.50 in chips)", "Seat 3: " + name + " (5 in chips)",
			name + ": calls $1.50", name + ": calls  $1", name + ": bets 5 and is all-in", name + ": bets 5 and more", name + ": raises €2 to €4", name + ": raises 2 to",
			name + ": raises 2 to 4 and is all-in", name + ": posts small blind 5", name + ": posts big blind 1,000", name + ": posts the ante 1 USD",
			"*** HOLE CARDS ***", "*** SUMMARY ***", "*** SHOW DOWN ***", "*** FLOP *** [2c 3d 4h]", "*** TURN *** [2c 3d 4h] [5s] x", "*** RIVER *** [2c 3x]",
			"Seat 3:  Cy  (5 in chips)", "Seat 3: Cy (5 in chips) out of hand (9 in chips)", "Seat 3: Cy (five in chips)",
			"Seat 2: " + name + " (button) (small blind) folded before Flop", "Seat 1: " + name + " folded on the Turn", "Seat 2: " + name + " mucked",
			"Seat 2: " + name + " (big blind) folded on the Flop", "Seat 2: " + name + " collected ($5)", "Seat 2: " + name + " showed [As Kd] and won (7) with a pair", "Seat 7: " + name,
			name + " collected $5 from pot", name + " collected 5 from side pot", name + ": shows [As Kd]", name + ": shows [As Kd] (a pair)", name + ": shows [As] and more",
			name + ": mucks hand", name + ": doesn't show hand", "Dealt to " + name + " [As Kd]", "Dealt to  " + name + "[As Kd] [2c]", "Dealt to " + name + " [As Kx", "Dealt to ",
			"Uncalled bet ($2) returned to " + name, "Uncalled bet (2) returned to " + name + "2", "Uncalled bet (2) returned to  " + name + ".",
			"Table ' It's ' 6-max (Play Money) Seat #3 is the button", "Table 'One", "Table 'One' Seat 12 is the button",
			"Total pot $14.50 | Rake $0.50", "Total pot  9 Main pot 5. Side pot 4. | Rake 0", "Total pot 9 | Tip 1", "Total pot none", "Board [2c 3d 4h]", "Board [2c 3d] x",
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
			return fmt.Sprintf("%+v %+v %s %t %t %t %t %q %q", p.seats, *p.Deal, p.currency, p.dealt, p.summarised, p.anyPaid, p.isPlayMoney, p.lines.payout, p.lines.pot)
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
