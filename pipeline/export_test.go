package pipeline

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/s3/s3test"
)

var exportedTables = []string{"deals", "players", "actions"}

func exportOf(table string) dealsJob {
	return func(ctx context.Context, config Config) (Summary, error) { return Export(ctx, table, config) }
}

func typedRows[T any](t *testing.T, rowsOf func(context.Context, Config) iter.Seq2[T, error], config Config) (rows []T) {
	t.Helper()
	for row, err := range rowsOf(t.Context(), config) {
		must(t, err)
		rows = append(rows, row)
	}
	return rows
}

// everySite lists a history of each site, and the odd cases.
func everySite(t *testing.T) []string {
	files, err := filepath.Glob("../codec/internal/history/testdata/*.*")
	must(t, err)
	cases, err := filepath.Glob("../codec/internal/history/testdata/cases/*")
	must(t, err)
	return slices.DeleteFunc(append(files, cases...), func(name string) bool {
		return strings.HasSuffix(name, ".golden") || strings.Contains(name, "cancelled")
	})
}

type sums struct{ putIn, won, rake deal.Amount }

func TestTheTablesOfEverySiteAddUp(t *testing.T) {
	sites := map[string]bool{}
	for _, file := range everySite(t) {
		config := Config{Inputs: []string{file}}
		ofPlayer, ofDeal, nets := map[string]sums{}, map[DealKey]sums{}, map[string]deal.Amount{}
		for _, action := range typedRows(t, ActionRows, config) {
			sum := ofPlayer[action.Deal+action.Name]
			switch action.Action {
			case "collect":
				sum.won += action.Amount
			case "return":
				sum.putIn -= action.Amount
			default:
				sum.putIn += action.Amount
			}
			ofPlayer[action.Deal+action.Name] = sum
		}
		for _, p := range typedRows(t, PlayerRows, config) {
			if got := ofPlayer[p.Deal+p.Name]; got.putIn != p.PutIn || got.won != p.Won || p.Net != p.Won+p.CashOut-p.PutIn {
				t.Errorf("%s: the actions add up to %v, for %+v", file, got, p)
			}
			sum := ofDeal[p.DealKey]
			ofDeal[p.DealKey] = sums{sum.putIn + p.PutIn, sum.won + p.Won, sum.rake + *p.Rake}
			if sites[p.Site] = true; p.Site != "bovada" || *p.Hero { // The others have no names there, and so no standing.
				nets[p.Name] += p.Net
			}
		}
		for _, d := range typedRows(t, DealRows, Config{Inputs: config.Inputs, Columns: []string{"added"}}) {
			added, err := deal.ParseAmount(fmt.Sprint(d.More["added"]))
			must(t, err)
			sum := ofDeal[d.DealKey]
			// The site keeps the pot of a player who has cashed out.
			isPaidOut := sum.won+sum.rake == *d.Pot || strings.Contains(file, "cashout") || d.Deal == "9003"
			if sum.putIn+added != *d.Pot || sum.rake != *d.Rake || !isPaidOut {
				t.Errorf("%s: the players add up to %v, for the pot %v and the rake %v of %s", file, sum, *d.Pot, *d.Rake, d.Deal)
			}
		}
		for _, standing := range typedRows(t, StandingRows, config) {
			nets[standing.Name] -= standing.Net
		}
		for name, rest := range nets {
			if rest != 0 {
				t.Errorf("%s: the standings of %s differ by %v", file, name, rest)
			}
		}
	}
	if len(sites) < 12 {
		t.Errorf("only these sites were tried: %v", sites)
	}
}

func TestExportsKeepTheirOrderAndCountEachDealOnce(t *testing.T) {
	s := newSeason(900, 70)
	want := "deal,seat\n"
	for number := range s.deals {
		want += fmt.Sprintf("%d,1\n%[1]d,2\n", 9000+number)
	}
	config := Config{Inputs: s.files(t), Columns: []string{"deal", "seat"}, Workers: 3, resize: tiny}
	slices.Reverse(config.Inputs)
	if got, summary := exportOf("players").text(t, config); got != want || summary.Duplicates != 300 || summary.RunsSpilled == 0 {
		t.Errorf("got %+v\n%.200s", summary, got)
	}
}

