// Package history is what the formats of hand histories have in common: the
// games, and the turning of a deal into records.
package history

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/engine"
)

// Game is a kind of poker.
type Game struct {
	Name  string
	Rules []string // those that read it
	// The cards of a whole hand. Stud can run out, and share its last card.
	Hole, Board int
}

// The games.
var (
	Holdem     = Game{"holdem", []string{"holdem"}, 2, 5}
	ShortDeck  = Game{"shortdeck", []string{"shortdeck", "shortdeck-trips"}, 2, 5}
	Omaha      = Game{"omaha", []string{"omaha"}, 4, 5}
	OmahaHiLo  = Game{"omaha-hi-lo", []string{"omaha", "omaha-low"}, 4, 5}
	Stud       = Game{"stud", []string{"holdem"}, 7, 0}
	StudHiLo   = Game{"stud-hi-lo", []string{"holdem"}, 7, 0}
	Razz       = Game{"razz", []string{"razz"}, 7, 0}
	Draw       = Game{"draw", []string{"holdem"}, 5, 0}
	SingleDraw = Game{"single-draw", []string{"deuce-seven"}, 5, 0}
	TripleDraw = Game{"triple-draw", []string{"deuce-seven"}, 5, 0}
	// Other is any game that no rules cover.
	Other = Game{Name: "other"}
)

// Cards is some cards, and how many they are.
type Cards struct {
	Text  []byte
	Count int
}

// Player is one who reached the showdown. Cards that are not known are left out.
type Player struct {
	Name  []byte
	Cards Cards
}

// Deal is one hand of a history.
type Deal struct {
	ID, Table, Tournament []byte
	Game                  Game
	Boards                []Cards
	Showdown              []Player
}

var columnNames = []string{"deal", "game", "table", "tournament"}

// Columns says which of a deal's columns each of a layout's inputs is.
type Columns []int

// NewColumns returns an error if the layout needs a column that deals lack.
func NewColumns(layout *record.Layout) (columns Columns, err error) {
	for _, input := range layout.Inputs {
		at := slices.Index(columnNames, input)
		if at < 0 {
			return nil, &record.Error{Reason: record.MissingColumn(input, columnNames).Error()}
		}
		columns = append(columns, at)
	}
	return columns, nil
}

// Add adds a record for each board and each player whose cards are all known. If
// it returns an error, it has added none.
func (c Columns) Add(b *record.Builder, deal *Deal, position int64) error {
	if !slices.Contains(deal.Game.Rules, b.Layout.Rules.Name()) {
		note := record.Note{Kind: record.Ignored, Position: position}
		if len(deal.Game.Rules) > 0 {
			note.Reason = deal.Game.Rules[0]
		}
		b.Note(note)
		return nil
	}
	if len(deal.Showdown) == 0 {
		return nil
	}
	if err := cmp.Or(c.each(deal, b.Check), deal.checkHandsDiffer()); err != nil {
		return err
	}
	return c.each(deal, b.Add)
}

func (d *Deal) checkHandsDiffer() error {
	var held []engine.Card
	for _, player := range d.Showdown {
		cards, _ := engine.ParseCards(string(player.Cards.Text)) // Check reports what is no card
		for _, card := range cards {
			if slices.Contains(held, card) {
				return fmt.Errorf("the card %s is in two hands", card)
			}
		}
		held = append(held, cards...)
	}
	return nil
}

func (c Columns) each(deal *Deal, visit func(name, hole, board []byte, cells [][]byte) error) error {
	boards := deal.Boards
	if len(boards) == 0 {
		boards = []Cards{{}}
	}
	cells := make([][]byte, len(c))
	for run, board := range boards {
		hole := deal.Game.Hole
		if hole == Stud.Hole && board.Count == 1 {
			hole--
		} else if board.Count != deal.Game.Board {
			return fmt.Errorf("the board has %d cards at the showdown, or unknown ones, and needs %d", board.Count, deal.Game.Board)
		}
		id := deal.ID
		if run > 0 {
			id = strconv.AppendInt(append(slices.Clip(id), '/'), int64(run+1), 10)
		}
		values := [...][]byte{id, []byte(deal.Game.Name), deal.Table, deal.Tournament}
		for i, at := range c {
			cells[i] = values[at]
		}
		for _, player := range deal.Showdown {
			if player.Cards.Count < hole {
				continue
			}
			if err := visit(player.Name, player.Cards.Text, board.Text, cells); err != nil {
				return fmt.Errorf("%.40q: %w", player.Name, err)
			}
		}
	}
	return nil
}
