package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
)

// A season is heads-up deals in PokerStars text, and what they should add up to, in cents.
type season struct {
	deals  []string
	wrong  []string // the numbers of those that paid the loser
	totals map[string]*seasonTotal
}

type seasonTotal struct{ deals, wins, net int }

func cents(amount int) string {
	text := fmt.Sprintf("%d.%02d", max(amount, -amount)/100, max(amount, -amount)%100)
	if amount < 0 {
		text = "-" + text
	}
	return strings.TrimSuffix(text, ".00")
}

func newSeason(count, players int) *season {
	random := rand.New(rand.NewPCG(1, 2))
	rules, _ := engine.Lookup("holdem")
	s := &season{totals: make(map[string]*seasonTotal)}
	for len(s.deals) < count {
		var cards []string
		for _, card := range random.Perm(52)[:9] {
			cards = append(cards, engine.NewCard(engine.Rank(2+card/4), engine.Suit(card%4)).String())
		}
		hands, board := [2]string{cards[0] + " " + cards[1], cards[2] + " " + cards[3]}, strings.Join(cards[4:], " ")
		first, _ := rules.Score([]byte(hands[0]), []byte(board))
		second, _ := rules.Score([]byte(hands[1]), []byte(board))
		if first == second {
			continue
		}
		number, seat := 9_000+len(s.deals), random.IntN(players)
		names := [2]string{fmt.Sprint("p: ", seat), fmt.Sprint("p: ", (seat+1+random.IntN(players-1))%players)}
		bet, rake, paid := 200+random.IntN(5000), random.IntN(20), 0
		if isWrong := random.IntN(20) == 0; second < first != isWrong {
			paid = 1
		}
		if second < first != (paid == 1) {
			s.wrong = append(s.wrong, fmt.Sprint(number))
		}
		s.deals = append(s.deals, fmt.Sprintf(headsUp, number, time.Date(2026, 3, 1, 0, len(s.deals), 0, 0, time.UTC).Format("2006/01/02 15:04:05"),
			names[0], names[1], hands[0], hands[1], board, cents(bet), cents(bet-200), names[paid], cents(2*bet-rake), cents(2*bet), cents(rake)))
		for i, name := range names {
			total := cmp.Or(s.totals[name], new(seasonTotal))
			if s.totals[name], total.deals, total.net = total, total.deals+1, total.net-bet; i == paid {
				total.wins, total.net = total.wins+1, total.net+2*bet-rake
			}
		}
	}
	return s
}

const headsUp = `PokerStars Hand #%d:  Hold'em No Limit ($1/$2 USD) - %s UTC
Table 'T' 2-max Seat #1 is the button
Seat 1: %[3]s ($%[8]s in chips)
Seat 2: %[4]s ($100 in chips)
%[3]s: posts small blind $1
%[4]s: posts big blind $2
*** HOLE CARDS ***
%[3]s: raises $%[9]s to $%[8]s and is all-in
%[4]s: calls $%[9]s
*** SHOW DOWN ***
%[10]s collected $%[11]s from pot
*** SUMMARY ***
Total pot $%[12]s | Rake $%[13]s
Board [%[7]s]
Seat 1: %[3]s showed [%[5]s]
Seat 2: %[4]s showed [%[6]s]

`

func (s *season) standings() string {
	names := slices.SortedFunc(maps.Keys(s.totals), func(a, b string) int {
		return cmp.Or(s.totals[b].net-s.totals[a].net, strings.Compare(a, b))
	})
	rows := "name,deals,wins,net\n"
	for _, name := range names {
		rows += fmt.Sprintf("%s,%d,%d,%s\n", name, s.totals[name].deals, s.totals[name].wins, cents(s.totals[name].net))
	}
	return rows
}

// files has every deal in one, and a third of them again, shuffled, in another.
func (s *season) files(t *testing.T) []string {
	again := slices.Clone(s.deals)
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(again), func(i, j int) { again[i], again[j] = again[j], again[i] })
	dir := t.TempDir()
	return []string{writeFile(t, dir, "all.txt", strings.Join(s.deals, "")), writeFile(t, dir, "again.txt", strings.Join(again[:len(again)/3], ""))}
}

