package ranking

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
)

type keeper struct{ records []key.Record }

func (k *keeper) Add(_ context.Context, batch *key.Batch) error {
	for _, r := range batch.AppendRecords(nil, batch.Rows) {
		k.records = append(k.records, key.Record{Group: slices.Clone(r.Group), Fields: slices.Clone(r.Fields), Class: r.Class})
	}
	return nil
}

func (*keeper) Flush(context.Context) error { return nil }

// add gives a collector the records as one batch.
func add(ctx context.Context, to Collector, records ...key.Record) error {
	var buffer key.Buffer
	for i := range records {
		buffer.Add(&records[i])
	}
	return buffer.Take(func(batch *key.Batch) error { return to.Add(ctx, batch) })
}

// topWithTies sorts everything.
func topWithTies(records []key.Record, top int, perPlayer bool) (rows []string) {
	records = slices.SortedFunc(slices.Values(records), func(a, b key.Record) int {
		return cmp.Or(cmp.Compare(a.Class, b.Class), slices.Compare(a.Fields, b.Fields))
	})
	classes, seen := map[string][]engine.Class{}, map[string]bool{}
	for _, r := range records {
		group, player := string(r.Group), fmt.Sprintf("%s %s", r.Group, r.Fields)
		if above := classes[group]; perPlayer && seen[player] || len(above) >= top && above[top-1] < r.Class {
			continue
		}
		classes[group], seen[player], rows = append(classes[group], r.Class), true, append(rows, fmt.Sprint(player, r.Class))
	}
	slices.Sort(rows)
	return rows
}

func TestBoundsDropOnlyLosers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		top, perPlayer, groups, memory := 1+random.IntN(5), round%2 == 1, []int{1, 20, 9000}[round%3], []int{33 << 10, 1 << 20}[round/30]
		var players key.Selection
		if perPlayer {
			players = key.ByPlayer{}
		}
		records := make([]key.Record, 8000)
		for i := range records {
			records[i] = key.Record{Group: fmt.Append(nil, random.IntN(groups)), Fields: fmt.Append(nil, "p", random.IntN(30)), Class: engine.Class(1 + random.IntN(200))}
		}
		if round%5 == 0 {
			slices.SortFunc(records, func(a, b key.Record) int { return cmp.Compare(b.Class, a.Class) })
		}
		var kept keeper
		filter := newBoundFilter(&kept, top, players, memory)
		for some := range slices.Chunk(records, 100) {
			if err := add(t.Context(), filter, some...); err != nil {
				t.Fatal(err)
			}
		}
		if err := filter.Flush(t.Context()); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(topWithTies(kept.records, top, perPlayer), topWithTies(records, top, perPlayer)) {
			t.Fatalf("round %d: a winner was dropped", round)
		}
		if groups == 1 && len(kept.records) > len(records)/10 {
			t.Errorf("round %d: %d records passed", round, len(kept.records))
		}
	}
}

// Each deal has three records in a row. Whether the filter remembers groups or pauses, it must keep the winners and little else.
func TestBoundsKeepFewWhateverTheNumberOfGroups(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and has nothing for the detector to find")
	}
	const deals = 100_000
	for name, c := range map[string]struct {
		groupOf func(random *rand.Rand, deal int) int
		most    int
		pauses  bool
	}{
		"deals":       {func(_ *rand.Rand, deal int) int { return deal }, deals * 102 / 100, true},
		"few tables":  {func(random *rand.Rand, _ int) int { return random.IntN(1000) }, 3000, false},
		"many tables": {func(random *rand.Rand, _ int) int { return random.IntN(10_000) }, deals / 2, false},
	} {
		var kept keeper
		random, records := rand.New(rand.NewPCG(1, 2)), make([]key.Record, 3*deals)
		for deal := range deals {
			group := fmt.Append(nil, c.groupOf(random, deal))
			for seat := range 3 {
				records[3*deal+seat] = key.Record{Group: group, Fields: []byte{'a' + byte(seat)}, Class: engine.Class(1 + random.IntN(7000))}
			}
		}
		filter, paused := newBoundFilter(&kept, 1, nil, 4<<20), 0
		for some := range slices.Chunk(records, 1000) {
			if err := add(t.Context(), filter, some...); err != nil {
				t.Fatal(err)
			}
			if filter.groups.Len() == 0 {
				paused += len(some)
			}
		}
		if err := filter.Flush(t.Context()); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(topWithTies(kept.records, 1, false), topWithTies(records, 1, false)) {
			t.Errorf("%s: a winner was dropped", name)
		}
		if len(kept.records) > c.most || paused > len(records)/2 != c.pauses {
			t.Errorf("%s: %d records passed, and %d came during a pause", name, len(kept.records), paused)
		}
	}
}
