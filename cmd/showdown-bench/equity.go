//go:build unix

package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/equity"
)

// An equityTrial does some work once, and returns its time and how many deals it has answered for.
type equityTrial struct {
	name string
	run  func() (time.Duration, float64, error)
}

// equity runs its trials in turn, and sets each one's deals a second against the plain enumerator's. It then times standings on any histories.
func (b *bench) equity(histories []string) error {
	random := rand.New(rand.NewPCG(1, 2))
	filled := equity.NewCache(64 << 20)
	if _, _, err := randomHands(random, 2, 2, 400_000, filled)(); err != nil {
		return err
	}
	trials := []equityTrial{
		{"The plain enumerator, two hands", func() (time.Duration, float64, error) { return enumerateHands(random) }},
		{"Two hands before the flop", randomHands(random, 2, 2, 1000, nil)},
		{"The same, with a cache that has met 400,000 pairs", randomHands(random, 2, 2, 10_000, filled)},
		{"Three hands before the flop", randomHands(random, 3, 2, 1000, nil)},
		{"Two Omaha hands before the flop", randomHands(random, 2, 4, 300, nil)},
		b.oneSpot("`AK` against `random`", "", "AK", "random"),
		b.oneSpot("`random` against `random` on a flop", "2c7d9h", "random", "random"),
		b.oneSpot("Three ranges on a flop", "2c7d9h", "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo", "22+,ATs+,KQs,AJo+", "77+,AJs+,AK"),
		b.oneSpot("One deal, which is the cost of starting", "2c7d9hKsKd", "AhAs", "QhQs"),
	}
	seconds, rates := make([][]float64, len(trials)), make([][]float64, len(trials))
	for start := time.Now(); len(seconds[0]) < b.rounds || time.Since(start) < b.atLeast; {
		for i, trial := range trials {
			took, deals, err := trial.run()
			if err != nil {
				return fmt.Errorf("%s: %w", trial.name, err)
			}
			seconds[i], rates[i] = append(seconds[i], took.Seconds()), append(rates[i], deals/took.Seconds())
		}
	}
	fmt.Println("| Spot | Time | Spots a second | Deals a second, against the first |\n| --- | ---: | ---: | ---: |")
	for i, trial := range trials {
		fmt.Printf("| %s | %.3g ms | %.1f | %.0fx |\n", trial.name, 1000*median(seconds[i]), 1/median(seconds[i]), median(rates[i])/median(rates[0]))
	}
	return b.standingsWithLuck(histories)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func dealHands(random *rand.Rand, players, cards int) (spot equity.Spot, sets []uint64) {
	deck := holdemRules.Deck()
	random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	for hand := range slices.Chunk(deck[:players*cards], cards) {
		spot.Hands, sets = append(spot.Hands, equity.Hand(hand...)), append(sets, engine.PileOf(hand...).Bits())
	}
	return spot, sets
}

// enumerateHands also checks that the product agrees.
func enumerateHands(random *rand.Rand) (time.Duration, float64, error) {
	spot, sets := dealHands(random, 2, 2)
	result, err := equity.Calculate(spot)
	if err != nil {
		return 0, 0, err
	}
	start := time.Now()
	if plain := plainEquity(sets[0], sets[1]); math.Abs(plain-result.Shares[0].Equity) > 1e-12 {
		return 0, 0, fmt.Errorf("the enumerator gives %v, and showdown %v", plain, result.Shares[0].Equity)
	}
	return time.Since(start), float64(result.Deals.Int64()), nil
}

// randomHands returns the mean of some spots, which are answered on one core.
func randomHands(random *rand.Rand, players, cards, spots int, cache *equity.Cache) func() (time.Duration, float64, error) {
	return func() (_ time.Duration, deals float64, _ error) {
		start := time.Now()
		for range spots {
			spot, _ := dealHands(random, players, cards)
			job, err := equity.NewJob(spot, equity.Options{Cache: cache})
			for part := 0; err == nil && part < job.Parts(); part++ {
				err = job.Count(context.Background(), part)
			}
			if err != nil {
				return 0, 0, err
			}
			deals, _ = job.Result().Deals.Float64()
		}
		return time.Since(start) / time.Duration(spots), deals, nil
	}
}

// oneSpot times a whole process, on all cores.
func (b *bench) oneSpot(name, board string, hands ...string) equityTrial {
	args := append([]string{"equity", "--format", "csv", "--columns", "deals", "--board", board}, hands...)
	return equityTrial{name, func() (_ time.Duration, deals float64, _ error) {
		start := time.Now()
		out, err := exec.Command(b.showdown, args...).Output()
		took := time.Since(start)
		if err == nil {
			_, err = fmt.Sscanf(string(out), "deals\n%g", &deals)
		}
		return took, deals, err
	}}
}

func (b *bench) standingsWithLuck(histories []string) (err error) {
	if len(histories) == 0 {
		return nil
	}
	for i := range histories {
		if histories[i], err = filepath.Abs(histories[i]); err != nil {
			return err
		}
	}
	var w workload
	for _, by := range []string{"net", "ev_net", "luck_sigma"} {
		w.programs = append(w.programs, apart(program{name: by, command: append([]string{b.showdown, "standings", "-o", outputName, "--by", by}, histories...)}))
	}
	results, err := b.race(w)
	for _, r := range results {
		fmt.Printf("standings --by %s: %.3g s, %.2fx\n", r.name, r.seconds, r.seconds/results[0].seconds)
	}
	return err
}