type dealsJob func(context.Context, Config) (Summary, error)

func (job dealsJob) text(t *testing.T, config Config) (string, Summary) {
	t.Helper()
	var out bytes.Buffer
	config.Sink, config.Format = WriterSink(&out), cmp.Or(config.Format, "csv")
	summary, err := job(t.Context(), config)
	must(t, err)
	return out.String(), summary
}

func TestAuditAndStandingsEqualTheModel(t *testing.T) {
	s := newSeason(900, 70)
	for name, c := range map[string]struct {
		job     dealsJob
		columns []string
		want    string
	}{
		"audit":     {Audit, []string{"deal"}, "deal\n" + strings.Join(s.wrong, "\n") + "\n"},
		"standings": {Standings, []string{"name", "deals", "wins", "net"}, s.standings()},
	} {
		config := Config{Inputs: s.files(t), Columns: c.columns, Format: "csv"}
		for _, workers := range []int{1, 3} {
			if config.Workers = workers; workers > 1 {
				config.resize = tiny
			}
			got, summary := c.job.text(t, config)
			if got != c.want || summary.Ranked != 900 || summary.Duplicates != 300 || workers > 1 == (summary.RunsSpilled == 0) {
				t.Errorf("%s, %d workers: %+v\n%.300s", name, workers, summary, got)
			}
		}

		config.Checkpoint, config.Output = t.TempDir(), filepath.Join(t.TempDir(), "out")
		interrupted := config
		interrupted.fs, _ = failing(2, syscall.EIO, func(op, path string) bool { return op == "rename" && filepath.Base(path) == checkpoint.Progress })
		if _, err := c.job(t.Context(), interrupted); !errors.Is(err, syscall.EIO) {
			t.Fatalf("%s was not interrupted: %v", name, err)
		}
		if _, err := Rank(t.Context(), config); err == nil {
			t.Errorf("rank resumes the checkpoint of %s", name)
		}
		if summary, err := c.job(t.Context(), config); err != nil || summary.Resumed == 0 || readFile(t, config.Output) != c.want {
			t.Errorf("%s, resumed: %v, %+v", name, err, summary)
		}
	}
}

func TestAWrongCopyOutweighsARightOne(t *testing.T) {
	right := newSeason(1, 2).deals[0]
	wrong := strings.Replace(right, "| Rake $", "| Rake $1", 1)
	for _, text := range []string{right + wrong, wrong + right} {
		if _, summary := dealsJob(Audit).text(t, Config{Sources: named("in", text)}); summary.Categories["wrong-amount"] != 1 || summary.Ranked != 1 {
			t.Errorf("got %+v", summary)
		}
	}
}

// repeatedHistory gives each copy of the example numbers of its own.
func repeatedHistory(t testing.TB, copies int) string {
	var text strings.Builder
	example := readFile(t, exampleHistory) + "\n\n"
	for i := range copies {
		text.WriteString(strings.ReplaceAll(example, "Hand #100", fmt.Sprint("Hand #", i+1)))
	}
	return text.String()
}

// BenchmarkPokerStars reads a history in which every deal reaches a showdown.
func BenchmarkPokerStars(b *testing.B) {
	text := repeatedHistory(b, 100_000)
	input := writeFile(b, b.TempDir(), "history.txt", text)
	for name, job := range map[string]dealsJob{"rank": Rank, "audit": Audit, "standings": Standings} {
		config := Config{Inputs: []string{input}, Sink: WriterSink(io.Discard)}
		if name == "rank" {
			config.GroupBy = "deal"
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				_, err := job(b.Context(), config)
				must(b, err)
			}
		})
	}
}

func TestStandingsShowSeveralGroupsByName(t *testing.T) {
	out, _, err := dealsJob(Standings).toString(Config{
		Inputs: []string{"../docs/examples/club"}, GroupBy: "deal,game", Top: 1, Format: "csv", Columns: strings.Fields("game deal name"),
	})
	if want := "game,deal,name\nholdem,2001,Amy\nomaha-hi-lo,2002,Amy\n"; err != nil || out != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}
