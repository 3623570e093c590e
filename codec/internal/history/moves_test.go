package history_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
)

// describeDeals returns what describe says of each deal.
func (v variant) describeDeals(t *testing.T, describe func(*deal.Outcome) string) string {
	t.Helper()
	var deals []string
	defer history.WatchAudits(func(o *deal.Outcome) { deals = append(deals, describe(o)) })()
	recordtest.Read(formatOf(v.name).ReadText, auditRequest(), v.text(t), record.MaxSize)
	if len(deals) == 0 {
		t.Fatalf("%q has no deal", v)
	}
	return strings.Join(slices.Compact(deals), "; ")
}

func TestMovesAddUp(t *testing.T) {
	cases, err := os.ReadDir("testdata/cases")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, file := range cases {
		names = append(names, "cases/"+file.Name())
	}
	for _, file := range siteFiles {
		names = append(names, file.name)
	}
	for _, name := range names {
		with(name).describeDeals(t, func(o *deal.Outcome) string {
			put, won := map[*deal.Player]deal.Amount{}, map[*deal.Player]deal.Amount{}
			for _, move := range o.AppendMoves(nil) {
				switch move.Kind {
				case deal.Collect:
					won[move.Player] += move.Amount
				case deal.Return:
					put[move.Player] -= move.Amount
				default:
					put[move.Player] += move.Amount
				}
			}
			for i := range o.Players {
				if p := &o.Players[i]; put[p] != p.Put || won[p] != p.Won {
					t.Errorf("%s: the moves of %s put in %s and win %s, want %s and %s", name, p.Name, put[p], won[p], p.Put, p.Won)
				}
			}
			return ""
		})
	}
}

func describeButton(o *deal.Outcome) string {
	if o.Button == deal.NoNumber {
		return "none"
	}
	for _, seat := range o.Seats {
		if seat.Number == o.Button {
			return fmt.Sprintf("%d %s", o.Button, seat.Name)
		}
	}
	return fmt.Sprintf("%d dead", o.Button)
}

func TestButtons(t *testing.T) {
	const dealer, summary = "Dealer [ME]", "*** HOLE"
	for _, c := range []struct {
		variant
		want string
	}{
		{with("pokerstars-cash.txt"), "1 Ada; 4 Dot"},
		{with("pokerstars-cash.txt", "Seat #1", "Seat #9"), "9 dead; 4 Dot"},
		{with("pokerstars-stud.txt"), "none"},
		{with("ggpoker.txt"), "1 ab12"},
		{with("wpn.txt"), "1 Ada"},
		{with("wpn-old.txt"), "1 Ada"},
		{with("winamax.txt"), "1 Ada"},
		{with("winamax.txt", "Seat #1", "Seat #0", "Seat 1", "Seat 0"), "0 Ada"},
		{with("888.txt"), "1 Ada"},
		{with("partypoker.txt"), "1 Ada"},
		{with("partypoker-export.txt"), "1 Ada"},
		{with("bovada.txt"), "1 Dealer [ME]"},
		{with("bovada.txt", dealer, "Small Blind [ME]"), "-2 dead"},
		{with("bovada.txt", dealer, "Small Blind [ME]", summary, "Set dealer [6]\n"+summary), "6 dead"},
		{with("ipoker.xml"), "none"},
		{with("ipoker.xml", `name="Ben"`, `name="Ben" dealer="1"`), "2 Ben"},
		{with("pokernow.csv"), "1 Ada"},
		{with("pokernow.csv", `(dealer: ""Ada @ a1"")`, "(dead button)"), "-2 dead"},
		{with("deals.ohh"), "none"},
		{with("deals.ohh", `"players"`, `"dealer_seat": 5, "players"`, `"name": "Ada"`, `"name": "Ada", "seat": 5`), "5 Ada"},
		{with("cases/no-zone.phh"), "2 p2"},
		{with("cases/no-zone.phh", "variant", "seats = [7, 3]\nvariant"), "3 p2"},
	} {
		if got := c.describeDeals(t, describeButton); got != c.want {
			t.Errorf("%q: got %q, want %q", c.variant, got, c.want)
		}
	}
}

