package dialect

import (
	"bytes"
	"math/bits"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/engine/deal"
)

// readUsualStars reads the lines that are four fifths of a history, in their usual spelling: seats,
// folds and checks. It reports whether it did; the patterns define what they mean.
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
	verb, name := deal.Folds, line[:max(0, len(line)-len(": folds"))]
	if string(line[len(name):]) != ": folds" {
		if verb, name = deal.Checks, line[:max(0, len(line)-len(": checks"))]; string(line[len(name):]) != ": checks" {
			return false
		}
	}
	for ; named != 0; named &= named - 1 {
		if p.seat = bits.TrailingZeros32(named); string(p.seats[p.seat].spelling) == string(name) {
			if p.allIn = false; verb == deal.Folds {
				folds(p)
			} else {
				p.add(verb, 0)
			}
			return true
		}
	}
	return false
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
