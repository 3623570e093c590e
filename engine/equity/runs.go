package equity

import (
	"errors"
	"math/bits"

	"github.com/showdown/showdown/engine"
)

// Boards that are run from one deck are not independent: an out that comes on one board cannot come on another.
// So the variance of their sum needs the mean product of what a player takes on two boards that share no card.
//
// That follows by inclusion and exclusion. For each set of cards, add up what the player takes on all boards that hold the
// set. Multiply those sums for two runs. Add the products for the sets of even size, and take away the others.

// setSums has, for each set of some size, a sum for each spot and then each player.
type setSums struct {
	spots, players int
	sums           []float64
	// position is each card's index in the deck, by the card's bit.
	position *[64]uint8
}

// at returns the sums of one set. The sets are numbered in the combinatorial number system.
func (s *setSums) at(set uint64) []float64 {
	var number int64
	for size := 1; set != 0; size, set = size+1, set&(set-1) {
		number += choose(int(s.position[bits.TrailingZeros64(set)%64]), size)
	}
	width := s.spots * s.players
	return s.sums[int(number)*width:][:width]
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
	var deckBits uint64
	for _, card := range deck {
		deckBits |= card.Bits()
	}
	position := new([64]uint8)
	for bit := range position {
		position[bit] = uint8(bits.OnesCount64(deckBits & (1<<bit - 1)))
	}

	products, repeats := make([]float64, players), float64(runs/len(spots))
	larger, buffer := setSums{}, new([]engine.Pile)
	for size := toCome; size >= 0; size-- {
		smaller := setSums{len(spots), players, make([]float64, int(choose(len(deck), max(0, size-1)))*len(spots)*players), position}
		sign := float64(1 - size%2*2)
		// Each board that holds a smaller set comes to it once through each of the board's other cards.
		part := 1 / float64(toCome-size+1)
		visit := func(set uint64, sums []float64) {
			for player := range products {
				products[player] += sign * pairProducts(sums[player:], players, repeats)
			}
			for rest := set; rest != 0; rest &= rest - 1 {
				to := smaller.at(set &^ (rest & -rest))
				for i, sum := range sums {
					to[i] += float64(sum * part)
				}
			}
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