func TestExportsResumeAndRunOnACluster(t *testing.T) {
	files := newSeason(300, 70).files(t)
	for _, table := range exportedTables {
		job, config := exportOf(table), Config{Inputs: files, Format: "csv"}
		want, _ := job.text(t, config)
		job.checkLikeOneMachine(t, config, 3, t.TempDir())

		config.Checkpoint, config.Output, config.resize = t.TempDir(), filepath.Join(t.TempDir(), "out"), tiny
		interrupted := config
		interrupted.fs, _ = failing(2, syscall.EIO, func(op, path string) bool { return op == "rename" && filepath.Base(path) == checkpoint.Progress })
		if _, err := job(t.Context(), interrupted); !errors.Is(err, syscall.EIO) {
			t.Fatalf("%s was not interrupted: %v", table, err)
		}
		if _, err := Audit(t.Context(), config); err == nil {
			t.Errorf("audit resumes the checkpoint of %s", table)
		}
		if summary, err := job(t.Context(), config); err != nil || summary.Resumed == 0 || readFile(t, config.Output) != want {
			t.Errorf("%s, resumed: %v, %+v", table, err, summary)
		}
	}
}

func TestExportsGoToEveryKindOfOutput(t *testing.T) {
	files, bucket := newSeason(40, 7).files(t), s3test.Start(t).NewBucket()
	for _, table := range exportedTables {
		job, dir := exportOf(table), t.TempDir()
		for _, name := range []string{"t.csv", "t.tsv.gz", "t.jsonl", "t.parquet", "t.xlsx", "t.html"} {
			for _, output := range []string{filepath.Join(dir, name), bucket.Address(name)} {
				summary, err := job(t.Context(), Config{Inputs: files, Output: output})
				if err != nil || summary.Written < 40 {
					t.Fatalf("%s to %s: %v, %+v", table, output, err, summary)
				}
			}
			if bucket.Get(name) != readFile(t, filepath.Join(dir, name)) {
				t.Errorf("%s: %s differs in the bucket", table, name)
			}
		}
		topic := newTopic(t, 1)
		_, err := job(t.Context(), Config{Inputs: files, Output: topic.url})
		must(t, err)
		if wholeRanking(t, topic.readBack()) != readFile(t, filepath.Join(dir, "t.jsonl")) {
			t.Errorf("%s: the topic differs from the file", table)
		}
	}
}

func TestExportOrdersAndFilters(t *testing.T) {
	for _, c := range []struct {
		table  string
		config Config
		want   string
	}{
		{"deals", Config{By: "pot", Top: 1, Columns: []string{"deal", "pot"}}, "2001,360"},
		{"players", Config{By: "net:asc", Top: 2, Columns: []string{"name", "net", "game"}}, "Cleo,-150,holdem Bo,-60,holdem"},
		{"players", Config{Where: []string{"position == 'BB' and showdown"}, Columns: []string{"deal", "name", "position", "hand"}}, "2001,Cleo,BB,9s9c 2002,Amy,BB,KdKcJd9s"},
		{"actions", Config{Where: []string{"action == 'collect' and pot > 1"}, Columns: []string{"deal", "name", "amount", "pot_after"}}, "2001,Amy,357,3 2002,Amy,11.50,0.50"},
	} {
		c.config.Inputs = []string{"../docs/examples/club"}
		out, _ := exportOf(c.table).text(t, c.config)
		if _, got, _ := strings.Cut(strings.Join(strings.Fields(out), " "), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.table, got, c.want)
		}
	}
}

func TestExportOfAnUnknownTable(t *testing.T) {
	_, _, err := exportOf("hands").toString(Config{Inputs: []string{exampleHistory}})
	if _, ok := errors.AsType[*UsageError](err); !ok || !strings.Contains(err.Error(), "deals, players, actions") {
		t.Errorf("got %v", err)
	}
}

