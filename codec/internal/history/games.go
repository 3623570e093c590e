package history

import (
	"bytes"

	"github.com/showdown/showdown/engine/deal"
)

// gameNames are in lower case, without the spaces and marks on which sites differ.
var gameNames = []struct {
	name string
	game *deal.Game
}{
	{"holdem", deal.Holdem}, {"nlh", deal.Holdem},
	{"6+holdem", deal.ShortDeck}, {"shortdeck", deal.ShortDeck}, {"sixplusholdem", deal.ShortDeckTrips},
	{"omaha", deal.Omaha}, {"plo", deal.Omaha},
	{"omahahilo", deal.OmahaHiLo}, {"omahahighlow", deal.OmahaHiLo}, {"omahahl", deal.OmahaHiLo}, {"plohilo", deal.OmahaHiLo},
	{"omaha8", deal.OmahaHiLo}, {"plo8", deal.OmahaHiLo},
	{"5cardomaha", fiveCardOmaha}, {"omaha5", fiveCardOmaha}, {"plo5", fiveCardOmaha}, {"courchevel", fiveCardOmaha.WithExposed(1)},
	{"5cardomahahilo", fiveCardHiLo}, {"courchevelhilo", fiveCardHiLo.WithExposed(1)}, {"omaha5hilo", fiveCardHiLo}, {"plo5hilo", fiveCardHiLo},
	{"6cardomaha", deal.Omaha.WithHole(6)}, {"plo6", deal.Omaha.WithHole(6)},
	{"6cardomahahilo", deal.OmahaHiLo.WithHole(6)},
	{"stud", deal.Stud}, {"7card", deal.Stud},
	{"studhilo", deal.StudHiLo}, {"studhighlow", deal.StudHiLo}, {"studhl", deal.StudHiLo}, {"stud8", deal.StudHiLo}, {"7cardhilo", deal.StudHiLo},
	{"5cardstud", deal.FiveCardStud},
	{"razz", deal.Razz},
	{"5carddraw", deal.Draw}, {"singledraw", deal.SingleDraw}, {"tripledraw", deal.TripleDraw}, {"lowball27", deal.TripleDraw},
	{"badugi", deal.Badugi},
	{"doubleholdem", deal.Other}, {"tripledrawa5", deal.Other}, {"a5tripledraw", deal.Other}, {"singledrawa5", deal.Other},
}

var fiveCardOmaha, fiveCardHiLo = deal.Omaha.WithHole(5), deal.OmahaHiLo.WithHole(5)

// GameIn returns the last game that some text names, since the name of an event comes first.
func GameIn(text []byte) *deal.Game {
	plain := make([]byte, 0, 256)
	for _, char := range text {
		if char-'A' < 26 {
			char += 'a' - 'A'
		}
		if char != ' ' && char != '\'' && char != '`' && char != '-' && char != '/' && char < 0x80 {
			plain = append(plain, char)
		}
	}
	game, end, length := deal.Other, 0, 0
	for _, known := range gameNames {
		at := bytes.LastIndex(plain, []byte(known.name))
		if ends := at + len(known.name); at >= 0 && (ends > end || ends == end && len(known.name) > length) {
			game, end, length = known.game, ends, len(known.name)
		}
	}
	return game
}
