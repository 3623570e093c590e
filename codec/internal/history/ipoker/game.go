package ipoker

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/engine/deal"
)

// A table is what a session says of all its games.
type table struct {
	Mode           string `xml:"mode"`
	GameType       string `xml:"gametype"`
	Name           string `xml:"tablename"`
	Currency       string `xml:"tablecurrency"`
	PlayerCurrency string `xml:"currency"`
	Nickname       string `xml:"nickname"`
	Version        string `xml:"client_version"`
	Tournament     string `xml:"tournamentname"`
	TournamentCode string `xml:"tournamentcode"`
	BuyIn          string `xml:"buyin"`
	TotalBuyIn     string `xml:"totalbuyin"`
	Place          string `xml:"place"`
	Prize          string `xml:"win"`
}

type game struct {
	Code    string   `xml:"gamecode,attr"`
	Start   string   `xml:"general>startdate"`
	Players []player `xml:"general>players>player"`
	Rounds  []round  `xml:"round"`
}

type player struct {
	Seat   string `xml:"seat,attr"`
	Dealer string `xml:"dealer,attr"`
	Name   string `xml:"name,attr"`
	Chips  string `xml:"chips,attr"`
	Bet    string `xml:"bet,attr"`
	Win    string `xml:"win,attr"`
}

type round struct {
	Number int `xml:"no,attr"`
	Cards  []struct {
		Player string `xml:"player,attr"`
		Text   string `xml:",chardata"`
	} `xml:"cards"`
	Actions []action `xml:"action"`
}

type action struct {
	Number int    `xml:"no,attr"`
	Player string `xml:"player,attr"`
	Type   string `xml:"type,attr"`
	Sum    string `xml:"sum,attr"`
}

var verbs = map[string]deal.Verb{
	"0": deal.Folds, "1": deal.Posts, "2": deal.Posts, "3": deal.Calls, "4": deal.Checks, "5": deal.Bets, "6": deal.Bets,
	allIn: deal.Bets, "15": deal.Antes, "16": deal.Bets, "23": deal.RaisesTo,
}

// These types of action need more than a verb.
const smallBlind, bigBlind, allIn, sitsOut, waits = "1", "2", "7", "8", "9"

// unmarshal is for a client that declares UTF-8, and writes its signs of currency in Windows-1252.
func unmarshal(text []byte, to any) error {
	if bytes.Count(text, []byte{'<'})+bytes.Count(text, []byte{'='}) > deal.MaxItems {
		return fmt.Errorf("the game is beyond the limit of %d tags and attributes", deal.MaxItems)
	}
	if err := xml.Unmarshal(bytes.ToValidUTF8(text, []byte("\uFFFD")), to); err != nil {
		return fmt.Errorf("the game is not valid XML: %w", err)
	}
	return nil
}

func (t *table) read(session []byte) error {
	*t = table{}
	_, general, found := bytes.Cut(session, []byte{'>'})
	if !found {
		return errors.New("the game is in no session: has the file lost its start?")
	}
	return unmarshal(general, t)
}

// A filler turns one game into a deal. It keeps its first error.
type filler struct {
	*deal.Deal
	err    error
	posted map[string]bool // These types of blind have been posted.
	blinds uint32          // a bit for each seat that posted a blind or an ante
}

// fillUnclosed is for a game that stops after a round, as the last game of a file can. It is whole if
// its amounts add up, and all players who lost have folded or reached the showdown.
func (t *table) fillUnclosed(d *deal.Deal, text []byte) error {
	var outcome deal.Outcome
	if t.fill(d, slices.Concat(text, gameEnd)) == nil && outcome.Replay(d) == nil {
		if verdict, _ := outcome.Audit(); verdict == deal.OK && !outcome.AssumesFolds() {
			return nil
		}
	}
	return errors.New("the game is cut short before its closing tag")
}

func (t *table) fill(d *deal.Deal, text []byte) error {
	var g game
	if err := unmarshal(text, &g); err != nil {
		return err
	}
	d.Reset()
	d.Site, d.ID = []byte(site), []byte(g.Code)
	d.Start, _ = history.ReadStart([]byte(g.Start))
	t.describe(d)
	f := filler{Deal: d, posted: make(map[string]bool)}
	for _, p := range g.Players {
		f.addPlayer(p)
	}
	if hero := f.find(t.Nickname); hero >= 0 {
		d.Seats[hero].Hero = true
	}
	for _, r := range g.Rounds {
		f.addRound(r)
	}
	if len(d.Actions) == 0 || g.Code == "" {
		f.fail(errors.New("the game has no number or no actions"))
	}
	if d.Stakes[1] == 0 {
		d.Stakes = history.BlindsOf(d)
	}
	return f.err
}

func (t *table) describe(d *deal.Deal) {
	name, code, _ := strings.Cut(t.Name, ", ")
	code = strings.TrimSpace(code[strings.LastIndex(code, ",")+1:]) // Some clients write it twice.
	d.Table, d.Game, d.Limit = []byte(name), history.GameIn([]byte(t.GameType)), history.LimitIn([]byte(t.GameType))
	switch short, _, _ := strings.Cut(t.GameType, " "); short {
	case "PL": // the client has no name for it
		d.Game = deal.Omaha.WithHole(5)
	case "LH":
		d.Game = deal.Holdem
	}
	stakes, signed := money.Local.StakesIn([]byte(t.GameType))
	d.Stakes, d.Currency = stakes, cmp.Or(signed, t.Currency, t.PlayerCurrency, deal.Chips)
	if t.Version == "" { // the clients that name their version give an uncalled bet back
		d.Payout = deal.WithUncalled
	}
	if t.Mode != "" && t.Mode != "real" {
		d.Currency = deal.Play
	}
	if t.Tournament != "" {
		if d.Currency == deal.Play {
			d.PrizeCurrency = deal.Play
		}
		d.Tournament, d.Currency, d.Rake.Stated = []byte(cmp.Or(t.TournamentCode, code, t.Tournament)), deal.Chips, true
		t.describeTerms(d, t.TournamentCode+code == "")
	}
}

