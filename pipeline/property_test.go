package pipeline

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
)

// check runs a property from a fixed seed, unless -rapid.seed gives another.
func check(t *testing.T, cases int, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		must(t, flag.Set("rapid.seed", "1"))
	}
	if testing.Short() {
		cases /= 5
	}
	must(t, flag.Set("rapid.checks", strconv.Itoa(cases)))
	rapid.Check(t, property)
}

type entry struct {
	group, name, hand string
	block             int
	class             engine.Class
}

var nameShapes = []func(r *rand.Rand) string{
	func(r *rand.Rand) string { return "n" + strconv.FormatUint(r.Uint64()>>r.IntN(64), 36) },
	func(r *rand.Rand) string { return []string{"amy", "Zed", "amy b", "am"}[r.IntN(4)] },
	func(r *rand.Rand) string {
		return "é" + string(rune(0x4e00+r.IntN(9))) + strings.Repeat("ß", r.IntN(5))
	},
	func(r *rand.Rand) string { return fmt.Sprintf("tournament_player_%09d", r.IntN(2000)) },
	func(r *rand.Rand) string {
		return strings.Repeat("L", 240+r.IntN(2)*760+r.IntN(20)) + strconv.Itoa(r.IntN(99))
	},
}

func drawEntries(t *rapid.T, rules *engine.Rules) []entry {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "records seed"), 0))
	shapes := rapid.SliceOfN(rapid.IntRange(0, len(nameShapes)-1), 1, 3).Draw(t, "name shapes")
	hands := make([]engine.Hand, rapid.SampledFrom([]int{1, 5, 1000}).Draw(t, "different hands"))
	for i := range hands {
		hands[i] = rules.Random(random)
	}
	groups := rapid.SampledFrom([]int{1, 12, 500}).Draw(t, "groups")
	entries := make([]entry, rapid.SampledFrom([]int{3000, 700, 40, 1, 0}).Draw(t, "records"))
	for i := range entries {
		hand := &hands[random.IntN(len(hands))]
		entries[i] = entry{
			group: strconv.Itoa(random.IntN(groups)),
			block: 1 + i*min(groups, len(entries))/len(entries),
			name:  nameShapes[shapes[random.IntN(len(shapes))]](random),
			hand:  string(hand.AppendHole(nil)),
			class: rules.Evaluate(hand),
		}
	}
	return entries
}

func drawConfig(t *rapid.T) Config {
	sizes := budget.Budget{
		ChunkSize:  rapid.IntRange(1, 1<<14).Draw(t, "chunk size"),
		BatchRows:  rapid.SampledFrom([]int{1, 2, 3, 17, 100, 1024}).Draw(t, "rows in a batch"),
		RowsSize:   rapid.IntRange(1, 1<<16).Draw(t, "piece size"),
		BufferSize: 4096 << rapid.IntRange(0, 10).Draw(t, "buffer size"),
		BatchSize:  2048 << rapid.IntRange(0, 8).Draw(t, "batch size"),
		BlockSize:  64 << rapid.IntRange(0, 6).Draw(t, "block size"),
		FanIn:      rapid.SampledFrom([]int{0, 2, 3, 17}).Draw(t, "fan-in"),
	}
	config := Config{
		Memory:  256 * mib,
		Workers: rapid.IntRange(1, 6).Draw(t, "workers"),
		Ties:    rapid.SampledFrom([]string{"competition", "dense", "ordinal"}).Draw(t, "ties"),
		Top:     rapid.SampledFrom([]int64{0, 0, 1, 7, 600, 2500}).Draw(t, "top"),
		resize: func(b *budget.Budget) {
			sizes.Workers, sizes.Codec, sizes.CheckpointInterval = b.Workers, b.Codec, b.CheckpointInterval
			*b = sizes
		},
	}
	config.WithTies = config.Top > 0 && rapid.Bool().Draw(t, "with ties")
	return config
}

// naiveRanking is the oracle: it sorts everything in memory, and counts places.
func naiveRanking(entries []entry, config Config, row func(e entry, place int) string) string {
	entries = slices.Clone(entries)
	for i := range entries {
		if config.PerBlock {
			entries[i].group = fmt.Sprintf("%09d", entries[i].block)
		} else if config.GroupBy == "" {
			entries[i].group = ""
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.class, b.class),
			cmp.Compare(a.name, b.name), cmp.Compare(a.hand, b.hand))
	})
	seen := map[[2]string]bool{}
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		again := seen[[2]string{e.group, e.name}]
		seen[[2]string{e.group, e.name}] = true
		return again && config.BestPerPlayer
	})
	var out strings.Builder
	places := map[string]int{}
	for i, e := range entries {
		if i == 0 || e.group != entries[i-1].group {
			clear(places)
		}
		if places["ordinal"]++; places["ordinal"] == 1 || e.class != entries[i-1].class {
			places["competition"] = places["ordinal"]
			places["dense"]++
		}
		if top := int(config.Top); top == 0 || places["ordinal"] <= top || config.WithTies && places["competition"] <= top {
			out.WriteString(row(e, places[config.Ties]) + "\n")
		}
	}
	return out.String()
}

func asText(entries []entry, counted bool) string {
	var text strings.Builder
	for i, e := range entries {
		if counted && (i == 0 || e.block != entries[i-1].block) {
			count := slices.IndexFunc(entries[i:], func(next entry) bool { return next.block != e.block })
			if count < 0 {
				count = len(entries) - i
			}
			fmt.Fprintln(&text, count)
		}
		fmt.Fprintf(&text, "%s\t%s\n", e.name, e.hand)
	}
	return text.String()
}

func asCSV(entries []entry) string {
	var text strings.Builder
	text.WriteString("deal,note,name,hand\n")
	for _, e := range entries {
		fmt.Fprintf(&text, "%s,\"two\nlines\",%s,%s\n", e.group, e.name, e.hand)
	}
	return text.String()
}

func TestRankAgreesWithNaiveSort(t *testing.T) {
	rules, err := engine.Lookup("suitless")
	must(t, err)
	check(t, 200, func(t *rapid.T) {
		entries, config := drawEntries(t, rules), drawConfig(t)
		config.BestPerPlayer = rapid.Bool().Draw(t, "best per player")
		switch rapid.SampledFrom([]string{"none", "block", "column"}).Draw(t, "grouping") {
		case "block":
			config.PerBlock, config.Sources = true, named("hands.txt", asText(entries, true))
		case "column":
			config.GroupBy, config.Sources = "deal", named("hands.csv", asCSV(entries))
		default:
			config.Sources = named("hands.txt", asText(entries, false))
		}
		config.Format = "names"
		header, row := "", func(e entry, _ int) string { return e.name }
		if rapid.Bool().Draw(t, "columns") {
			config.Format, config.Columns = "tsv", []string{"hand", "place", "name"}
			header, row = "hand\tplace\tname\n", func(e entry, place int) string {
				return fmt.Sprintf("%s\t%d\t%s", e.hand, place, e.name)
			}
		}
		got, summary, err := rankToString(config)
		must(t, err)
		if want := header + naiveRanking(entries, config, row); got != want {
			t.Fatalf("got\n%.300s\nwant\n%.300s", got, want)
		}
		if summary.Read != int64(len(entries)) || summary.Written != int64(strings.Count(got[len(header):], "\n")) {
			t.Fatalf("wrong counts: %+v", summary)
		}
	})
}
