package equity

import (
	"math"

	"github.com/showdown/showdown/engine"
)

// byHands goes through each choice of a hand for every player, and counts the boards as if those hands were known.
func (t *table) byHands(alike symmetries) method {
	const stepsPerChoice = 30
	choices := 1.0
	for i := range t.players {
		choices *= float64(len(t.players[i].hands))
	}
	return method{
		steps: choices * (stepsPerChoice + t.fit*t.boardSteps()/float64(alike.count())),
		units: int64(min(choices, math.MaxInt64/2)),
		do: func(w *worker, unit int64) error {
			w.countChoice(unit, alike)
			return nil
		},
	}
}

// countChoice reads the number of a choice as one digit for each player: the index of their hand.
func (w *worker) countChoice(choice int64, alike symmetries) {
	var taken engine.Pile
	w.hands, w.sets = w.hands[:0], w.sets[:0]
	for i, digits := 0, choice; i < len(w.players); i++ {
		hands := w.players[i].hands
		hand := hands[digits%int64(len(hands))]
		if digits /= int64(len(hands)); hand.Overlaps(taken) {
			return
		}
		w.hands, w.sets, taken = append(w.hands, hand), append(w.sets, hand.Bits()), taken.With(hand)
	}
	choices := alike.standsFor(w.sets...)
	if choices == 0 {
		return
	}
	w.weight.SetInt64(int64(choices))
	for i, digits := 0, choice; i < len(w.players); i++ {
		weights := w.players[i].weights
		w.weight.Mul(&w.weight, w.product.SetInt64(int64(weights[digits%int64(len(weights))])))
		digits /= int64(len(weights))
	}
	w.report(w.countBoards(taken), &w.weight)
}