func TestOtherFilesInAFolderOfHistories(t *testing.T) {
	history := readFile(t, exampleHistory)
	want, _ := exportOf("players").text(t, Config{Inputs: []string{exampleHistory}})
	page, _ := exportOf("players").text(t, Config{Inputs: []string{exampleHistory}, Format: "html"})
	for name, c := range map[string]struct{ content, failure string }{
		"ledger.csv":  {"player_nickname,player_id,buy_in,buy_out,net\nAda,a1,100,99,-1\n", ""},
		"LICENSE":     {"Anyone may copy these files, and nobody answers for them.\n", ""},
		"table.png":   {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x10", ""},
		"notes.json":  {`{"Ada": "plays too many pots"}`, ""},
		"rules.docx":  {zipped(t, map[string]string{"word/document.xml": "No phones at the table"}), ""},
		"players.csv": {want, ""},
		"season.html": {page, ""},
		"saved.html":  {"<pre>Seat 1: Ada (100)\nAda raises 10\n</pre>", "saved.html"},
		"more.bin":    {zipped(t, map[string]string{"history.txt": history}), "more.bin"},
		"unknown.txt": {"Oak Poker deal 7\nSeat 1: Ada (100)\nSeat 2: Ben (100)\nAda raises 10\nBen folds\n", "unknown.txt"},
		"night.json":  {`{"generatedAt": "2026-01-01", "gameId": "g1", "hands": [{"handVersion": 2}]}`, "poker_now_log"},
	} {
		dir := t.TempDir()
		writeFile(t, dir, "history.txt", history)
		other := writeFile(t, dir, name, c.content)
		var log logBuffer
		got, _, err := exportOf("players").toString(Config{Inputs: []string{dir}, Format: "csv", Logger: log.warnings()})
		if c.failure == "" && (err != nil || got != want || !log.has(name)) || !strings.Contains(fmt.Sprint(err), c.failure) {
			t.Errorf("%s: %v, with the log %s", name, err, log.text.String())
		}
		if _, _, err := dealsJob(Audit).toString(Config{Inputs: []string{other}}); err == nil {
			t.Errorf("%s is passed over although it was named", name)
		}
		must(t, os.Remove(filepath.Join(dir, "history.txt")))
		if _, _, err := dealsJob(Audit).toString(Config{Inputs: []string{dir}}); err == nil {
			t.Errorf("%s is passed over in a folder with no history", name)
		}
	}
}

func TestWhatIsPassedOverIsToldOnce(t *testing.T) {
	text := strings.Join(newSeason(2, 2).deals, "")
	text = strings.ReplaceAll(text, "*** SHOW DOWN", "p: 0 throws a tomato\np: 1 throws a tomato\nThe jackpot is $500\n*** SHOW DOWN")
	var log logBuffer
	_, summary := dealsJob(Audit).text(t, Config{Sources: named("in.txt", text), Logger: zerolog.New(&log).Level(zerolog.InfoLevel)})
	if told := log.text.String(); summary.UnknownLines != 6 || strings.Count(told, "tomato") != 1 || strings.Count(told, "jackpot") != 1 {
		t.Errorf("got %+v, and the log %s", summary, told)
	}

	config := Config{Inputs: []string{"../codec/internal/history/testdata/cases/pokernow-saved-during-a-deal.csv"}, Logger: log.warnings()}
	if _, summary := dealsJob(Audit).text(t, config); summary.Categories["ok"] != 1 || summary.Rejected != 0 || !log.has("still in play") {
		t.Errorf("got %+v, and the log %s", summary, log.text.String())
	}
}

// The tables join by the time too, so they must agree on it even if two copies of a deal do not.
func TestEveryTableHasTheSameCopyOfADeal(t *testing.T) {
	first, dir := strings.Join(newSeason(20, 5).deals, ""), t.TempDir()
	later := strings.ReplaceAll(first, "/01 00:", "/01 09:")
	inputs := []string{writeFile(t, dir, "the-first.txt", first), writeFile(t, dir, "later.txt", later)}
	deals := typedRows(t, DealRows, Config{Inputs: inputs, Columns: []string{"source"}})
	for i, player := range typedRows(t, PlayerRows, Config{Inputs: inputs}) {
		if len(deals) != 20 || player.DealKey != deals[i/2].DealKey {
			t.Fatalf("got %v and %v, in %d deals", player.DealKey, deals[i/2].DealKey, len(deals))
		}
	}
}
