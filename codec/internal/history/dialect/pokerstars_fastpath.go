package dialect

import (
	"bytes"
	"math/bits"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/engine/deal"
)

// readUsualStars reads the lines that are most of a history, in their usual spelling: seats, bets
// and streets. It reports whether it did; the patterns define what they mean.
func readUsualStars(p *parser, line []byte) bool {
	const seatStart = len("Seat 1: ")
	named := p.initials[line[0]]
	if len(line) > seatStart && line[0] == 'S' && string(line[:5]) == "Seat " && line[5]-'1' < 9 && string(line[6:8]) == ": " && line[8] > ' ' && line[8] < 0x80 {
		switch {
		case p.summarised:
			return p.readUsualFolded(line[5], line[seatStart:])
		case named == 0 || !p.beginsWithName(line):
			return p.readUsualSeat(line[5:6], line[seatStart:])
		}
	}
	if p.summarised {
		return false
	}
	seat := -1
	for ; named != 0; named &= named - 1 {
		if i := bits.TrailingZeros32(named); bytes.HasPrefix(line, p.seats[i].spelling) {
			if seat >= 0 { // the patterns choose between the names
				return false
			}
			seat = i
		}
	}
	if seat < 0 {
		return line[0] == '*' && p.readUsualHeading(line)
	}
	p.seat, p.allIn = seat, false
	return p.readUsualAction(line[len(p.seats[seat].spelling):])
}

// readUsualAction takes what follows a name.
func (p *parser) readUsualAction(text []byte) bool {
	switch {
	case string(text) == ": folds":
		folds(p)
	case string(text) == ": checks":
		p.add(deal.Checks, 0)
	case history.HasPrefix(text, ": calls ") && p.isLastAmount(0, text[len(": calls "):]):
		p.add(deal.Calls, p.amounts[0])
	case history.HasPrefix(text, ": bets ") && p.isLastAmount(0, text[len(": bets "):]):
		p.add(deal.Bets, p.amounts[0])
	case history.HasPrefix(text, ": raises ") && p.areAmountsOfRaise(text[len(": raises "):]):
		raisesBy(p)
	case history.HasPrefix(text, ": posts small blind ") && p.isLastAmount(0, text[len(": posts small blind "):]):
		postsSmall(p)
	case history.HasPrefix(text, ": posts big blind ") && p.isLastAmount(0, text[len(": posts big blind "):]):
		p.add(deal.Posts, p.amounts[0])
	case history.HasPrefix(text, ": posts the ante ") && p.isLastAmount(0, text[len(": posts the ante "):]):
		p.add(deal.Antes, p.amounts[0])
	default:
		return false
	}
	return true
}

// isLastAmount reads one of the match's amounts, and reports whether it ends the line.
func (p *parser) isLastAmount(index int, text []byte) (ok bool) {
	p.amounts[index], text, ok = p.cutAmount(text)
	p.allIn = string(text) == " and is all-in"
	return ok && (len(text) == 0 || p.allIn)
}

func (p *parser) areAmountsOfRaise(text []byte) (ok bool) {
	p.amounts[0], text, ok = p.cutAmount(text)
	return ok && history.HasPrefix(text, " to ") && p.isLastAmount(1, text[len(" to "):])
}

func (p *parser) readUsualHeading(line []byte) bool {
	switch string(line) {
	case "*** HOLE CARDS ***":
		dealsHands(p)
	case "*** SUMMARY ***":
		summarises(p)
	case "*** SHOW DOWN ***":
	default:
		for _, heading := range [...]string{"*** FLOP *** ", "*** TURN *** ", "*** RIVER *** "} {
			if history.HasPrefix(line, heading) {
				_, ok := p.cutCards(line[len(heading):])
				if ok {
					p.dealStreet(0)
				}
				return ok
			}
		}
		return false
	}
	return true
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

func (p *parser) readUsualFolded(number byte, text []byte) bool {
	for i := range p.seats {
		s := &p.seats[i]
		if len(s.number) != 1 || s.number[0] != number {
			continue
		}
		rest, own := bytes.CutPrefix(text, s.spelling)
		for _, position := range [...]string{" (button)", " (small blind)", " (big blind)"} {
			if history.HasPrefix(rest, position) {
				rest = rest[len(position):]
			}
		}
		if !own || !history.HasPrefix(rest, " folded ") {
			return false
		}
		p.seat, p.allIn, s.inSummary = i, false, true
		folds(p)
		return true
	}
	return false
}
