package equity

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/showdown/showdown/engine"
)

// A sampling has a unit for each stream of random numbers. The streams are fixed, so the result is too.
type sampling struct {
	firstStream, streams int64
	// samples and tries are the most for each stream. A try fails if two ranges give the same card.
	samples, tries int
}

// usualSamples gives about four million deals, and so an error of at most 0.0005, unless the ranges seldom fit together.
var usualSamples = sampling{streams: 128, samples: 1 << 15, tries: 1 << 20}

// A sampler deals at random. It is immutable.
type sampler struct {
	*table
	// listed has the indexes of the players with a range that is not random, and upTo the running sums of each range's weights.
	listed []int
	upTo   [][]uint32
}

// sampling returns an error if too few tries would succeed for the error of the result to be trusted.
func (t *table) sampling(plan sampling) (method, error) {
	s := &sampler{table: t, upTo: make([][]uint32, len(t.players))}
	for _, i := range t.bySize() {
		if p := &t.players[i]; p.isListed() {
			s.listed, s.upTo[i] = append(s.listed, i), slices.Clone(p.weights)
			for hand := 1; hand < len(p.weights); hand++ {
				s.upTo[i][hand] += s.upTo[i][hand-1]
			}
		}
	}
	const enough = 8
	random, hands, tries := rand.New(rand.NewPCG(0, 0)), make([]engine.Pile, len(t.players)), 0
	for successes := 0; successes < enough; tries++ {
		if _, fits := s.chooseHands(random, hands); fits {
			successes++
		} else if tries >= plan.tries {
			return method{}, errNoChoice
		}
	}
	triesEach := min(float64(plan.tries), float64(plan.samples)*float64(tries)/enough)
	steps := float64(plan.streams) * (40*float64(len(s.listed))*triesEach + float64(plan.samples)*float64(60+40*len(t.players)))
	return method{steps: steps, units: plan.streams, do: func(w *worker, unit int64) error {
		s.tally(w, rand.New(rand.NewPCG(1, uint64(plan.firstStream+unit))), plan)
		return nil
	}}, nil
}

// chooseHands gives each listed range a hand, by its weights. A clash must discard all of
// the hands: to draw only the later hand again would favour the earlier ranges.
func (s *sampler) chooseHands(random *rand.Rand, hands []engine.Pile) (taken engine.Pile, fits bool) {
	for _, i := range s.listed {
		upTo := s.upTo[i]
		index := int(random.Uint32N(upTo[len(upTo)-1]))
		if int(upTo[len(upTo)-1]) > len(upTo) { // or else each weight is 1
			index, _ = slices.BinarySearch(upTo, uint32(index+1))
		}
		if hands[i] = s.players[i].hands[index]; hands[i].Overlaps(taken) {
			return taken, false
		}
		taken = taken.With(hands[i])
	}
	return taken, true
}

// tally scores the hands with the board's cards among them. That would not serve for Omaha, which is never sampled.
func (s *sampler) tally(w *worker, random *rand.Rand, plan sampling) {
	const atOnce = 1024
	w.hands = resize(w.hands, len(s.players))
	whole := make([][]engine.Pile, len(s.players)) // a column for each player
	for samples, tries := 0, 0; samples < plan.samples && tries < plan.tries; {
		for ; len(whole[0]) < atOnce && samples < plan.samples && tries < plan.tries; tries++ {
			if taken, fits := s.chooseHands(random, w.hands); fits {
				s.dealRest(random, w.hands, taken)
				for player, hand := range w.hands {
					whole[player] = append(whole[player], hand)
				}
				samples++
			}
		}
		for player := range whole {
			w.score(player, engine.Pile{}, whole[player])
			whole[player] = whole[player][:0]
		}
		w.addColumns()
	}
}

// dealRest adds the board and all other cards to come to each hand.
func (s *sampler) dealRest(random *rand.Rand, hands []engine.Pile, taken engine.Pile) {
	deal := func(pile engine.Pile, count int) engine.Pile {
		for count > 0 {
			if card := s.deck[random.Uint32N(uint32(len(s.deck)))]; !card.Overlaps(taken) {
				pile, taken, count = pile.With(card), taken.With(card), count-1
			}
		}
		return pile
	}
	board := deal(s.board, s.boardToCome)
	for i := range s.players {
		switch p := &s.players[i]; {
		case p.known:
			hands[i] = deal(p.hands[0], p.toCome)
		case p.isRandom:
			hands[i] = deal(engine.Pile{}, s.game.Hole)
		}
		hands[i] = hands[i].With(board)
	}
}

// halfWidth returns half the width of the 95% confidence interval of a mean of shares. A share that never varied
// may still differ in up to 3 of as many further deals, so the width is never 0, which would claim that it is exact.
func halfWidth(variance, samples float64) float64 {
	return max(1.96*math.Sqrt(variance/samples), 3/samples)
}
