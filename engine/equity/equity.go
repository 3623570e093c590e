// Package equity finds each player's expected share of a pot while cards are still to come.
// It does no I/O and starts no goroutines.
//
// [Calculate] answers one [Spot]. A [Job] does the same in parts, which a caller can share among
// goroutines. Deals are counted in integers, so a result does not depend on how the parts were shared.
//
// A job takes the method that needs the fewest steps:
//
//	boards.go           known hands, one board after another
//	boards_fastpath.go  known hands before the flop: the boards' ranks (multisets.go), corrected for flushes
//	byhands.go          ranges, one choice of hands after another
//	byboards.go         ranges, one board after another, with runningsums.go for the largest range
//	stud.go             games in which each player draws their own cards; duel.go for two players
//	sample.go           random deals, if every other method would take too long
//
// Read equity.go, range.go, table.go, player.go, check.go, job.go, tally.go and result.go before those.
// allin.go and runs.go apply all of it to a deal of a history.
package equity

import (
	"context"
	"math/big"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// A Spot is what is known of a deal at one moment.
type Spot struct {
	// Game may be nil, for hold'em, or for Omaha if a hand has four to six cards. See [LookUpGame].
	Game *deal.Game
	// Hands has a hand or a range for each player. A stud hand is the cards that are held so far.
	Hands []Range
	// Dead cards are in no hand, and will not come.
	Board, Dead []engine.Card
	// Pots has the main pot first. It may be nil, for one pot of 1 that all players contest.
	Pots []Pot
}

// A Pot is an amount that only some of the players can win.
type Pot struct {
	Amount float64
	// Players are indexes of the spot's Hands.
	Players []int
}

// A Result is the answer to a spot.
type Result struct {
	// Shares has one for each of the spot's hands.
	Shares []Share
	// Deals counts the ways to deal the hands and the cards to come, whatever their
	// weights. It is nil if the result is sampled and even counting the deals would take too long.
	Deals *big.Int
	// Sampled means that the shares are estimates.
	Sampled bool
}

// A Share is what one player can expect.
type Share struct {
	// Equity is the expected part of the main pot. Win is the chance to take all of that pot, and Tie the chance to take some of it.
	Equity, Win, Tie float64
	// Error is half the width of the 95% confidence interval of the Equity. It is 0 unless the result is sampled.
	Error float64
	// Mean and Variance describe the amount that the player takes from all pots together.
	Mean, Variance float64
}

// Calculate answers a spot on the caller's goroutine. The answer is exact unless that would take
// more than about ten seconds. Then it is sampled, with a fixed seed.
func Calculate(spot Spot) (*Result, error) { return calculate(spot, Options{}) }

func calculate(spot Spot, options Options) (*Result, error) {
	job, err := NewJob(spot, options)
	if err != nil {
		return nil, err
	}
	for part := range job.Parts() {
		if err := job.Count(context.Background(), part); err != nil {
			return nil, err
		}
	}
	return job.Result(), nil
}
