package pokerstars

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/stream"
)

const maxSeats = 23 // as many as a deck can serve

// A parser reads one deal at a time. Names can hold anything, so it learns them
// from the list of seats, and after that only ever matches them.
type parser struct {
	deal  history.Deal
	seats []seat
	// showdown is the lines from the showdown to the summary, if there was one.
	showdown []byte
	// line is the current one, and rest the text from its start.
	line, rest, after []byte
}

type seat struct {
	label, name []byte // as in "Seat 3: "
	dealtIn     bool
	summed      bool
}

// advance moves to the next line that is not blank. At the end, the line is nil.
func (p *parser) advance() {
	for p.line = nil; len(p.line) == 0; p.line = stream.TrimLine(p.line) {
		if p.rest = p.after; len(p.rest) == 0 {
			return
		}
		p.line, p.after, _ = bytes.Cut(p.rest, lineFeed)
	}
}

func starts(line []byte, prefix string) bool {
	return len(line) >= len(prefix) && string(line[:len(prefix)]) == prefix
}

func (p *parser) parse(text []byte) error {
	*p = parser{deal: history.Deal{Boards: p.deal.Boards[:0], Showdown: p.deal.Showdown[:0]}, seats: p.seats[:0], after: text}
	p.advance()
	readHeader(p.line, &p.deal)
	if p.advance(); starts(p.line, "Table '") {
		name := p.line[len("Table '"):]
		p.deal.Table = name[:max(0, bytes.LastIndexByte(name, '\''))]
		p.advance()
	}
	for starts(p.line, "Seat ") && len(p.seats) < maxSeats && p.readSeat() {
		p.advance()
	}
	for dealt := false; string(p.line) != "*** SUMMARY ***"; p.advance() {
		// The middle of a file may be lost, with this deal's end and the next one's header.
		begins := string(p.line) == "*** HOLE CARDS ***" || string(p.line) == "*** DEALING HANDS ***" || string(p.line) == "*** 3rd STREET ***"
		if begins && dealt || starts(p.line, "Table '") && bytes.Contains(p.line, []byte("-max")) && !bytes.HasSuffix(p.line, []byte{'"'}) {
			return errors.New("the deal runs into another: it is cut short, and the next has lost its header")
		}
		dealt = dealt || begins
		if len(p.line) == 0 {
			return errors.New("the deal has no summary: it is cut short, or not in English")
		}
		if p.showdown == nil && isShowdown(p.line) {
			p.showdown = p.rest
		}
	}
	if len(p.seats) == 0 {
		return errors.New("the deal lists no seats")
	}
	if p.showdown != nil {
		p.showdown = p.showdown[:len(p.showdown)-len(p.rest)]
	}
	return p.readSummary()
}

func isShowdown(line []byte) bool {
	return string(line) == "*** SHOW DOWN ***" || string(line) == "*** FIRST SHOW DOWN ***" || string(line) == "*** SHOWDOWN ***"
}

// readSeat takes a line like "Seat 3: NAME (1500 in chips, $1 bounty) is sitting out".
func (p *parser) readSeat() bool {
	colon, chips := bytes.Index(p.line, []byte(": ")), bytes.LastIndex(p.line, []byte(" in chips"))
	open := bytes.LastIndex(p.line[:max(0, chips)], []byte(" ("))
	if colon < 0 || open < colon+2 {
		return false
	}
	p.seats = append(p.seats, seat{
		label: p.line[:colon+2], name: p.line[colon+2 : open],
		dealtIn: bytes.IndexByte(p.line[chips:], ')') == len(p.line)-chips-1,
	})
	return true
}

func (p *parser) readSummary() error {
	for p.advance(); len(p.line) > 0 && !starts(p.line, "Seat "); p.advance() {
		if bytes.Contains(p.line, []byte("Board [")) && p.line[len(p.line)-1] == ']' && len(p.deal.Boards) < 3 {
			p.deal.Boards = append(p.deal.Boards, bracketed(p.line))
		}
	}
	for ; len(p.line) > 0; p.advance() {
		i := slices.IndexFunc(p.seats, func(s seat) bool {
			return !s.summed && bytes.HasPrefix(p.line, s.label) && bytes.HasPrefix(p.line[len(s.label):], s.name)
		})
		if i < 0 {
			break
		}
		if err := p.readFate(&p.seats[i]); err != nil {
			return err
		}
	}
	for _, s := range p.seats {
		if s.dealtIn && !s.summed {
			return fmt.Errorf("the summary lacks %.40q: the deal is cut short, or spells that name in two ways", s.name)
		}
	}
	return nil
}

// readFate takes a line like "Seat 3: NAME (button) mucked [As Kd]".
func (p *parser) readFate(s *seat) error {
	s.summed = true
	fate := bytes.TrimSpace(p.line[len(s.label)+len(s.name):])
	for starts(fate, "(") {
		_, fate, _ = bytes.Cut(fate, []byte(") "))
	}
	var cards history.Cards
	switch {
	case starts(fate, "folded") || !s.dealtIn && !starts(fate, "showed") && !starts(fate, "mucked"):
		return nil
	case (starts(fate, "showed [") || starts(fate, "mucked [")) && bytes.IndexByte(fate, ']') > 0:
		cards = bracketed(fate)
	case string(fate) != "mucked" && !starts(fate, "collected"):
		return fmt.Errorf("the summary does not say what %.40q did: is the deal cut short?", s.name)
	}
	if p.showdown == nil && starts(fate, "showed") && bytes.Contains(fate, []byte("] and lost")) {
		return fmt.Errorf("%.40q showed and lost, but the deal has no showdown", s.name)
	}
	if p.showdown == nil {
		return nil
	}
	if cards.Count < p.deal.Game.Hole {
		if shown := p.shownBy(s.name); shown.Count > cards.Count {
			cards = shown
		}
	}
	p.deal.Showdown = append(p.deal.Showdown, history.Player{Name: s.name, Cards: cards})
	return nil
}

// shownBy finds cards that the summary leaves out.
func (p *parser) shownBy(name []byte) history.Cards {
	for line := range bytes.Lines(p.showdown) {
		if action, own := bytes.CutPrefix(line, name); own && starts(action, ": shows [") {
			return bracketed(action)
		}
	}
	return history.Cards{}
}

// bracketed returns the cards in the first brackets. It counts none if any is unknown.
func bracketed(text []byte) history.Cards {
	_, text, _ = bytes.Cut(text, []byte{'['})
	text, _, _ = bytes.Cut(text, []byte{']'})
	if bytes.IndexByte(text, '?') >= 0 {
		return history.Cards{}
	}
	// Each card has two characters, however they are spaced, and a 10 one more.
	count := (len(text) - bytes.Count(text, []byte{' '}) - bytes.Count(text, []byte("10")) + 1) / 2
	return history.Cards{Text: text, Count: count}
}
