package history_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/history/dialect"
	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/record"
)

// playersOf returns a line for each player of each deal, and for each bad record.
func playersOf(name, text string) []string {
	request := recordtest.Request("", strings.Fields("deal seat position put_in won cash_out net pot verdict")...)
	request.History = record.History{Table: record.Players}
	return recordtest.Read(formatOf(name).ReadText, request, text, record.MaxSize)
}

// A lineMaker invents lines that no site writes.
type lineMaker struct {
	*rand.Rand
	player string
}

func (m lineMaker) oneOf(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m lineMaker) harmless() string {
	verb, noun := m.oneOf("throws", "orders", "unlocks", "is sent", "admires"), m.oneOf("a tomato", "an avatar", "the trophy", "a coffee")
	return m.oneOf(
		fmt.Sprintf("%s %s %s", m.player, verb, noun),
		fmt.Sprintf("%s %s %s in %d seconds", m.player, verb, noun, m.IntN(90)),
		fmt.Sprintf("Someone %s %s", verb, noun),
		fmt.Sprintf("Happy hour ends after %d more deals", m.IntN(900)),
		fmt.Sprintf("The jackpot stands at $%d", m.IntN(90_000)),
	)
}

// telling ties an amount or cards to the player.
func (m lineMaker) telling() string {
	verb := m.oneOf("tips", "is granted", "forfeits", "redeems", "swaps", "insures for")
	object := fmt.Sprintf(m.oneOf("$%d", "%d", "(%d)", "%d.50", "[€%d]", "%d chips", "₮%d"), 1+m.IntN(500))
	object = m.oneOf(object, object, object, "[Qs]", "9h 9c", "K♦", "AhKh")
	return m.oneOf(
		fmt.Sprintf("%s %s %s", m.player, verb, object),
		fmt.Sprintf("The house %s %s for %s", verb, object, m.player),
		fmt.Sprintf("Promotion (%s) is %s", m.player, object),
	)
}

// playedLines returns the lines of a file, and the indexes of those in which that player bets or folds.
func playedLines(text, player string) (lines []string, played []int) {
	lines = strings.SplitAfter(text, "\n")
	for i, line := range lines {
		_, after, _ := strings.Cut(strings.ToLower(line), strings.ToLower(strings.Trim(player, `"`)))
		isPlay := func(verb string) bool { return strings.Contains(after, verb) }
		if !strings.HasPrefix(line, "Seat ") && slices.ContainsFunc([]string{"call", "raise", "allin", "all-in", "bets", "checks"}, isPlay) {
			played = append(played, i)
		}
	}
	return lines, played
}

// actors has a player of each site, as its lines spell the name.
var actors = map[string]string{"ggpoker.txt": "Hero", "clubgg.txt": "Hero", "coinpoker.txt": "Hero", "bovada.txt": "Dealer [ME]", "pokernow.csv": `"Ada @ a1"`}

func TestMadeUpLines(t *testing.T) {
	for _, c := range siteFiles {
		if c.format != textSites && c.format != &dialect.PokerNow { // The others have fields in place of lines.
			continue
		}
		maker, text := lineMaker{rand.New(rand.NewPCG(27, 1)), "Ada"}, siteFile(t, c.name)
		if actor, ok := actors[c.name]; ok {
			maker.player = actor
		}
		lines, played := playedLines(text, maker.player)
		want := playersOf(c.name, text)
		changed := func(at, replaced int, line string) []string {
			if c.format == &dialect.PokerNow {
				line = `"` + strings.ReplaceAll(line, `"`, `""`) + `",2025-11-10T20:00:05.250Z,105`
			}
			return playersOf(c.name, strings.Join(slices.Concat(lines[:at], []string{line + "\n"}, lines[at+replaced:]), ""))
		}
		isRefused := func(got []string) bool {
			return slices.ContainsFunc(got, func(line string) bool { return strings.Contains(line, "is not understood") })
		}
		for range 200 {
			at := played[maker.IntN(len(played))]
			if line := maker.harmless(); !slices.Equal(changed(at, 0, line), want) {
				t.Fatalf("%s with %q: got %q", c.name, line, changed(at, 0, line))
			}
			if line := maker.telling(); !isRefused(changed(at, 0, line)) {
				t.Fatalf("%s with %q: got %q", c.name, line, changed(at, 0, line))
			}
			// A line in place of a bet moves money, even if it names no amount.
			if line := maker.harmless(); strings.Contains(strings.ToLower(lines[at]), "call") && !isRefused(changed(at, 1, line)) {
				t.Fatalf("%s with %q in place of %q: got %q", c.name, line, lines[at], changed(at, 1, line))
			}
		}
	}
}

