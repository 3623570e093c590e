// Package census compares the categories of some hands with those that fair
// dealing would give.
//
// Hands on one board tend to have one category, so their counts vary more than the counts of
// independent hands. The test allows for that: the input shows how many hands share a board, and a simulation
// how alike two such hands are. It needs only sums, so neither order nor workers matter.
//
// Read census.go, then chisquare.go, boards.go, cards.go and games.go.
package census

import (
	"context"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// Columns are those that a [Counter] needs its records to carry.
var Columns = []string{"hand", "board"}

// A Counter is a collector that counts hands by their numbers of hole and board
// cards, on which the odds depend, and by their boards.
type Counter struct {
	shapes [11][6]int64
	boards [6]*boardCounts // by size; nil until there is such a board
	seen   cardSet
	pairs  int64 // among the hands of two hole cards

	records []key.Record // room for a batch
}

func (c *Counter) Add(_ context.Context, batch *key.Batch) error {
	c.records = batch.AppendRecords(c.records[:0], batch.Rows)
	for i := range c.records {
		c.addRecord(&c.records[i])
	}
	return nil
}

func (c *Counter) addRecord(r *key.Record) {
	hole, board := key.Cards(r)
	c.add(len(hole)/2, len(board)/2, parseSet(hole), parseSet(board)) // two characters a card
}

func (c *Counter) add(holeSize, boardSize int, hole, board cardSet) {
	c.shapes[holeSize][boardSize]++
	if holeSize == 2 && hole.isPair() {
		c.pairs++
	}
	if c.seen |= hole | board; boardSize > 0 {
		c.boardsOf(boardSize).add(board)
	}
}

func (c *Counter) boardsOf(size int) *boardCounts {
	if c.boards[size] == nil {
		c.boards[size] = new(boardCounts)
	}
	return c.boards[size]
}

func (*Counter) Flush(context.Context) error { return nil }

// Sum returns what several have counted.
func Sum(counters []Counter) *Counter {
	sum := new(Counter)
	for _, c := range counters {
		sum.seen, sum.pairs = sum.seen|c.seen, sum.pairs+c.pairs
		for size, counts := range c.boards {
			for hole := range c.shapes {
				sum.shapes[hole][size] += c.shapes[hole][size]
			}
			for i := 0; counts != nil && i < len(counts); i++ {
				sum.boardsOf(size)[i] += counts[i]
			}
		}
	}
	return sum
}

// Category is the hands of one category.
type Category struct {
	Category string
	Observed int64
	Expected float64
}

// Compare lists the categories, best first. It also returns how much the sampling
// of expected counts adds to the variance of their differences from the observed
// ones, as a share of it; that is 0 if they are exact.
func (c *Counter) Compare(rules *engine.Rules, observed map[string]int64) (categories []Category, sampling float64) {
	var total float64
	for _, name := range rules.Categories() {
		categories = append(categories, Category{Category: name, Observed: observed[name]})
		total += float64(observed[name])
	}
	for hole := range c.shapes {
		for board, count := range c.shapes[hole] {
			if count == 0 {
				continue
			}
			inHole := hole
			if !rules.HasSuits() {
				inHole = 5 // its cards are not two characters each
			}
			frequencies, exact := rules.Frequencies(inHole, board)
			hands, all := float64(count), 0.0
			for _, count := range frequencies {
				all += float64(count)
			}
			for i := range categories {
				categories[i].Expected += hands * float64(frequencies[categories[i].Category]) / all
			}
			if !exact {
				sampling += hands / all * hands / total
			}
		}
	}
	return categories, sampling
}

// A Result is what [Counter.Test] finds. If no test could be made, P is 1.
type Result struct {
	ChiSquare float64
	Freedom   int
	P         float64
	// HandsPerBoard is 1 if the hands are independent.
	HandsPerBoard float64
	// Fault, if not "", words what is less likely still about the cards themselves. P is then its chance.
	Fault string
}

// Test takes the results of [Counter.Compare].
func (c *Counter) Test(rules *engine.Rules, categories []Category, sampling float64) Result {
	shared, handsPerBoard := c.sharing(rules)
	r := Result{HandsPerBoard: handsPerBoard}
	r.ChiSquare, r.Freedom, r.P = chiSquare(categories, sampling, shared, handsPerBoard)
	for _, check := range []func(*engine.Rules) (string, float64){c.missingCard, c.pocketPairs} {
		if fault, p := check(rules); p < r.P && rules.HasSuits() {
			r.Fault, r.P = fault, p
		}
	}
	return r
}

// sharing returns what shared boards add to the covariances of the categories' counts.
func (c *Counter) sharing(rules *engine.Rules) (covariances matrix, handsPerBoard float64) {
	covariances = newMatrix(len(rules.Categories()))
	var all, pairs float64
	for board, counts := range c.boards {
		perDeal := 1.0
		if counts != nil {
			perDeal = counts.handsPerDeal(board, rules.Deck())
		}
		for hole := range c.shapes {
			hands := float64(c.shapes[hole][board])
			if all += hands; hands > 0 && perDeal > 1 {
				pairs += hands * (perDeal - 1)
				covariances.add(covarianceInADeal(rules, hole, board, perDeal), hands*(perDeal-1))
			}
		}
	}
	return covariances, 1 + pairs/max(all, 1)
}
