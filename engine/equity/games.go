package equity

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/engine/deal"
)

var (
	games     = []*deal.Game{deal.Holdem, deal.Omaha, deal.OmahaHiLo, deal.ShortDeck, deal.ShortDeckTrips, deal.Stud, deal.StudHiLo, deal.Razz, deal.FiveCardStud}
	drawGames = []*deal.Game{deal.Draw, deal.SingleDraw, deal.TripleDraw, deal.Badugi}
)

// nameOf tells the two short-deck games apart, which have one name in a history.
func nameOf(game *deal.Game) string {
	if game == deal.ShortDeckTrips {
		return game.Rules.Name()
	}
	return game.Name
}

// Games lists the names that [LookUpGame] takes.
func Games() (names []string) {
	for _, game := range games {
		names = append(names, nameOf(game))
	}
	return names
}

// LookUpGame returns the game of that name, if it is a game that has equities.
func LookUpGame(name string) (*deal.Game, error) {
	for _, game := range slices.Concat(games, drawGames) {
		if strings.EqualFold(nameOf(game), name) {
			return game, checkGame(game)
		}
	}
	return nil, fmt.Errorf("unknown game %.40q: choose from %s", name, strings.Join(Games(), ", "))
}

func checkGame(game *deal.Game) error {
	switch {
	case game.Draws > 0:
		return fmt.Errorf("%s has no equities, since the cards to come depend on what each player discards", game.Name)
	case game.Rules == nil:
		return fmt.Errorf("no rules judge the game %q", game.Name)
	}
	return nil
}

func isOmaha(game *deal.Game) bool { return game.Rules == deal.Omaha.Rules }

// holeSizes returns the fewest and the most cards that a player can hold in a spot.
func holeSizes(game *deal.Game) (fewest, most int) {
	switch {
	case isOmaha(game):
		return 4, 6
	case game.Board > 0:
		return game.Hole, game.Hole
	case game.Hole == deal.FiveCardStud.Hole:
		return 2, game.Hole
	}
	return 3, game.Hole
}

// ErrWhichGame is the error for a spot that names no game, and whose hands do not tell it.
var ErrWhichGame = errors.New("pairs of cards with spaces between may be one Omaha hand or a range of hold'em hands")

// settleGame gives a spot its game, if it has none, and reads each hand as that game would.
func settleGame(spot Spot) (*Spot, error) {
	isOmahaHand := func(r Range) bool { return !r.isAmbiguous() && len(r.cards) >= deal.Omaha.Hole }
	isClear := func(r Range) bool { return !r.isAmbiguous() }
	switch {
	case spot.Game != nil:
	case slices.ContainsFunc(spot.Hands, isOmahaHand):
		spot.Game = deal.Omaha
	case slices.ContainsFunc(spot.Hands, isClear) || len(spot.Hands) == 0:
		spot.Game = deal.Holdem
	default:
		return nil, ErrWhichGame
	}
	spot.Hands = slices.Clone(spot.Hands)
	for i, r := range spot.Hands {
		if r.isAmbiguous() && spot.Game.Hole == deal.Holdem.Hole {
			spot.Hands[i].cards = nil
		} else if r.isAmbiguous() {
			spot.Hands[i] = Hand(r.cards...)
		}
	}
	return &spot, nil
}
