package dialect

import (
	"bytes"
	"math/bits"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// readUsualStars reads the lines that are most of a history, in their usual spelling.
// It reports whether it did; the patterns define what they mean. Like [parser.matches], its helpers set p.match.
func readUsualStars(p *parser, line []byte) bool {
	const seatStart = len("Seat 1: ")
	p.allIn = false
	if len(line) > seatStart && line[0] == 'S' && string(line[:5]) == "Seat " && line[5]-'1' < 9 && string(line[6:8]) == ": " && line[8] > ' ' && line[8] < 0x80 {
		switch {
		case p.summarised:
			return p.readUsualOutcome(line, line[5], line[seatStart:])
		case p.initials['S'] == 0 || !p.beginsWithName(line):
			return p.readUsualSeat(line[5:6], line[seatStart:])
		}
	}
	if p.line = line; p.summarised {
		return p.readUsualSummary(line)
	}
	switch rest, names := p.cutName(line); names {
	case 0:
		return p.readUsualOther(line)
	case 1:
		return p.readUsualAction(rest)
	}
	return false // the patterns choose between the names
}

// cutName counts the names that a text begins with. It sets p.seat to one of them, and returns what follows that name.
func (p *parser) cutName(text []byte) (rest []byte, names int) {
	if len(text) == 0 {
		return nil, 0
	}
	for named := p.initials[text[0]]; named != 0; named &= named - 1 {
		seat := bits.TrailingZeros32(named)
		if name := p.seats[seat].spelling; column.HasPrefix(text, name) {
			p.seat, rest, names = seat, text[len(name):], names+1
		}
	}
	return rest, names
}

// readUsualAction takes what follows a name.
func (p *parser) readUsualAction(text []byte) bool {
	switch {
	case string(text) == ": folds":
		folds(p)
	case string(text) == ": checks":
		p.add(deal.Checks, 0)
	case value.HasPrefix(text, ": calls ") && p.matchesLastAmount(0, text[len(": calls "):]):
		p.add(deal.Calls, p.amounts[0])
	case value.HasPrefix(text, ": bets ") && p.matchesLastAmount(0, text[len(": bets "):]):
		p.add(deal.Bets, p.amounts[0])
	case value.HasPrefix(text, ": raises ") && p.matchesRaise(text[len(": raises "):]):
		raisesBy(p)
	case value.HasPrefix(text, ": posts small blind ") && p.matchesLastAmount(0, text[len(": posts small blind "):]):
		postsSmall(p)
	case value.HasPrefix(text, ": posts big blind ") && p.matchesLastAmount(0, text[len(": posts big blind "):]):
		p.add(deal.Posts, p.amounts[0])
	case value.HasPrefix(text, ": posts the ante ") && p.matchesLastAmount(0, text[len(": posts the ante "):]):
		p.add(deal.Antes, p.amounts[0])
	case value.HasPrefix(text, " collected ") && p.matchesPayout(text[len(" collected "):]):
		collects(p)
	case value.HasPrefix(text, ": shows ") && p.matchesLastCards(text[len(": shows "):], " ("):
		shows(p)
	case string(text) == ": mucks hand":
		p.add(deal.Concedes, 0)
	case string(text) == ": doesn't show hand":
	default:
		return false
	}
	return true
}

// matchesLastAmount reads one of the match's amounts, and reports whether it ends the line.
func (p *parser) matchesLastAmount(index int, text []byte) (ok bool) {
	p.amounts[index], text, ok = p.cutAmount(text)
	p.allIn = string(text) == " and is all-in"
	return ok && (len(text) == 0 || p.allIn)
}

func (p *parser) matchesRaise(text []byte) (ok bool) {
	p.amounts[0], text, ok = p.cutAmount(text)
	return ok && value.HasPrefix(text, " to ") && p.matchesLastAmount(1, text[len(" to "):])
}

func (p *parser) matchesPayout(text []byte) (ok bool) {
	p.amounts[0], text, ok = p.cutAmount(text)
	return ok && string(text) == " from pot"
}

// matchesLastCards reads cards, and reports whether nothing follows but a remark that begins in that way.
func (p *parser) matchesLastCards(text []byte, remark string) bool {
	rest, ok := p.cutCards(text)
	return ok && (len(rest) == 0 || value.HasPrefix(rest, remark))
}

// readUsualOther takes a line of the play that begins with no name.
func (p *parser) readUsualOther(line []byte) bool {
	switch {
	case string(line) == "*** HOLE CARDS ***":
		dealsHands(p)
	case string(line) == "*** SUMMARY ***":
		summarises(p)
	case string(line) == "*** SHOW DOWN ***":
	case value.HasPrefix(line, "*** FLOP *** ") && p.matchesLastCards(line[len("*** FLOP *** "):], ""),
		value.HasPrefix(line, "*** TURN *** ") && p.matchesLastCards(line[len("*** TURN *** "):], ""),
		value.HasPrefix(line, "*** RIVER *** ") && p.matchesLastCards(line[len("*** RIVER *** "):], ""):
		p.dealStreet(0)
	case value.HasPrefix(line, "Table '") && p.matchesTable(line[len("Table '"):]):
		starsTable(p)
	case value.HasPrefix(line, "Dealt to ") && p.matchesHoleCards(line[len("Dealt to "):]):
		isDealt(p)
	case value.HasPrefix(line, "Uncalled bet (") && p.matchesReturnedBet(line[len("Uncalled bet ("):]):
		getsBack(p)
	default:
		return false
	}
	return true
}

func (p *parser) matchesTable(text []byte) bool {
	end := bytes.LastIndexByte(text, '\'')
	if end >= 0 {
		p.texts[0], p.texts[1] = bytes.TrimSpace(text[:end]), text[end+1:]
	}
	return end >= 0
}

func (p *parser) matchesHoleCards(text []byte) bool {
	rest, names := p.cutName(value.TrimSpaces(text))
	if names != 1 {
		return false
	}
	rest, ok := p.cutCards(value.TrimSpaces(rest))
	return ok && len(rest) == 0
}

func (p *parser) matchesReturnedBet(text []byte) (ok bool) {
	if p.amounts[0], text, ok = p.cutAmount(text); !ok || !value.HasPrefix(text, ") returned to ") {
		return false
	}
	rest, names := p.cutName(value.TrimSpaces(text[len(") returned to "):]))
	return names == 1 && len(rest) == 0
}

func (p *parser) readUsualSeat(number, text []byte) bool {
	text, found := bytes.CutSuffix(text, []byte(" in chips)"))
	open := bytes.LastIndexByte(text, '(')
	if !found || open < 2 || text[open-1] != ' ' || text[open-2] <= ' ' || text[open-2] >= 0x80 {
		return false
	}
	stack, rest, ok := p.cutAmount(text[open+1:])
	if ok = ok && len(rest) == 0; ok {
		p.addSeat(number, text[:open-1], stack)
	}
	return ok
}

func (p *parser) readUsualSummary(line []byte) (ok bool) {
	switch {
	case value.HasPrefix(line, "Total pot "):
		if p.amounts[0], p.texts[0], ok = p.cutAmount(value.TrimSpaces(line[len("Total pot "):])); ok {
			totalPot(p)
		}
	case value.HasPrefix(line, "Board "):
		rest, hasCards := p.cutCards(line[len("Board "):])
		if ok = hasCards && len(rest) == 0; ok {
			nextBoard(p)
		}
	}
	return ok
}

// readUsualOutcome takes a player's line in the summary, with its seat's number and the text that follows.
func (p *parser) readUsualOutcome(line []byte, number byte, text []byte) bool {
	p.seat = 0
	for p.seat < len(p.seats) && (len(p.seats[p.seat].number) != 1 || p.seats[p.seat].number[0] != number) {
		p.seat++
	}
	if p.seat == len(p.seats) || !column.HasPrefix(text, p.seats[p.seat].spelling) {
		return false
	}
	switch text = text[len(p.seats[p.seat].spelling):]; {
	case bytes.HasSuffix(text, []byte{')'}) && !bytes.HasSuffix(text, []byte("bet)")): // which may be an amount
	case value.HasPrefix(text, " folded "), value.HasPrefix(text, " (button) folded "),
		value.HasPrefix(text, " (small blind) folded "), value.HasPrefix(text, " (big blind) folded "):
		p.seats[p.seat].inSummary = true
		folds(p)
		return true
	}
	return p.readOutcome(line, text)
}

func (p *parser) readOutcome(line, text []byte) bool {
	p.line, p.texts[0], p.declined = line, text, false
	outcome(p)
	return !p.declined
}
