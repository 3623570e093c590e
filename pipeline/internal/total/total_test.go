package total_test

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/alias"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/sink"
	"github.com/showdown/showdown/pipeline/internal/total"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A seat is one player's part in one deal.
type seat struct {
	currency, name, site, tournament string
	net                              deal.Amount
	won, again                       bool
}

func randomSeat(random *rand.Rand, players int) seat {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	s := seat{
		currency: pick("EUR", "USD"), name: fmt.Sprint("p", random.IntN(players)), site: pick("east", "west"),
		tournament: pick("", "t1", "t10", fmt.Sprint("t", random.IntN(40))),
		net:        deal.Amount(random.IntN(2001) - 1000), won: random.IntN(3) == 0, again: random.IntN(10) == 0,
	}
	switch s.name {
	case "p0":
		s.net = math.MaxInt64 - deal.Amount(random.IntN(1000))
	case "p1":
		s.net = math.MinInt64 + deal.Amount(random.IntN(1000))
	case "p2":
		s.net = deal.Amount(random.Uint64())
	}
	return s
}

// plainSum returns the rows of the standings, and whether some net is beyond 64 bits.
func plainSum(seats []seat) (rows []string, isHuge bool) {
	type player struct {
		seat
		deals, wins int
		sum         big.Int
		tournaments map[string]bool
	}
	players := make(map[seat]*player)
	for _, s := range seats {
		who := seat{currency: s.currency, name: s.name, site: s.site}
		if players[who] == nil {
			players[who] = &player{seat: who, tournaments: make(map[string]bool)}
		}
		p := players[who]
		p.sum.Add(&p.sum, big.NewInt(int64(s.net)))
		if s.tournament != "" {
			p.tournaments[s.tournament] = true
		}
		if !s.again {
			if p.deals++; s.won {
				p.wins++
			}
		}
	}
	for _, p := range slices.SortedFunc(maps.Values(players), func(a, b *player) int {
		return cmp.Or(cmp.Compare(a.currency, b.currency), b.sum.Cmp(&a.sum), cmp.Compare(a.name, b.name), cmp.Compare(a.site, b.site))
	}) {
		net := new(big.Rat).SetFrac(&p.sum, big.NewInt(int64(deal.One)))
		rows, isHuge = append(rows, fmt.Sprint(p.currency, " ", p.name, " ", p.site, " ", p.deals, p.wins, len(p.tournaments), net)), isHuge || !p.sum.IsInt64()
	}
	return rows, isHuge
}

// addUp gives the seats to random adders, and empties those at random.
func addUp(t *testing.T, random *rand.Rand, seats []seat, shown []string) (rows []string) {
	var totals []*total.Total
	columns := []key.Column{{From: key.FromGroup}, {Index: 1}} // the key of the order is the first field
	for _, name := range shown {
		totals = append(totals, total.Standings.Named(name))
		columns = append(columns, key.Column{Index: len(columns)})
	}
	order, err := total.Standings.ParseOrder("net")
	must(t, err)
	plan, dir := total.NewPlan(totals, order, total.Having{}, alias.Table{}), t.TempDir()

	sizes := budget.New(budget.MinMemory, 1, 2)
	sizes.Workers, sizes.BufferSize, sizes.BatchSize, sizes.BlockSize, sizes.FanIn = 1+random.IntN(4), 64<<10, 1<<(8+random.IntN(7)), 128, 3
	r := ranking.New(ranking.Config{
		Classes: 1, Layout: key.ByGroup, Steps: []ranking.Step{ranking.SumStep(plan)}, CopiesDropped: true,
		Placing: ranking.Placing{BreaksTies: true}, Budget: sizes, Meter: new(meter.Meter),
		Scratch: func() (disk.File, error) { return disk.Scratch(disk.System{}, dir) },
	})
	defer r.Close()

	var buffer key.Buffer
	adders, emptiedEvery := r.Collectors(), 1<<random.IntN(10)
	for _, s := range seats {
		values := map[string]total.Value{
			"net": {Number: deal.Sum{Low: s.net}}, "dealt_in": total.Truth(true), "collected": total.Truth(s.won),
			"site": {Text: []byte(s.site)}, "tournament": {Text: []byte(s.tournament)},
		}
		entry := total.Entry{Name: []byte(s.name), Site: []byte(s.site), Again: s.again}
		for _, measure := range plan.Measures {
			entry.Values = append(entry.Values, values[measure.Column])
		}
		buffer.Add(&key.Record{Group: []byte(s.currency), Class: 1, Fields: plan.AppendEntry(nil, &entry)})
		adder := adders[random.IntN(len(adders))]
		must(t, buffer.Take(func(batch *key.Batch) error { return adder.Add(t.Context(), batch) }))
		if random.IntN(emptiedEvery) == 0 {
			must(t, adder.Flush(t.Context()))
		}
	}
	for _, adder := range adders {
		must(t, adder.Flush(t.Context()))
	}
	_, err = r.Select(t.Context(), nil)
	must(t, err)

	var file bytes.Buffer
	to, err := sink.ToWriter(&file, nil)(sink.Form{Columns: columns, Format: codec.Output{Format: "csv", Columns: key.Headings(columns), NoHeader: true}})
	must(t, err)
	must(t, r.Write(t.Context(), ranking.Above{}, to))
	for _, line := range strings.Fields(file.String()) {
		cells := strings.Split(line, ",")
		net, _ := new(big.Rat).SetString(cells[len(cells)-1])
		rows = append(rows, fmt.Sprint(strings.Join(cells[:len(cells)-1], " "), " ", net))
	}
	return rows
}

func TestAnyDivisionOfEntriesGivesThePlainSum(t *testing.T) {
	sawHuge := false
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 3))
		seats, players := make([]seat, random.IntN(1200)), []int{1, 4, 30, 300}[seed%4]
		shown := []string{"site", "deals", "wins", "tournaments", "net"}
		for i := range seats {
			seats[i] = randomSeat(random, players)
		}
		want, isHuge := plainSum(seats)
		if seed%3 == 0 { // the adders then keep one sum for each player, and not one for each of the player's tournaments
			shown = slices.Delete(shown, 3, 4)
			for i, row := range want {
				want[i] = strings.Join(slices.Delete(strings.Fields(row), 5, 6), " ")
			}
		}
		if got := addUp(t, random, seats, shown); !slices.Equal(got, want) {
			t.Fatalf("seed %d:\ngot  %.2000s\nwant %.2000s", seed, strings.Join(got, "; "), strings.Join(want, "; "))
		}
		sawHuge = sawHuge || isHuge
	}
	if !sawHuge {
		t.Error("no sum was beyond 64 bits")
	}
}
