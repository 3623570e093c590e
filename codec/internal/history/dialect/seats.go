package dialect

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/engine/deal"
)

type seat struct {
	number     []byte
	spelling   []byte // This is how later lines spell the name. It is never empty.
	sittingOut bool
	dealt      int        // the index of the action that dealt the player's first cards, plus 1
	told       deal.Cards // These are the cards of stud or draw that the lines have told so far.
	autoBlind  deal.Amount
	folded     bool
	inSummary  bool
	summarised deal.Amount // what the summary says that the player won
	paidAgain  deal.Amount // This was paid by lines that only repeat the line before.
}

// tableTalk is what every site may have anywhere. It comes last, since anyone can be named anything.
var tableTalk = []rule{
	{"{text} sits out", nil},
	{"{text} leaves the table", nil},
	{"{text} joins the table at seat #{id}", nil},
	{`{text} said, "{text}`, nil},
	{`{text} said "{text}`, nil},
	{"{text} has joined the table", nil},
	{"{text} has left the table", nil},
	{"{text} is sitting out", nil},
	{"{text} has returned", nil},
	{"{text} connected", nil},
	{"{text} timed out", nil},
	{"{text} was removed from the table{text}", nil},
	{"{text} will be allowed to play after the button", nil},
	// These come before a header.
	{"#Game No : {id}", nil},
	{"Game #{id} starts", nil},
}

// table takes the table's name.
func table(p *parser) {
	if len(p.seats) > 0 {
		p.err = errRunsOn
	}
	p.Table = p.texts[0]
	button(p)
}

// button takes the seat's number from a line that ends as in "Seat #3 is the button".
// Stud has no button, although some sites write such a line with seat 0.
func button(p *parser) {
	if before, found := bytes.CutSuffix(p.line, []byte(" is the button")); found && p.Game.Hole != deal.Stud.Hole {
		word := before[bytes.LastIndexByte(before, ' ')+1:]
		p.Button = deal.SeatNumber(word[bytes.LastIndexByte(word, '#')+1:])
	}
}

// sits takes a seat's number, the name and the stack.
func sits(p *parser) {
	p.addSeat(p.texts[0], p.texts[1], p.amounts[0])
}

// starsSeat also notes a player who may not be dealt in, of whom more is said after the bracket.
func starsSeat(p *parser) {
	sits(p)
	if rest := p.texts[2]; p.err == nil {
		p.seats[len(p.seats)-1].sittingOut = bytes.IndexByte(rest, ')') != len(rest)-1
	}
}

func (p *parser) addSeat(number, name []byte, stack deal.Amount) {
	spelling := name
	if p.mark != "" {
		spelling = bytes.TrimSuffix(name, []byte(p.mark))
	}
	switch {
	case p.dealt && number != nil:
		p.err = errRunsOn
	case len(spelling) == 0:
		p.fail("a seat has no name")
	case len(p.seats) == deal.MaxSeats:
		p.fail("the deal has more seats than the limit of %d", deal.MaxSeats)
	}
	if p.err == nil && p.initials[spelling[0]] != 0 && p.eachName(spelling, func(rest []byte) bool { return len(rest) == 0 }) {
		p.fail("%.40q is in two seats: has the deal run into another?", name)
	}
	if p.err == nil {
		p.seat = len(p.seats)
		p.initials[spelling[0]] |= 1 << p.seat
		p.seats, p.Seats = append(p.seats, seat{}), append(p.Seats, deal.Seat{})
		own, added := &p.seats[p.seat], &p.Seats[p.seat] // filling them in place spares a copy of each
		own.number, own.spelling = number, spelling
		added.Name, added.Number, added.Stack, added.Anonymous, added.Hero = name, deal.SeatNumber(number), stack, p.anonymous, len(spelling) < len(name)
	}
}

func (p *parser) acting() (seats []int) {
	for seat := range p.seats {
		isOwn := func(a deal.Action) bool { return a.Seat == seat && a.Verb != deal.NextRound }
		if p.Seats[seat].Paid > 0 || slices.ContainsFunc(p.Actions, isOwn) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (p *parser) stillIn() []int {
	return slices.DeleteFunc(p.acting(), func(seat int) bool { return p.seats[seat].folded })
}

func (p *parser) player() *deal.Seat { return &p.Seats[p.seat] }
