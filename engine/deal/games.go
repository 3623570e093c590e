package deal

import (
	"slices"

	"github.com/showdown/showdown/engine"
)

// Game is a kind of poker.
type Game struct {
	Name string
	// Rules award the pot, or its high half if there is a Low. They are nil if we have no rules for the game.
	Rules, Low *engine.Rules
	// Hole and Board count the cards of a whole hand. If stud runs out of cards, all players share the last card.
	Hole, Board int
	Draws       int
	// Exposed counts the cards of the board that come before the first bet, as one does in Courchevel.
	Exposed int
}

// The games.
var (
	Holdem         = &Game{Name: "holdem", Rules: rules("holdem"), Hole: 2, Board: 5}
	ShortDeck      = &Game{Name: "shortdeck", Rules: rules("shortdeck"), Hole: 2, Board: 5}
	ShortDeckTrips = &Game{Name: "shortdeck", Rules: rules("shortdeck-trips"), Hole: 2, Board: 5}
	Omaha          = &Game{Name: "omaha", Rules: rules("omaha"), Hole: 4, Board: 5}
	OmahaHiLo      = &Game{Name: "omaha-hi-lo", Rules: rules("omaha"), Low: rules("omaha-low"), Hole: 4, Board: 5}
	Stud           = &Game{Name: "stud", Rules: rules("holdem"), Hole: 7}
	StudHiLo       = &Game{Name: "stud-hi-lo", Rules: rules("holdem"), Low: rules("eight-low"), Hole: 7}
	FiveCardStud   = &Game{Name: "five-card-stud", Rules: rules("holdem"), Hole: 5}
	Razz           = &Game{Name: "razz", Rules: rules("razz"), Hole: 7}
	Draw           = &Game{Name: "draw", Rules: rules("holdem"), Hole: 5, Draws: 1}
	SingleDraw     = &Game{Name: "single-draw", Rules: rules("deuce-seven"), Hole: 5, Draws: 1}
	TripleDraw     = &Game{Name: "triple-draw", Rules: rules("deuce-seven"), Hole: 5, Draws: 3}
	Badugi         = &Game{Name: "badugi", Rules: rules("badugi"), Hole: 4, Draws: 3}
	Other          = &Game{Name: "other"}
)

func rules(name string) *engine.Rules {
	found, err := engine.Lookup(name)
	if err != nil {
		panic(err)
	}
	return found
}

// WithHole returns the game with another number of hole cards.
func (g *Game) WithHole(cards int) *Game {
	changed := *g
	changed.Hole = cards
	return &changed
}

// WithExposed returns the game with that many cards on the board before the first bet.
func (g *Game) WithExposed(cards int) *Game {
	changed := *g
	changed.Exposed = cards
	return &changed
}

// IsStud reports whether each player gets their own cards, street by street.
func (g *Game) IsStud() bool { return g.Rules != nil && g.Board == 0 && g.Draws == 0 }

// ReadBy reports whether a ranking under the rules takes the game's hands. Rooms differ
// on the short deck, so the user may choose either order.
func (g *Game) ReadBy(r *engine.Rules) bool {
	named := func(own *engine.Rules) bool { return own != nil && own.Name() == r.Name() }
	shortDecks := []*engine.Rules{ShortDeck.Rules, ShortDeckTrips.Rules}
	return named(g.Rules) || named(g.Low) || g.Name == ShortDeck.Name && slices.ContainsFunc(shortDecks, named)
}

// isLow reports whether a class of a hi-lo game's low rules qualifies.
func isLow(r *engine.Rules, class engine.Class) bool { return int(class) < r.Classes() }

// holeBeside returns how many cards a player holds at a showdown with that board.
func (g *Game) holeBeside(board *Cards) int {
	if g.Hole == Stud.Hole && board.Count() == 1 {
		return g.Hole - 1
	}
	return g.Hole
}

func (g *Game) isWholeBoard(board *Cards) bool {
	return board.Known() && board.Count()+g.holeBeside(board) == g.Board+g.Hole
}
