package phh

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/codec/internal/history"
)

// A hand is the fields of a deal that bear on its showdown.
type hand struct {
	Variant string   `toml:"variant"`
	Stacks  []any    `toml:"starting_stacks"`
	Actions []string `toml:"actions"`
	Players []string `toml:"players"`
	Table   any      `toml:"table"`
	Event   any      `toml:"event"`
}

var variants = map[string]history.Game{
	"FT": history.Holdem, "NT": history.Holdem, "NS": history.ShortDeck,
	"PO": history.Omaha, "FO/8": history.OmahaHiLo,
	"F7S": history.Stud, "F7S/8": history.StudHiLo, "FR": history.Razz,
	"N2L1D": history.SingleDraw, "F2L3D": history.TripleDraw,
	"FB": history.Other, // badugi
}

// A table is the state of a deal as it is replayed. A card is two characters.
type table struct {
	seats    []seat
	board    []string
	showdown bool
}

type seat struct {
	cards  []string
	folded bool
}

func (h *hand) replay() (deal history.Deal, err error) {
	switch {
	case h.Variant == "" || h.Actions == nil || h.Stacks == nil:
		return deal, errors.New("the deal lacks variant, starting_stacks or actions: is it cut short?")
	case h.Players != nil && len(h.Players) != len(h.Stacks):
		return deal, fmt.Errorf("the deal has %d players and %d starting stacks", len(h.Players), len(h.Stacks))
	}
	game, listed := variants[strings.ToUpper(h.Variant)]
	if !listed {
		return deal, fmt.Errorf("the variant %.20q is unknown", h.Variant)
	}
	t := table{seats: make([]seat, len(h.Stacks))}
	for _, action := range h.Actions {
		withoutComment, _, _ := strings.Cut(action, "#")
		if !t.play(strings.Fields(withoutComment)) {
			return deal, fmt.Errorf("the action %.60q makes no sense", action)
		}
	}
	deal = history.Deal{Game: game, Table: asText(h.Table), Tournament: asText(h.Event), Boards: t.boards()}
	for i, s := range t.seats {
		name := "p" + strconv.Itoa(i+1)
		if h.Players != nil && strings.TrimSpace(h.Players[i]) != "" {
			name = strings.TrimSpace(h.Players[i])
		}
		if !s.folded {
			deal.Showdown = append(deal.Showdown, history.Player{Name: []byte(name), Cards: known(s.cards)})
		}
	}
	switch {
	case len(deal.Showdown) < 2: // a lone winner may show too
		deal.Showdown = nil
	case !t.showdown && !t.isDealtOut(game):
		return deal, errors.New("the actions stop before the deal is decided: is it cut short?")
	}
	return deal, nil
}

// isDealtOut reports whether no card is to come, so that those still in have
// reached a showdown even if the history does not record it.
func (t *table) isDealtOut(game history.Game) bool {
	isDraw := game.Hole == history.Draw.Hole // its hands are full from the start
	return !isDraw && len(t.board) >= game.Board && !slices.ContainsFunc(t.seats, func(s seat) bool { return !s.folded && len(s.cards) < game.Hole })
}

// play reports whether it understood an action.
func (t *table) play(words []string) bool {
	if len(words) < 2 {
		return len(words) == 0
	}
	actor, verb, rest := words[0], words[1], words[2:]
	if actor == "d" && verb == "db" {
		cards, ok := splitCards(rest)
		t.board = append(t.board, cards...)
		return ok
	}
	if actor == "d" && verb == "dh" && len(rest) > 0 {
		actor, rest = rest[0], rest[1:]
	}
	number, err := strconv.Atoi(strings.TrimPrefix(actor, "p"))
	if err != nil || number < 1 || number > len(t.seats) {
		return false
	}
	s := &t.seats[number-1]
	cards, ok := splitCards(rest)
	switch verb {
	case "dh":
		s.cards = append(s.cards, cards...)
	case "sd":
		return ok && s.discard(cards)
	case "sm": // with no cards it is a muck, and with - it shows those that were dealt
		if t.showdown = true; known(cards).Count >= len(s.cards) {
			if slices.ContainsFunc(s.cards, func(dealt string) bool { return !isUnknown(dealt) && !slices.Contains(cards, dealt) }) {
				return false
			}
			s.cards = cards
		}
		return ok || slices.Equal(rest, []string{"-"})
	case "f":
		s.folded = true
	default:
		return verb == "cc" || verb == "cbr" || verb == "pb"
	}
	return ok
}

func isUnknown(card string) bool { return strings.Contains(card, "?") }

func (s *seat) discard(cards []string) bool {
	for _, card := range cards {
		at := slices.Index(s.cards, card)
		if at < 0 {
			at = slices.IndexFunc(s.cards, isUnknown)
		}
		if at < 0 && isUnknown(card) && len(s.cards) > 0 {
			// Any of them may be gone, so none is known any more.
			s.cards, at = slices.Repeat([]string{"??"}, len(s.cards)), 0
		}
		if at < 0 {
			return false
		}
		s.cards = slices.Delete(s.cards, at, at+1)
	}
	return true
}

// boards takes cards beyond five for a second run of the last streets.
func (t *table) boards() []history.Cards {
	if again := len(t.board) - 5; again == 1 || again == 2 || again == 5 {
		return []history.Cards{known(t.board[:5]), known(slices.Concat(t.board[:5-again], t.board[5:]))}
	}
	return []history.Cards{known(t.board)}
}

func splitCards(words []string) (cards []string, ok bool) {
	const maxCards = 10
	text := strings.ReplaceAll(strings.Join(words, ""), "10", "T")
	if len(text)%2 == 1 || len(text) > 2*maxCards {
		return nil, false
	}
	for ; text != ""; text = text[2:] {
		cards = append(cards, text[:2])
	}
	return cards, true
}

// known counts no card unless all are known.
func known(cards []string) history.Cards {
	if slices.ContainsFunc(cards, isUnknown) {
		return history.Cards{}
	}
	return history.Cards{Text: []byte(strings.Join(cards, "")), Count: len(cards)}
}

func asText(value any) []byte {
	if value == nil {
		return nil
	}
	return fmt.Append(nil, value)
}
