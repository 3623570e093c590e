package pokerstars

import (
	"bytes"

	"github.com/showdown/showdown/codec/internal/history"
)

func withHole(game history.Game, cards int) history.Game {
	game.Hole = cards
	return game
}

// games are known by the first of these words that a header holds.
var games = []struct {
	words string
	game  history.Game
}{
	{"6+ Hold'em", history.ShortDeck},
	{"Hold'em", history.Holdem},
	{"5 Card Omaha Hi/Lo", withHole(history.OmahaHiLo, 5)},
	{"6 Card Omaha Hi/Lo", withHole(history.OmahaHiLo, 6)},
	{"Courchevel Hi/Lo", withHole(history.OmahaHiLo, 5)},
	{"Omaha Hi/Lo", history.OmahaHiLo},
	{"5 Card Omaha", withHole(history.Omaha, 5)},
	{"6 Card Omaha", withHole(history.Omaha, 6)},
	{"Courchevel", withHole(history.Omaha, 5)},
	{"Omaha", history.Omaha},
	{"7 Card Stud Hi/Lo", history.StudHiLo},
	{"7 Card Stud", history.Stud},
	{"Razz", history.Razz},
	{"Triple Draw 2-7", history.TripleDraw},
	{"Single Draw 2-7", history.SingleDraw},
	{"5 Card Draw", history.Draw},
	{"Badugi", history.Other},
}

// readHeader takes what it needs by landmarks, since buy-ins, levels and dates
// come in many forms.
func readHeader(line []byte, deal *history.Deal) {
	_, line, _ = bytes.Cut(line, []byte{'#'})
	deal.ID, line, _ = bytes.Cut(line, []byte{':'})
	line = line[bytes.LastIndexByte(line, '}')+1:] // a home game's club may be named anything
	if _, number, found := bytes.Cut(line, []byte("Tournament #")); found {
		deal.Tournament = number[:len(number)-len(bytes.TrimLeft(number, "0123456789"))]
	}
	// A mixed event names the game of the moment in brackets.
	_, inBrackets, _ := bytes.Cut(line, []byte{'('})
	deal.Game = history.Other
	for _, text := range [][]byte{line, inBrackets} {
		for _, known := range games {
			if bytes.Contains(text, []byte(known.words)) {
				deal.Game = known.game
				break
			}
		}
	}
}