// No sum can show that money apart from the pot is missing.
func TestLinesAboutSideMoney(t *testing.T) {
	for line, isRefused := range map[string]bool{
		"Jackpot winner: Ada": true, "Bad beat jackpot of $5,000 paid to the losing hand": true, "Big blind pays insurance premium $5": true,
		"Ada cashed out the hand": true, "Eve: cashes out for $200": true, "Ada is disconnected for 30s": false, "Ada declines insurance": false,
	} {
		got := auditOf(t, textSites, withLine(siteFile(t, "pokerstars-stud.txt"), "*** RIVER", line))
		if isRefused != strings.Contains(got, "is not understood") || !isRefused && got != "" {
			t.Errorf("%q: got %q", line, got)
		}
	}
}

func TestMessagesNameTheCause(t *testing.T) {
	const log = "pokernow.csv"
	oldestFirst := strings.Split(strings.TrimSpace(siteFile(t, log)), "\n")
	slices.Reverse(oldestFirst[1:])
	stars := siteFile(t, "pokerstars-stud.txt")
	for _, c := range []struct{ name, text, want string }{
		{log, strings.Join(oldestFirst, "\n") + "\n", "has its oldest line first"},
		{log, with(log, `"-- ending hand #1 --"`, "Hello").text(t), "no line that ends it"},
		{"a.txt", strings.Split(stars, "*** RIVER")[0], "cut short before its summary"},
		{"a.txt", strings.Split(stars, "ets €4")[0], "cut short"},
		{"a.txt", with("ggpoker.txt", "Seat 2: Hero (small blind) showed [Ac Ad] and won ($57) with a pair of Aces\n", "").text(t), `no line for "Hero"`},
		{"a.txt", strings.Replace(stars, "Cy: calls €2", "Dot: calls €2", 1), `"Dot" plays in line 15, and has no seat`},
		{"a.txt", strings.Replace(stars, "Cy: calls €2", "Cy: \xe8\xe4\xb8\xf2 2", 1), "--encoding"},
		{"a.txt", strings.Replace(stars, "Cy: calls €2", "Cy: goes along", 1), `line 15 is not understood: "Cy: goes along", and without it`},
	} {
		if got := auditOf(t, formatOf(c.name), c.text); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestMoneyApartFromThePot(t *testing.T) {
	nets := map[string]float64{}
	for _, line := range playersOf("a.csv", siteFile(t, "cases/pokernow-7-2-bounty.csv")) {
		cells, net := strings.Split(line, "|"), 0.0
		if _, err := fmt.Sscan(cells[7], &net); err != nil || cells[9] != "ok" {
			t.Fatalf("%s: %v", line, err)
		}
		nets[cells[0]] += net
	}
	if got := fmt.Sprint(nets); got != "map[Ada:-12 Ben:-11 Cy:23]" {
		t.Errorf("got %s", got)
	}
}

func TestACancelledDealIsNoBadRecord(t *testing.T) {
	if got := auditOf(t, textSites, siteFile(t, "cases/pokerstars-cancelled-one-seat.txt")); !strings.Contains(got, "|unknown|") {
		t.Errorf("got %q", got)
	}
}

func TestCoinPokerWritesACashOutAsAPayout(t *testing.T) {
	const paid = "Hero collected ₮15.20 from pot\n"
	got := playersOf("a.txt", with("coinpoker.txt", paid, paid+"11aa22bb collected ₮2.70 from pot\n").text(t))
	if want := "11aa22bb|90000000006|1|SB|8|0|2.70|-5.30|16|unknown"; got[0] != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
