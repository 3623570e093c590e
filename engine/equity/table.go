package equity

import (
	"slices"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// A table is a spot that has been checked. It is immutable.
type table struct {
	game        *deal.Game
	players     []player
	pots        []pot
	board, dead engine.Pile
	// deck has the cards that are not on the board, not dead, and in no known hand.
	deck []engine.Pile
	// boardToCome counts the cards that the board lacks.
	boardToCome int
	// fit estimates how many choices of hands have no card twice, as a fraction.
	fit float64
}

// seats has a bit for each of some players.
type seats uint32

type pot struct {
	amount  float64
	players seats
}

// hasRanges reports whether some hand is not known.
func (t *table) hasRanges() bool {
	return slices.ContainsFunc(t.players, func(p player) bool { return !p.known })
}

// hasOneContest reports whether the best high hands of all players take everything: there is no side pot and no low half.
func (t *table) hasOneContest() bool {
	const mostPlayers = 10 // or a count for each set of them would take too long to go through
	return t.game.Low == nil && len(t.players) <= mostPlayers && len(t.pots) == 1 && t.pots[0].players == 1<<len(t.players)-1
}

// bySize returns the indexes of the players, the player with the fewest hands first.
func (t *table) bySize() []int {
	order := make([]int, len(t.players))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(t.players[a].hands) - len(t.players[b].hands) })
	return order
}

// cardsLeft returns the size of the deck once all players have their hands.
func (t *table) cardsLeft() int {
	left := len(t.deck)
	for i := range t.players {
		if !t.players[i].known {
			left -= t.game.Hole
		}
	}
	return left
}
