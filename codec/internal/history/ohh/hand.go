package ohh

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// A hand is the fields of a deal that bear on its settlement.
type hand struct {
	Site       string `json:"site_name"`
	Number     label  `json:"game_number"`
	Start      string `json:"start_date_utc"`
	Table      label  `json:"table_name"`
	Game       string `json:"game_type"`
	Currency   string `json:"currency"`
	SmallBlind amount `json:"small_blind_amount"`
	BigBlind   amount `json:"big_blind_amount"`
	Tournament struct {
		Number   label   `json:"tournament_number"`
		Currency string  `json:"currency"`
		BuyIn    *amount `json:"buyin_amount"`
		Fee      amount  `json:"fee_amount"`
		Bounty   amount  `json:"bounty_fee_amount"`
	} `json:"tournament_info"`
	Bounties []payment `json:"tournament_bounties"`
	Rebuys   []payment `json:"tournament_rebuys"`
	Limit    struct {
		Type string `json:"bet_type"`
	} `json:"bet_limit"`
	Hero         label    `json:"hero_player_id"`
	Button       label    `json:"dealer_seat"`
	IsTournament bool     `json:"tournament"`
	Players      []player `json:"players"`
	Rounds       []round  `json:"rounds"`
	Pots         []pot    `json:"pots"`
}

type player struct {
	ID    label  `json:"id"`
	UID   label  `json:"uid"` // The site gives this ID, which is the same in every deal.
	Seat  label  `json:"seat"`
	Name  label  `json:"name"`
	Stack amount `json:"starting_stack"`
}

type round struct {
	Street  string   `json:"street"`
	Cards   cards    `json:"cards"`
	Actions []action `json:"actions"`
}

type action struct {
	Player label  `json:"player_id"`
	Kind   string `json:"action"`
	Amount amount `json:"amount"`
	AllIn  bool   `json:"is_allin"`
	Cards  cards  `json:"cards"`
}

// A label is a string or a number: writers differ.
type label string

func (l *label) UnmarshalJSON(text []byte) error {
	if text[0] == '"' || text[0] == 'n' {
		return json.Unmarshal(text, (*string)(l))
	}
	*l = label(text)
	return nil
}

type amount deal.Amount

func (a *amount) UnmarshalJSON(text []byte) error {
	number, err := strconv.ParseFloat(string(bytes.Trim(text, `"`)), 64)
	exact, inRange := deal.FromFloat(number)
	if string(text) != "null" && (err != nil || !inRange || exact < 0) {
		return fmt.Errorf("%.40s is not an amount", text)
	}
	*a = amount(exact)
	return nil
}

// cards is a list, or an empty string for no cards.
type cards struct{ deal.Cards }

func (c *cards) UnmarshalJSON(text []byte) error {
	plain := bytes.Map(func(char rune) rune {
		if strings.ContainsRune("[]\"\t\r\n", char) {
			return ' '
		}
		return char
	}, text)
	if string(text) != "null" && !c.Read(plain) {
		return fmt.Errorf("%.80q is not a list of cards", bytes.Join(bytes.Fields(plain), nil))
	}
	return nil
}

// An amount is what the player adds, also for a raise.
var verbs = map[string]deal.Verb{
	"post ante": deal.Antes, "post sb": deal.Posts, "post bb": deal.Posts, "straddle": deal.Posts, "post extra blind": deal.Posts,
	"post dead": deal.PostsDead, "fold": deal.Folds, "check": deal.Checks, "call": deal.Calls, "bet": deal.Bets, "raise": deal.Bets,
	"dealt cards": deal.Dealt, "shows cards": deal.Shows, "mucks cards": deal.Concedes,
}

func fill(d *deal.Deal, text []byte) error {
	if bytes.Count(text, []byte{','}) > deal.MaxItems {
		return fmt.Errorf("the deal is beyond the limit of %d values", deal.MaxItems)
	}
	var object struct {
		Hand hand `json:"ohh"`
	}
	if err := json.Unmarshal(text, &object); err != nil {
		return fmt.Errorf("the deal is not valid OHH: %w", err)
	}
	h := &object.Hand
	if len(h.Players) == 0 || len(h.Rounds) == 0 || len(h.Players) > deal.MaxSeats {
		return errors.New("the deal lacks players or rounds, or has too many players")
	}
	d.Reset()
	h.describe(d)
	for _, r := range h.Rounds {
		if err := h.addRound(d, &r); err != nil {
			return err
		}
	}
	h.addTerms(d)
	return h.addPots(d)
}

