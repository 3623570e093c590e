package equity

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// plain is the oracle. It deals every deal, scores each hand by [engine.Rules.Evaluate], and pays each pot.
type plain struct {
	testing.TB
	Spot
	deck   []engine.Card
	taken  [deckSize]bool
	hands  [][]engine.Card
	deals  int64
	weight float64
	sums   []Share // Variance has the sum of the squares
}

func enumerate(tb testing.TB, spot Spot) *Result {
	p := newPlain(tb, spot)
	p.dealHand(0, 1)
	for i := range p.sums {
		s := &p.sums[i]
		mean := s.Mean / p.weight
		*s = Share{Equity: s.Equity / p.weight, Win: s.Win / p.weight, Tie: s.Tie / p.weight, Mean: mean, Variance: s.Variance/p.weight - mean*mean}
	}
	return &Result{Shares: p.sums, Deals: big.NewInt(p.deals)}
}

func newPlain(tb testing.TB, spot Spot) *plain {
	if spot.Pots == nil {
		spot.Pots = []Pot{{Amount: 1}}
		for i := range spot.Hands {
			spot.Pots[0].Players = append(spot.Pots[0].Players, i)
		}
	}
	p := &plain{TB: tb, Spot: spot, deck: spot.Game.Rules.Deck(), hands: make([][]engine.Card, len(spot.Hands)), sums: make([]Share, len(spot.Hands))}
	p.mark(slices.Concat(spot.Board, spot.Dead), true)
	for _, r := range spot.Hands {
		p.mark(r.cards, true)
	}
	return p
}

func (p *plain) mark(cards []engine.Card, taken bool) {
	for _, card := range cards {
		p.taken[numberOf(card)] = taken
	}
}

// draw extends some cards to a size in every way.
func (p *plain) draw(cards []engine.Card, size int, deck []engine.Card, visit func([]engine.Card)) {
	if len(cards) >= size {
		visit(cards)
		return
	}
	for i, card := range deck {
		if !p.taken[numberOf(card)] {
			p.taken[numberOf(card)] = true
			p.draw(append(cards, card), size, deck[i+1:], visit)
			p.taken[numberOf(card)] = false
		}
	}
}

func (p *plain) dealHand(player int, weight float64) {
	if player == len(p.Hands) {
		p.draw(append(make([]engine.Card, 0, boardSize), p.Board...), p.Game.Board, p.deck, func(board []engine.Card) { p.count(board, weight) })
		return
	}
	r := p.Hands[player]
	p.draw(append(make([]engine.Card, 0, 7), r.cards...), p.Game.Hole, p.deck, func(hand []engine.Card) {
		if p.hands[player] = hand; r.cards != nil {
			p.dealHand(player+1, weight)
		} else if at := slices.Index(r.hands, engine.PileOf(hand...)); at >= 0 {
			p.dealHand(player+1, weight*float64(r.weights[at])/fullWeight)
		}
	})
}

func (p *plain) count(board []engine.Card, weight float64) {
	p.deals, p.weight = p.deals+1, p.weight+weight
	main, amounts := p.pay(board)
	for i := range p.sums {
		s := &p.sums[i]
		if s.Equity += weight * main[i]; main[i] == 1 {
			s.Win += weight
		} else if main[i] > 0 {
			s.Tie += weight
		}
		s.Mean, s.Variance = s.Mean+weight*amounts[i], s.Variance+weight*amounts[i]*amounts[i]
	}
}

// pay returns each player's part of the main pot, and what they take from all pots.
func (p *plain) pay(board []engine.Card) (main, amounts [12]float64) {
	for number, pot := range p.Pots {
		var parts [12]float64
		high, highs := p.winners(p.Game.Rules, pot, board)
		low, lows := p.winners(p.Game.Low, pot, board)
		for i := range p.hands {
			if parts[i] = high[i] / highs; lows > 0 {
				parts[i] = (parts[i] + low[i]/lows) / 2
			}
			amounts[i] += parts[i] * pot.Amount
		}
		if number == 0 {
			main = parts
		}
	}
	return main, amounts
}

func (p *plain) winners(rules *engine.Rules, pot Pot, board []engine.Card) (wins [12]float64, count float64) {
	if rules == nil {
		return wins, 0
	}
	best := ^engine.Class(0)
	for _, i := range pot.Players {
		hand, err := rules.NewHand(p.hands[i], board)
		if err != nil {
			p.Fatal(err)
		}
		class := rules.Evaluate(&hand)
		if class < best {
			best, wins, count = class, [12]float64{}, 0
		}
		if class == best {
			wins[i], count = 1, count+1
		}
	}
	if rules == p.Game.Low && rules.Category(best) == "no-low" {
		return wins, 0
	}
	return wins, count
}

func randomSpot(random *rand.Rand, game *deal.Game, players, hole, board, dead int) Spot {
	deck := game.Rules.Deck()
	random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	spot := Spot{Game: game, Board: deck[:board], Dead: deck[board:][:dead]}
	for hand := range slices.Chunk(deck[board+dead:][:players*hole], hole) {
		spot.Hands = append(spot.Hands, Hand(hand...))
	}
	return spot
}

func ranges(tb testing.TB, texts ...string) (all []Range) {
	for _, text := range texts {
		r, err := ParseRange(text)
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

func cardsOf(tb testing.TB, text string) []engine.Card {
	cards, err := engine.ParseCards(text)
	if err != nil {
		tb.Fatal(err)
	}
	return cards
}

func mustCalculate(tb testing.TB, spot Spot) *Result {
	result, err := Calculate(spot)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func finish(tb testing.TB, job *Job) *Result {
	for part := range job.Parts() {
		if err := job.Count(tb.Context(), part); err != nil {
			tb.Fatal(err)
		}
	}
	return job.Result()
}

// workerFor returns a worker that has the known hands of a spot.
func workerFor(tb testing.TB, spot Spot) *worker {
	t, err := newTable(&spot)
	if err != nil {
		tb.Fatal(err)
	}
	w := &worker{deck: t.deck}
	w.reset(t)
	for _, p := range t.players {
		w.hands = append(w.hands, p.hands[0])
	}
	return w
}

func describe(spot Spot) string {
	text := fmt.Sprint(nameOf(spot.Game), " board ", spot.Board, " dead ", spot.Dead, " pots ", spot.Pots)
	for _, r := range spot.Hands {
		text += fmt.Sprint(" ", r.cards, len(r.hands))
	}
	return text
}

func checkEqual(tb testing.TB, spot Spot, got, want *Result) {
	tb.Helper()
	if got.Sampled || got.Deals.Cmp(want.Deals) != 0 {
		tb.Fatalf("%s: %v deals, sampled %v; want %v", describe(spot), got.Deals, got.Sampled, want.Deals)
	}
	for i, g := range got.Shares {
		w := want.Shares[i]
		for _, off := range []float64{g.Equity - w.Equity, g.Win - w.Win, g.Tie - w.Tie, g.Error, (g.Mean - w.Mean) / (1 + w.Mean), (g.Variance - w.Variance) / (1 + w.Mean*w.Mean)} {
			if !(math.Abs(off) < 1e-10) {
				tb.Fatalf("%s: player %d has %+v, want %+v", describe(spot), i, g, w)
			}
		}
	}
}
