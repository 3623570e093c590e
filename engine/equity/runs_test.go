package equity

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// plainCovariances completes each two boards in every way.
func plainCovariances(t *testing.T, spots []Spot, runs int) []float64 {
	sums := make([]float64, len(spots[0].Hands))
	for first := range runs {
		for second := range first {
			a, b := spots[first%len(spots)], spots[second%len(spots)]
			p := newPlain(t, a)
			for i, r := range a.Hands {
				p.hands[i] = r.cards
			}
			var count float64
			var meanA, meanB, products [12]float64
			p.draw(slices.Clone(a.Board), boardSize, p.deck, func(board []engine.Card) {
				_, onFirst := p.pay(board)
				p.draw(slices.Clone(b.Board), boardSize, p.deck, func(board []engine.Card) {
					_, onSecond := p.pay(board)
					for i := range sums {
						meanA[i], meanB[i], products[i] = meanA[i]+onFirst[i], meanB[i]+onSecond[i], products[i]+onFirst[i]*onSecond[i]
					}
					count++
				})
			})
			for i := range sums {
				sums[i] += 2 * (products[i]/count - meanA[i]/count*meanB[i]/count)
			}
		}
	}
	return sums
}

func TestCovariancesOfRuns(t *testing.T) {
	random, notZero := rand.New(rand.NewPCG(7, 7)), 0
	for range 40 {
		game, players, runs := []*deal.Game{deal.Holdem, deal.OmahaHiLo}[random.IntN(2)], 2+random.IntN(2), 2+random.IntN(2)
		board := []int{0, 3, 3, 4}[random.IntN(4)]
		spot := withSidePots(random, randomSpot(random, game, players, game.Hole, board, deckSize-players*game.Hole-board-11))
		spots := []Spot{spot}
		if board > 0 && random.IntN(2) == 0 { // the boards are side by side
			other := spot
			other.Board, other.Dead = spot.Dead[:board], slices.Concat(spot.Dead[board:], spot.Board)
			spots, runs = append(spots, other), 2
		}
		got, err := covariances(spots, runs)
		for i, want := range plainCovariances(t, spots, runs) {
			if err != nil || math.Abs(got[i]-want) > 1e-6 {
				t.Fatalf("%s, %d spots and %d runs: %v, %v; want %v for player %d", describe(spot), len(spots), runs, got, err, want, i)
			}
			if math.Abs(want) > 1e-3 {
				notZero++
			}
		}
	}
	if notZero < 40 {
		t.Errorf("only %d covariances are not 0", notZero)
	}
}