func (h *hand) describe(d *deal.Deal) {
	d.Site, d.ID, d.Table = []byte(strings.ToLower(cmp.Or(h.Site, name))), []byte(h.Number), []byte(h.Table)
	d.Game, d.Limit, d.Unnumbered = history.GameIn([]byte(h.Game)), history.LimitIn([]byte(h.Limit.Type)), h.Number == ""
	if strings.EqualFold(h.Game, "Draw") {
		d.Game = deal.Draw
	}
	d.Stakes, d.Currency = [2]deal.Amount{deal.Amount(h.SmallBlind), deal.Amount(h.BigBlind)}, money.CurrencyNamed(h.Currency)
	d.Tournament, d.PrizeCurrency = []byte(h.Tournament.Number), money.CurrencyNamed(h.Tournament.Currency)
	if h.IsTournament || len(d.Tournament) > 0 || len(d.Currency) != len("USD") && d.Currency != deal.Play {
		d.Currency = deal.Chips
	}
	if start, ok := (&value.Clock{Zone: time.UTC}).Read([]byte(h.Start)); ok {
		d.Start = deal.Start{Wall: start.UTC(), Zone: time.UTC}
	}
	d.Button = deal.SeatNumber(h.Button)
	for _, p := range h.Players {
		name := []byte(strings.TrimSpace(string(p.Name)))
		d.Seats = append(d.Seats, deal.Seat{Name: name, Number: deal.SeatNumber(p.Seat), Stack: deal.Amount(p.Stack), Hero: h.Hero != "" && p.ID == h.Hero})
	}
	d.TellApart(func(seat int) string { return string(cmp.Or(h.Players[seat].UID, h.Players[seat].ID)) })
}

func (h *hand) seatOf(id label) (int, error) {
	if seat := slices.IndexFunc(h.Players, func(p player) bool { return p.ID == id }); seat >= 0 {
		return seat, nil
	}
	return 0, fmt.Errorf("no player has the id %.20q", id)
}

// cardsBefore has the size of the board at the start of each street.
var cardsBefore = map[string]int{"flop": 0, "turn": 3, "river": 4}

func (h *hand) addRound(d *deal.Deal, r *round) error {
	if before, hasBoard := cardsBefore[strings.ToLower(r.Street)]; hasBoard && r.Cards.Count() > 0 && !addToBoard(d, before, &r.Cards.Cards) {
		return fmt.Errorf("the board has too many cards on the %.20s", r.Street)
	}
	if len(d.Actions) > 0 && !strings.EqualFold(r.Street, "preflop") {
		d.Actions = append(d.Actions, deal.Action{Verb: deal.NextRound, Street: d.Runs()[0].Street()})
	}
	for i := range r.Actions {
		if err := h.addAction(d, &r.Actions[i]); err != nil {
			return err
		}
	}
	return nil
}

// addToBoard starts another board if every board has had that street: the deal was run again from there.
func addToBoard(d *deal.Deal, before int, added *deal.Cards) bool {
	at := slices.IndexFunc(d.Boards, func(board deal.Cards) bool { return board.Count() <= before })
	if at < 0 {
		var shared deal.Cards
		if at = len(d.Boards); at > 0 {
			shared = d.Boards[0].Part(0, before)
		}
		d.Boards = append(d.Boards, shared)
	}
	return d.Boards[at].Extend(added) && len(d.Boards) <= deal.MaxRuns
}

func (h *hand) addAction(d *deal.Deal, a *action) error {
	kind, added := strings.ToLower(a.Kind), deal.Amount(a.Amount)
	switch kind {
	case "added chips", "sits down", "stands up":
		return nil
	case "added to pot":
		d.Added = deal.AddUp(d.Added, added)
		return nil
	}
	seat, err := h.seatOf(a.Player)
	verb, known := verbs[kind]
	switch {
	case err != nil:
		return err
	case kind == "payout":
		d.Seats[seat].CashOut, d.Seats[seat].SoldShare = deal.AddUp(d.Seats[seat].CashOut, added), true
		return nil
	case !known:
		return fmt.Errorf("the action %.40q is not understood", a.Kind)
	case verb == deal.Concedes && a.Cards.Count() > 0 && a.Cards.Known():
		verb = deal.Shows
	case verb == deal.Dealt && d.Game.Draws > 0: // the format has no discards
		a.Cards = cards{}
	}
	d.Actions = append(d.Actions, deal.Action{Seat: seat, Verb: verb, Amount: added, AllIn: a.AllIn, Cards: a.Cards.Cards})
	return nil
}