// describeTerms takes what a session says of its tournament, and of how its owner finished.
func (t *table) describeTerms(d *deal.Deal, isUnnumbered bool) {
	d.TournamentIsUnnumbered, d.BuyInCurrency = isUnnumbered, cmp.Or(d.PrizeCurrency, t.PlayerCurrency)
	for _, text := range []string{t.BuyIn, t.TotalBuyIn} {
		if sum, ok := money.Local.BuyIn([]byte(text)); ok {
			d.BuyIn, d.BuyInCurrency = deal.Figure{Amount: sum.Amount, Stated: true}, cmp.Or(d.PrizeCurrency, sum.Currency, d.BuyInCurrency)
		}
	}
	if place, err := strconv.ParseInt(t.Place, 10, 32); err == nil {
		prize, rest, ok := money.Local.Cut([]byte(t.Prize))
		d.HeroFinish, d.HeroPrize = int(place), deal.Figure{Amount: prize.Amount, Stated: ok && len(rest) == 0}
	}
}

func (f *filler) fail(err error) { f.err = cmp.Or(f.err, err) }

func (f *filler) amount(text string) deal.Amount {
	money, rest, ok := money.Local.Cut([]byte(text))
	if text != "" && (!ok || len(rest) > 0) {
		f.fail(fmt.Errorf("%.40q is not an amount", text))
	}
	return money.Amount
}

func (f *filler) addPlayer(p player) {
	if p.Dealer == "1" {
		f.Button = deal.SeatNumber(p.Seat)
	}
	if p.Name == "" { // the seat is empty
		return
	}
	if f.find(p.Name) >= 0 {
		f.fail(fmt.Errorf("%.40q is in two seats", p.Name))
	}
	if p.Win == "" {
		f.Payout = deal.Unstated
	}
	f.Seats = append(f.Seats, deal.Seat{
		Name: []byte(p.Name), Number: deal.SeatNumber(p.Seat), Stack: f.amount(p.Chips),
		Paid: f.amount(p.Win), Staked: deal.Figure{Amount: f.amount(p.Bet), Stated: p.Bet != ""},
	})
}

func (f *filler) find(name string) int {
	return slices.IndexFunc(f.Seats[:min(len(f.Seats), deal.MaxSeats)], func(s deal.Seat) bool { return string(s.Name) == name })
}

func (f *filler) add(name string, action deal.Action) {
	if action.Seat = f.find(name); action.Seat < 0 {
		f.fail(fmt.Errorf("%.40q plays, and has no seat", name))
	}
	f.Actions = append(f.Actions, action)
}

func (f *filler) addRound(r round) {
	if r.Number > 1 {
		f.Actions = append(f.Actions, deal.Action{Verb: deal.NextRound})
	}
	for _, dealt := range r.Cards {
		if dealt.Player != "" {
			action := deal.Action{Verb: deal.Dealt}
			f.readCards(&action.Cards, dealt.Text)
			f.add(dealt.Player, action)
			continue
		}
		if len(f.Boards) == 0 {
			f.Boards = append(f.Boards, deal.Cards{})
		}
		f.readCards(&f.Boards[0], dealt.Text)
	}
	slices.SortStableFunc(r.Actions, func(a, b action) int { return a.Number - b.Number }) // The file lists the actions by player.
	for _, a := range r.Actions {
		f.addAction(a)
	}
}

func (f *filler) addAction(a action) {
	verb, known := verbs[a.Type]
	switch {
	case a.Type == sitsOut || a.Type == waits:
		return
	case !known:
		f.fail(fmt.Errorf("the action of type %.20q is not understood", a.Type))
	case a.Type == allIn && a.Sum == "DP": // The site protects a player who is disconnected, as if all in.
		a.Sum = ""
	case f.posted[a.Type]:
		verb = deal.PostsLate
	case a.Type == smallBlind || a.Type == bigBlind:
		f.posted[a.Type] = true
	}
	if seat := f.find(a.Player); seat >= 0 && verb == deal.RaisesTo && f.blinds>>seat&1 == 1 {
		f.Seats[seat].Staked.Stated = false // some clients count the blind or the ante twice
	} else if seat >= 0 && (verb == deal.Posts || verb == deal.Antes) {
		f.blinds |= 1 << seat
	}
	f.add(a.Player, deal.Action{Verb: verb, Amount: f.amount(a.Sum), AllIn: a.Type == allIn})
}

// readCards takes cards that have their suits first, as in "SA H10 X".
func (f *filler) readCards(cards *deal.Cards, text string) {
	for card := range strings.FieldsSeq(text) {
		if !cards.Read([]byte(card[1:] + card[:1])) {
			f.fail(fmt.Errorf("%.40q is not a list of cards", text))
		}
	}
}
