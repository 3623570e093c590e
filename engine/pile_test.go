package engine

import (
	"math/rand/v2"
	"testing"
)

func TestPilesScoreAsHandsDo(t *testing.T) {
	random := rand.NewPCG(1, 2)
	for _, rules := range All() {
		if !rules.HasSuits() || rules.shape.badugi {
			continue
		}
		for range 5000 {
			hand := rules.Random(random)
			held, rest := PileOf(hand.cards[:min(4, hand.hole)]...), PileOf(hand.cards[min(4, hand.hole):hand.total]...)
			var got [3]Class
			rules.ScorePiles(got[:], held, []Pile{rest, PileOf(hand.cards[:hand.total][:3]...), {}})
			if want := [3]Class{rules.Evaluate(&hand), 0, 0}; got != want {
				t.Fatalf("%s, %v: got %v for the rest, for cards that overlap and for none; want %v", rules.Name(), hand.cards[:hand.total], got, want)
			}
		}
	}
}
