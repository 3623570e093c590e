package phh

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/engine/deal"
)

var variants = map[string]*deal.Game{
	"FT": deal.Holdem, "NT": deal.Holdem, "NS": deal.ShortDeck,
	"PO": deal.Omaha, "FO/8": deal.OmahaHiLo,
	"F7S": deal.Stud, "F7S/8": deal.StudHiLo, "FR": deal.Razz,
	"N2L1D": deal.SingleDraw, "F2L3D": deal.TripleDraw, "FB": deal.Badugi,
}

// limits are told by the first letter of a variant.
var limits = map[byte]deal.Limit{'n': deal.NoLimit, 'p': deal.PotLimit, 'f': deal.FixedLimit}

func (h *hand) fill(d *deal.Deal) error {
	if err := h.check(); err != nil {
		return err
	}
	h.describe(d)
	h.seat(d)
	h.post(d)
	var board boardCards
	for _, action := range h.actions {
		if !h.addAction(d, &board, action) {
			return fmt.Errorf("the action %.60q makes no sense", action)
		}
	}
	return board.addTo(d)
}

func (h *hand) check() error {
	switch {
	case h.variant == "" || h.actions == nil || h.stacks == nil:
		return errors.New("the deal lacks variant, starting_stacks or actions")
	case h.players != nil && len(h.players) != len(h.stacks):
		return fmt.Errorf("the deal has %d players and %d starting stacks", len(h.players), len(h.stacks))
	case max(len(h.antes), len(h.blinds)) > len(h.stacks):
		return fmt.Errorf("the deal has more antes or blinds than its %d starting stacks", len(h.stacks))
	case h.finishing != nil && len(h.finishing) != len(h.stacks) || h.winnings != nil && len(h.winnings) != len(h.stacks):
		return fmt.Errorf("the deal has %d starting stacks, and another number of finishing stacks or winnings", len(h.stacks))
	case variants[strings.ToUpper(h.variant)] == nil:
		return fmt.Errorf("the variant %.20q is unknown", h.variant)
	}
	return nil
}

func (h *hand) describe(d *deal.Deal) {
	d.Game, d.Table, d.Tournament = variants[strings.ToUpper(h.variant)], asBytes(h.table), asBytes(h.event)
	d.Site, d.Number = asBytes(strings.ToLower(cmp.Or(h.venue, name))), asBytes(h.number)
	d.Limit, d.Unnumbered, d.MayBePartial, d.Start = limits[h.variant[0]|0x20], true, true, h.start()
	d.Currency = cmp.Or(money.CurrencyNamed(h.currency), money.CurrencyOf(h.symbol), deal.Chips)
	// The format has no field for the rake, so a rake is allowed only where the deal hints at a rake.
	d.Rake.Stated = d.Currency == deal.Chips && h.winnings == nil && !h.hasRake
	if d.Stakes = [2]deal.Amount{h.smallBet, h.bigBet}; h.bigBet == 0 && len(h.blinds) > 1 {
		d.Stakes = [2]deal.Amount{h.blinds[0], cmp.Or(h.blinds[1], h.blinds[len(h.blinds)-1])}
	}
}

// start returns no time if the deal has no date. A date with no time is the user's midnight, so that the day stays the same.
// A time with no zone is in UTC, unless the deal says in full where it was played.
func (h *hand) start() (start deal.Start) {
	if h.year == "" {
		return start
	}
	wall, err := time.Parse("2006-1-2 15:04:05", h.year+"-"+h.month+"-"+h.day+" "+cmp.Or(h.time, "00:00:00"))
	zone := cmp.Or(h.zone, h.zoneLetters)
	if isLocal := h.city != "" && h.region != "" && h.country != ""; zone == "" && h.time != "" && !isLocal {
		zone = "UTC"
	}
	if start.Zone = history.Zone(zone); err == nil && (start.Zone != nil || zone == "") {
		start.Wall = wall
	}
	return start
}

func (h *hand) seat(d *deal.Deal) {
	switch {
	case h.finishing != nil && !slices.Contains(h.stacks, 0):
		d.Payout = deal.Net
	case h.winnings == nil:
		d.Payout = deal.Unstated
	}
	for i, stack := range h.stacks {
		seat := deal.Seat{Number: i + 1, Stack: stack}
		if len(h.seats) == len(h.stacks) {
			seat.Number = int(h.seats[i] / deal.One)
		}
		if d.Game.Board > 0 || d.Game.Draws > 0 { // The last player has the button, except in stud.
			d.Button = seat.Number
		}
		if h.players != nil {
			seat.Name = asBytes(strings.TrimSpace(h.players[i]))
		}
		if seat.Name == nil {
			seat.Name = strconv.AppendInt([]byte{'p'}, int64(i+1), 10)
		}
		if d.Payout == deal.Net {
			seat.Paid = h.finishing[i] - stack
		} else if d.Payout != deal.Unstated {
			seat.Paid = h.winnings[i]
		}
		d.Seats = append(d.Seats, seat)
	}
	d.TellApart(func(seat int) string { return "p" + strconv.Itoa(seat+1) })
}

