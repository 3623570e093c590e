package pipeline

import (
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
)

// BenchmarkRank is the mix of work from which cmd/showdown/default.pgo is made.
func BenchmarkRank(b *testing.B) {
	dir := b.TempDir()
	writeBenchmarkInputs(b, dir)
	top := func(top int64, groupBy string, columns ...string) Config {
		return Config{Rules: "holdem", Format: "csv", Top: top, GroupBy: groupBy, Columns: columns}
	}
	players, hourly := top(100, "", "name", "class"), top(3, "", "window", "name", "class")
	players.BestPerPlayer = true
	hourly.Unnest, hourly.Window, hourly.Where = "players", "1h", []string{"stake >= 2"}
	for _, c := range []struct {
		name, input string
		config      Config
	}{
		{"names", "names.txt", Config{}},
		{"spilling", "names.txt", Config{Memory: budget.MinMemory}},
		{"csv", "rooms.csv", Config{Rules: "holdem", Format: "csv"}},
		{"jsonl", "rooms.jsonl", Config{Rules: "holdem", Format: "csv"}},
		{"table", "rooms.csv", Config{Rules: "holdem", Format: "table"}},
		{"parquet", "rooms.parquet", Config{Rules: "holdem", Format: "parquet"}},
		{"winners", "rooms.csv", top(1, "deal", "deal", "name", "class")},
		{"tables", "rooms.parquet", top(10, "room", "room", "name", "class")},
		{"players", "rooms.parquet", players},
		{"events", "events.jsonl", hourly},
		{"histories", "deals.phhs", Config{}},
		{"pokerstars", "deals.txt", Config{}},
		{"standings", "deals.txt", Config{}},
		{"figures", "deals.txt", Config{Columns: []string{"name", "bb_per_100", "ev_bb_per_100", "bb_error", "vpip", "rake"}}},
		{"export", "deals.txt", Config{Format: "parquet"}},
		{"score", "rooms.csv", Config{Rules: "holdem", Format: "csv"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			c.config.Inputs, c.config.Sink = []string{filepath.Join(dir, c.input)}, WriterSink(io.Discard)
			records, job := int64(0), dealsJob(Rank)
			switch c.name {
			case "standings", "figures":
				job = Standings
			case "export":
				job = exportOf("players")
			case "score":
				job = Score
			}
			for b.Loop() {
				summary, err := job(b.Context(), c.config)
				must(b, err)
				records += summary.Read
			}
			b.ReportMetric(float64(b.Elapsed())/float64(records), "ns/record")
		})
	}
}

func writeBenchmarkInputs(b *testing.B, dir string) {
	must(b, Generate(b.Context(), Tournament{Records: 5_000_000, Output: filepath.Join(dir, "names.txt")}))
	random := rand.New(rand.NewPCG(1, 2))
	deck, err := engine.ParseCards("2c3c4c5c6c7c8c9cTcJcQcKcAc2d3d4d5d6d7d8d9dTdJdQdKdAd2h3h4h5h6h7h8h9hThJhQhKhAh2s3s4s5s6s7s8s9sTsJsQsKsAs")
	must(b, err)
	var events, deals []byte
	for deal := range 500_000 {
		cards := ""
		for i := range 9 {
			other := i + random.IntN(len(deck)-i)
			deck[i], deck[other] = deck[other], deck[i]
			cards += deck[i].String()
		}
		first, second := random.IntN(1e6), random.IntN(1e6)
		events = fmt.Appendf(events, `{"deal":%d,"time":%q,"room":"room_%d","stake":%d,"board":%q,"players":[{"name":"player_%d","hand":%q},{"name":"player_%d","hand":%q}]}`+"\n",
			1e11+int64(deal), time.Unix(int64(deal), 0).UTC().Format(time.RFC3339), random.IntN(1000), random.IntN(5), cards[8:], first, cards[:4], second, cards[4:8])
		if deal%10 == 0 {
			deals = fmt.Appendf(deals, "[%d]\nvariant = 'NT'\nantes = [0, 0]\nstarting_stacks = [1000, 1000]\nplayers = ['player_%d', 'player_%d']\n"+
				"actions = ['d dh p1 %[4]s', 'd dh p2 %[5]s', 'p2 cbr 1000', 'p1 cc', 'p1 sm %[4]s', 'p2 sm %[5]s', 'd db %[6]s', 'd db %s', 'd db %s']\n",
				deal, first, second, cards[:4], cards[4:8], cards[8:14], cards[14:16], cards[16:])
		}
	}
	writeFile(b, dir, "deals.phhs", string(deals))
	writeFile(b, dir, "deals.txt", repeatedHistory(b, 20_000))
	flat := Config{
		Inputs: []string{writeFile(b, dir, "events.jsonl", string(events))}, Rules: "holdem", Unnest: "players",
		GroupBy: "deal", Columns: []string{"deal", "room", "name", "hand", "board"},
	}
	for _, name := range []string{"rooms.csv", "rooms.jsonl", "rooms.parquet"} {
		flat.Output = filepath.Join(dir, name)
		_, err := Rank(b.Context(), flat)
		must(b, err)
	}
}

// BenchmarkPrefix ranks long names in little memory, and the same behind one name
// that hides their prefix.
func BenchmarkPrefix(b *testing.B) {
	const records = 5_000_000
	var text []byte
	for line := range strings.Lines(generated(b, Tournament{Records: records})) {
		if _, hand, found := strings.Cut(line, " "); found {
			text = fmt.Appendf(text, "tournament_player_%09d %s", len(text)*15485863%records, hand)
		}
	}
	for name, first := range map[string]string{"cut": "", "whole": "amy A2345\n"} {
		b.Run(name, func(b *testing.B) {
			input := writeFile(b, b.TempDir(), "in.txt", first+string(text))
			for b.Loop() {
				_, err := Rank(b.Context(), Config{Inputs: []string{input}, Memory: 128 * mib, Sink: WriterSink(io.Discard)})
				must(b, err)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*records), "ns/record")
		})
	}
}
