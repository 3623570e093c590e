package equity

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"

	"github.com/showdown/showdown/engine"
)

// Boards that are run from one deck are not independent: an out that comes on one board cannot come on another.
// So the variance of their sum needs the mean product of what a player takes on two boards that share no card.
//
// That follows by inclusion and exclusion. For each set of cards, add up what the player takes on all boards that hold the
// set. Multiply those sums for two runs. Add the products for the sets of even size, and take away the others.

// setSums has, for each set of some size, a sum for each spot and then each player.
type setSums struct {
	width int // of one set's sums
	sums  []float64
	// position counts the cards of the deck that have a lower bit, by a card's bit.
	position *[64]uint8
}

// at returns the sums of one set. The sets are numbered in the combinatorial number system: the
// first card of a set adds choose(its position, 1), the second choose(its position, 2), and so on.
func (s *setSums) at(set uint64) []float64 {
	var number int64
	for size := 1; set != 0; size, set = size+1, set&(set-1) {
		number += choose(s.firstPosition(set), size)
	}
	return s.sums[int(number)*s.width:][:s.width]
}

func (s *setSums) firstPosition(set uint64) int { return int(s.position[bits.TrailingZeros64(set)%64]) }

// addToSubsets adds a part of some sums to each set that lacks one card of a larger set.
func (s *setSums) addToSubsets(larger uint64, sums []float64, part float64) {
	var positions [boardSize]int
	var number int64 // of the subset that lacks the first card
	size := 0
	for ; larger != 0; size, larger = size+1, larger&(larger-1) {
		if positions[size] = s.firstPosition(larger); size > 0 {
			number += choose(positions[size], size)
		}
	}
	for lacking := range size {
		if lacking > 0 { // the card before takes this card's place
			number += choose(positions[lacking-1], lacking) - choose(positions[lacking], lacking)
		}
		to := s.sums[int(number)*s.width:][:len(sums)]
		for i, sum := range sums {
			to[i] += float64(sum * part)
		}
	}
}

// covariances returns, for each player, the sum of the covariances between each run and each other run, if
// every run were for the whole pots. There is one spot for all runs, or a spot for each. They have the same deck.
func covariances(spots []Spot, runs int) ([]float64, error) {
	tallies := make([]tally, len(spots))
	for i := range spots {
		t, err := newTable(&spots[i])
		if err != nil {
			return nil, err
		}
		tallies[i].reset(t)
	}
	deck, toCome, players := tallies[0].deck, tallies[0].boardToCome, len(tallies[0].players)
	if len(deck) < 2*toCome {
		return nil, errors.New("the deck has too few cards for several boards")
	}
	// With the highest bit first, sets that come one after another mostly have neighbouring numbers.
	slices.SortFunc(deck, func(a, b engine.Pile) int { return cmp.Compare(b.Bits(), a.Bits()) })
	position := new([64]uint8)
	for i, card := range deck {
		position[bits.TrailingZeros64(card.Bits())] = uint8(len(deck) - 1 - i)
	}

	products, repeats, width := make([]float64, players), float64(runs/len(spots)), len(spots)*players
	larger, buffer := setSums{}, new([]engine.Pile)
	for size := toCome; size >= 0; size-- {
		smaller := setSums{width, make([]float64, int(choose(len(deck), max(0, size-1)))*width), position}
		sign := float64(1 - size%2*2)
		// Each board that holds a smaller set comes to it once through each of the board's other cards.
		part := 1 / float64(toCome-size+1)
		visit := func(set uint64, sums []float64) {
			for player := range products {
				products[player] += sign * pairProducts(sums[player:], players, repeats)
			}
			smaller.addToSubsets(set, sums, part)
		}
		eachDraw(buffer, engine.Pile{}, deck, size, func(sets []engine.Pile) {
			if size == toCome {
				eachPayout(tallies, sets, visit)
				return
			}
			for _, set := range sets {
				visit(set.Bits(), larger.at(set.Bits()))
			}
		})
		if size > 0 {
			larger = smaller
		}
	}
	boards := float64(choose(len(deck), toCome))
	for player := range products {
		products[player] = products[player]/(boards*float64(choose(len(deck)-toCome, toCome))) - pairProducts(larger.sums[player:], players, repeats)/(boards*boards)
	}
	return products, nil
}

// pairProducts adds up the product of each two different runs. It takes every stride'th value, each for that many runs.
func pairProducts(values []float64, stride int, repeats float64) float64 {
	var sum, squares float64
	for i := 0; i < len(values); i += stride {
		sum, squares = sum+float64(repeats*values[i]), squares+float64(repeats*values[i]*values[i])
	}
	return float64(sum*sum) - squares
}

// eachPayout visits each way to complete the boards, with what each player then takes in each spot.
func eachPayout(tallies []tally, completions []engine.Pile, visit func(set uint64, amounts []float64)) {
	boards := make([]engine.Pile, len(completions))
	for i := range tallies {
		c := &tallies[i]
		for row, cards := range completions {
			boards[row] = c.board.With(cards)
		}
		for player := range c.players {
			c.score(player, c.players[player].hands[0], boards)
		}
	}
	players := len(tallies[0].players)
	amounts := make([]float64, len(tallies)*players)
	for row, cards := range completions {
		clear(amounts)
		for i := range tallies {
			c := &tallies[i]
			c.load(row)
			for number := range c.pots {
				high, low := c.winnersOf(&c.pots[number], &c.showdown)
				for player := range players {
					amounts[i*players+player] += float64(c.pots[number].amount * partOf(player, high, low))
				}
			}
		}
		visit(cards.Bits(), amounts)
	}
}