// describeStreets lists the kinds of move on each street, and the cards of each discard.
func describeStreets(o *deal.Outcome) string {
	var words []string
	moves := o.AppendMoves(nil)
	for i, move := range moves {
		if i == 0 || move.Street != moves[i-1].Street {
			words = append(words, move.Street.String()+":")
		}
		if words = append(words, move.Kind.String()); move.Kind == deal.Discard {
			words = append(words, "["+string(move.Cards.Append(nil))+"]")
		}
	}
	return strings.Join(words, " ")
}

func TestStreets(t *testing.T) {
	const called, showdown, walk = "preflop: blind blind raise call ", "river: show show collect", "preflop: blind blind fold return collect"
	const flopBets = `"Flop", "cards": ["2c", "7d", "9h"], "actions": [{"player_id": 1, "action": "Check"}, {"player_id": 0, "action": "Check"}]`
	bombPot := with("deals.ohh", `"Post SB"`, `"Post Ante"`, `"Post BB"`, `"Post Ante"`, `"Raise"`, `"Post Ante"`, `"Call"`, `"Post Ante"`,
		`"Flop", "cards": ["2c", "7d", "9h"]`, flopBets)
	for _, c := range []struct {
		variant
		want string
	}{
		{with("pokerstars-cash.txt"), "preflop: blind blind fold raise raise call river: show show show collect collect; " +
			"preflop: blind blind call check flop: bet call return river: show show collect collect; " + called + "river: show show"},
		{with("pokerstars-stud.txt"), "third: ante ante ante blind raise call call fourth: check check check seventh: bet call call show show show collect collect"},
		{with("pokerstars-badugi-final.txt"), "predraw: blind blind raise raise call first-draw: discard [????] discard [9s] " +
			"second-draw: discard [??] discard [] third-draw: discard [] discard [] show show collect"},
		{with("ggpoker.txt"), "preflop: blind blind blind raise fold call " + showdown},
		{with("wpn.txt"), called + "flop: check check " + showdown},
		{with("wpn-old.txt"), called + "flop: check check " + showdown},
		{with("winamax.txt"), "preflop: ante ante blind blind raise call return " + showdown},
		{with("888.txt"), called + showdown},
		{with("partypoker.txt"), called + "return " + showdown},
		{with("partypoker-export.txt"), called + showdown},
		{with("bovada.txt"), called + "flop: check check " + showdown},
		{with("ipoker.xml"), called + "river: collect"},
		{with("pokernow.csv"), walk + "; " + called + showdown},
		{with("deals.ohh"), called + showdown + "; " + walk},
		{bombPot, "preflop: ante ante ante ante flop: check check " + showdown + "; preflop: ante ante fold collect"},
		{with("cases/no-zone.phh"), called + showdown},
		{with("cases/no-zone.phh", "antes = [0, 0]", "antes = [1, 1]", "cbr 100", "cbr 99"), "preflop: ante blind ante blind raise call " + showdown},
		{with("cases/no-zone.phh", `"NT"`, `"N2L1D"`, "p1 AsAh", "p1 2c3c4c5c7d", "p2 KsKh", "p2 2d3d4d5d8c", "cbr 100", "cbr 10",
			`"p1 sm AsAh", "p2 sm KsKh", "d db 2c7d9h", "d db 3c", "d db Jd"`, `"p1 sd", "p2 sd 8c", "d dh p2 9c", "p1 cbr 5", "p2 f"`),
			"predraw: blind blind raise call first-draw: discard [] discard [8c] bet fold return collect"},
	} {
		if got := c.describeDeals(t, describeStreets); got != c.want {
			t.Errorf("%q:\ngot  %s\nwant %s", c.variant, got, c.want)
		}
	}
}