// post adds the forced bets.
func (h *hand) post(d *deal.Deal) {
	anteVerb, mostAnte := deal.PostsDead, deal.MaxAmount
	if h.trimsAntes {
		anteVerb, mostAnte = deal.Antes, h.matchedAnte()
	}
	for seat := range h.stacks {
		post := func(verb deal.Verb, amount deal.Amount) {
			if amount != 0 {
				d.Actions = append(d.Actions, deal.Action{Seat: seat, Verb: verb, Amount: amount, IsAnte: verb == anteVerb})
			}
		}
		ante, blind := h.forcedBets(seat)
		d.Actions = append(d.Actions, deal.Action{Seat: seat, Verb: deal.Dealt})
		post(anteVerb, min(ante, mostAnte))
		post(deal.Posts, blind)
	}
}

// forcedBets returns as much of the ante and the blind as the player can pay. With two players, the lists are reversed.
func (h *hand) forcedBets(seat int) (ante, blind deal.Amount) {
	listed := seat
	if len(h.stacks) == 2 {
		listed = 1 - seat
	}
	owed := func(amounts []deal.Amount) deal.Amount {
		if listed >= len(amounts) {
			return 0
		}
		return max(amounts[listed], -amounts[listed]) // pokerkit marks a newcomer's blind by its sign
	}
	stack := cmp.Or(h.stacks[seat], deal.MaxAmount)
	ante = min(owed(h.antes), stack)
	return ante, min(owed(h.blinds), stack-ante)
}

// matchedAnte returns the second largest ante. Trimming gives back what the largest ante has above it.
func (h *hand) matchedAnte() (second deal.Amount) {
	var first deal.Amount
	for seat := range h.stacks {
		ante, _ := h.forcedBets(seat)
		first, second = max(first, ante), max(second, min(first, ante))
	}
	return second
}

// maxAction is in bytes, before any comment. It bounds the memory of an action's words.
const maxAction = 1000

// addAction reports whether it understood an action.
func (h *hand) addAction(d *deal.Deal, board *boardCards, text string) bool {
	if len(text) > maxAction && !strings.Contains(text[:maxAction], "#") {
		return false
	}
	actor, word, rest := cutAction(text)
	if word == "" {
		return actor == ""
	}
	// A draw begins a round too, since no card is dealt if all stand pat.
	if (actor == "d" && (word == "db" || word == "dh") || word == "sd") && board.betSince {
		d.Actions, board.betSince = append(d.Actions, deal.Action{Verb: deal.NextRound}), false
	}
	if actor == "d" && word == "db" {
		return board.add(rest)
	}
	if actor == "d" && word == "dh" {
		actor, rest = cutWord(rest)
	}
	seat, isSeat := seatOf(actor)
	if !isSeat || seat < 1 || seat > len(d.Seats) {
		return false
	}
	d.Actions = append(d.Actions, deal.Action{})
	action := &d.Actions[len(d.Actions)-1]
	if action.Seat = seat - 1; !h.readVerb(action, word, rest) {
		return false
	}
	if action.Verb < deal.Dealt {
		board.noteBet()
	}
	return true
}

func (h *hand) readVerb(action *deal.Action, word, rest string) (ok bool) {
	switch word {
	case "f":
		action.Verb = deal.Folds
	case "cc":
		action.Verb = deal.Matches
	case "pb":
		action.Verb, action.Amount = deal.BringsIn, h.bringIn
	case "cbr":
		action.Verb = deal.RaisesTo
		action.Amount, ok = parseAmount(rest)
		return ok
	case "dh":
		action.Verb = deal.Dealt
		return action.Cards.Read(asBytes(rest))
	case "sd":
		action.Verb = deal.Discards
		return action.Cards.Read(asBytes(rest))
	case "sm":
		if action.Verb = deal.Shows; rest == "" {
			action.Verb = deal.Concedes
		}
		return rest == "-" || action.Cards.Read(asBytes(rest))
	default:
		return false
	}
	return true
}

// cutAction returns the first two words of an action, and the other words with one space between them. It drops a comment.
func cutAction(text string) (actor, word, rest string) {
	for at, last := 0, byte(' '); at < len(text); at, last = at+1, text[at] {
		if isUsual := text[at]-'$' <= '~'-'$' || text[at] == ' ' && last != ' ' && at < len(text)-1; !isUsual {
			text, _, _ = strings.Cut(text, "#")
			text = strings.Join(strings.Fields(text), " ")
			break
		}
	}
	actor, rest = cutWord(text)
	word, rest = cutWord(rest)
	return actor, word, rest
}

// cutWord is [strings.Cut] at a space, for words so short that a loop is quicker.
func cutWord(text string) (word, rest string) {
	for at := range len(text) {
		if text[at] == ' ' {
			return text[:at], text[at+1:]
		}
	}
	return text, ""
}

func seatOf(actor string) (seat int, ok bool) {
	if len(actor) == 2 && actor[0] == 'p' {
		return int(actor[1] - '0'), actor[1]-'0' <= 9
	}
	seat, err := strconv.Atoi(strings.TrimPrefix(actor, "p"))
	return seat, err == nil
}

// asBytes copies nothing: a deal's text is only read.
func asBytes(text string) []byte {
	if text == "" {
		return nil
	}
	return unsafe.Slice(unsafe.StringData(text), len(text))
}
