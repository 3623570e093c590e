package census

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/showdown/showdown/engine"
)

// boardCounts counts hands by a hash of their board's cards, in whichever order those came.
type boardCounts [1 << hashBits]int64

const hashBits = 15

func (b *boardCounts) add(board cardSet) {
	const odd = 0x9e3779b97f4a7c15
	mixed := uint64(board) * odd
	b[(mixed^mixed>>32)*odd>>(64-hashBits)]++
}

// addEvery adds each board that results from drawing the given number of further cards from a deck.
func (b *boardCounts) addEvery(board cardSet, more int, deck []engine.Card) {
	if more == 0 {
		b.add(board)
		return
	}
	for i, card := range deck {
		b.addEvery(board|setOf(card), more-1, deck[i+1:])
	}
}

// handsPerDeal estimates how many hands the deal of a hand has, on average, itself included.
//
// Separate deals meet in one count by chance, in a large input all the time. But chance alone gives
// Pearson's statistic of the counts a mean of their degrees of freedom, and hands that come in deals
// multiply that by the number which is sought.
func (b *boardCounts) handsPerDeal(size int, deck []engine.Card) float64 {
	possible := new(boardCounts)
	possible.addEvery(0, size, deck)
	var hands, boards, statistic float64
	for i := range b {
		hands, boards = hands+float64(b[i]), boards+float64(possible[i])
	}
	freedom := -1.0
	for i := range b {
		if possible[i] > 0 {
			expected := hands * float64(possible[i]) / boards
			statistic += math.Pow(float64(b[i])-expected, 2) / expected
			freedom++
		}
	}
	if spread := math.Sqrt(2 / freedom); statistic/freedom < 1+5*spread {
		return 1 // as far as anyone can tell
	}
	return statistic / freedom
}

// simulatedDeals is enough to meet a board that gives everyone four of a kind some 25 times.
const simulatedDeals = 100_000

// covarianceInADeal returns, for each two categories, the covariance of one hand's having the first
// and another hand on its board having the second. It is measured on a fixed sample of fair deals.
func covarianceInADeal(rules *engine.Rules, hole, board int, handsPerDeal float64) matrix {
	names, deck := rules.Categories(), rules.Deck()
	seats := (len(deck) - board) / hole
	players := min(seats, 6)
	// More hands than a deck holds come from several deals, whose hole cards do not exclude each other.
	oneDeck := handsPerDeal < float64(seats+1)
	random := rand.New(rand.NewPCG(uint64(hole), uint64(board)))
	draw := func(from, count int) []engine.Card {
		for i := from; i < from+count; i++ {
			other := i + random.IntN(len(deck)-i)
			deck[i], deck[other] = deck[other], deck[i]
		}
		return deck[from : from+count]
	}
	pairs, shares, dealt := newMatrix(len(names)), make([]float64, len(names)), make([]int, players)
	for range simulatedDeals {
		shared, next := draw(0, board), board
		for player := range dealt {
			hand, _ := rules.NewHand(draw(next, hole), shared) // the input has hands of this shape
			if dealt[player] = slices.Index(names, rules.Category(rules.Evaluate(&hand))); oneDeck {
				next += hole
			}
			shares[dealt[player]] += 1 / float64(simulatedDeals*players)
			for _, other := range dealt[:player] {
				pairs[dealt[player]][other]++
				pairs[other][dealt[player]]++
			}
		}
	}
	for i := range pairs {
		for j := range pairs {
			pairs[i][j] = pairs[i][j]/float64(simulatedDeals*players*(players-1)) - shares[i]*shares[j]
		}
	}
	return pairs
}
