package equity

import (
	"math/rand/v2"
	"testing"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// benchmarkRandom reports spots a second, and how the estimate of the steps compares with the time.
func benchmarkRandom(b *testing.B, options Options, next func(*rand.Rand) Spot) {
	random, steps := rand.New(rand.NewPCG(1, 2)), 0.0
	mustCalculate(b, next(random)) // builds the tables
	for b.Loop() {
		job, err := NewJob(next(random), options)
		if err != nil {
			b.Fatal(err)
		}
		finish(b, job)
		steps += float64(job.Steps())
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "spots/s")
	b.ReportMetric(float64(b.Elapsed())/steps, "ns/step")
}

func BenchmarkKnown(b *testing.B) {
	for _, c := range []struct {
		name                 string
		game                 *deal.Game
		players, hole, board int
		sidePots             bool
	}{
		{"two", deal.Holdem, 2, 2, 0, false}, {"three", deal.Holdem, 3, 2, 0, false}, {"nine", deal.Holdem, 9, 2, 0, false},
		{"side-pots", deal.Holdem, 3, 2, 0, true}, {"flop", deal.Holdem, 2, 2, 3, false}, {"river", deal.Holdem, 2, 2, 5, false},
		{"omaha", deal.Omaha, 2, 4, 0, false}, {"omaha-hi-lo", deal.OmahaHiLo, 2, 4, 0, false},
		{"stud-third", deal.Stud, 2, 3, 0, false}, {"stud-hi-lo-third", deal.StudHiLo, 2, 3, 0, false},
		{"stud-fifth-three", deal.Stud, 3, 5, 0, false}, {"stud-hi-lo-fifth-three", deal.StudHiLo, 3, 5, 0, false}, {"stud-sampled", deal.Stud, 4, 3, 0, false},
	} {
		b.Run(c.name, func(b *testing.B) {
			benchmarkRandom(b, Options{}, func(random *rand.Rand) Spot {
				spot := randomSpot(random, c.game, c.players, c.hole, c.board, 0)
				if c.sidePots {
					spot.Pots = []Pot{{3, []int{0, 1, 2}}, {2, []int{1, 2}}}
				}
				return spot
			})
		})
	}
}

func BenchmarkCached(b *testing.B) {
	benchmarkRandom(b, Options{Cache: NewCache(32 << 20)}, func(random *rand.Rand) Spot { return randomSpot(random, deal.Holdem, 2, 2, 0, 0) })
}

// BenchmarkEachBoard is what BenchmarkKnown/two would take without the multisets of ranks.
func BenchmarkEachBoard(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		workerFor(b, randomSpot(random, deal.Holdem, 2, 2, 0, 0)).tallyEachBoard()
	}
}

func BenchmarkRanges(b *testing.B) {
	const wide, middle, tight = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo", "22+,ATs+,KQs,AJo+", "77+,AJs+,AK"
	for _, c := range []struct {
		name, board string
		hands       []string
	}{
		{"AK-random", "", []string{"AK", "random"}}, {"random-random-flop", "2c7d9h", []string{"random", "random"}},
		{"three-flop", "2c7d9h", []string{wide, middle, tight}}, {"two", "", []string{wide, middle}},
		{"random-random", "", []string{"random", "random"}}, {"four-turn", "2c7d9hKs", []string{wide, middle, tight, tight}},
		{"four-sampled", "", []string{wide, middle, tight, "random"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			board, _ := engine.ParseCards(c.board)
			benchmarkRandom(b, Options{}, func(*rand.Rand) Spot { return Spot{Hands: ranges(b, c.hands...), Board: board} })
		})
	}
}

func BenchmarkRunTwice(b *testing.B) {
	spots := []Spot{{Hands: ranges(b, "AhKh", "QsQd")}}
	for b.Loop() {
		if _, err := covariances(spots, 2); err != nil {
			b.Fatal(err)
		}
	}
}
