package dialect

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/tournament"
)

// A listLine is a line of PokerStars' list of the field, as in "5: NAME [2] (Canada), $11.10 (7.77%)".
type listLine struct {
	place, entry int
	name, prize  []byte
}

// readListLine takes the town or country from its end, since a name may have brackets too.
func readListLine(line []byte) (l listLine, ok bool) {
	place, digits := money.CutDigits(line)
	rest, found := bytes.CutPrefix(line[digits:], []byte(": "))
	if !found || place < 1 || place > maxPlace {
		return l, false
	}
	end := bytes.Index(rest, []byte("), "))
	if end < 0 && bytes.HasSuffix(rest, []byte("),")) {
		end = len(rest) - len("),")
	}
	open := end
	for depth := 1; depth > 0; {
		if open = bytes.LastIndexAny(rest[:max(0, open)], "()"); open < 2 {
			return l, false
		}
		if depth--; rest[open] == ')' {
			depth += 2
		}
	}
	l = listLine{place: int(place), entry: 1, name: rest[:open-1], prize: value.TrimSpaces(rest[end+len("),"):])}
	if at := bytes.LastIndex(l.name, []byte(" [")); at > 0 {
		if entry, digits := money.CutDigits(l.name[at+len(" ["):]); entry > 1 && entry <= tournament.MaxEntries && string(l.name[at+len(" [")+digits:]) == "]" {
			l.name, l.entry = l.name[:at], int(entry)
		}
	}
	return l, true
}

func (l listLine) isStillIn() bool { return string(l.prize) == "still playing" }

// lists counts a line of the list.
func lists(s *tournamentSummary) {
	if s.text(0)[0]-'0' > 9 { // It is some other "Word: text".
		return
	}
	if _, ok := readListLine(s.parser.line); !ok {
		s.err = errors.New("it lacks the player's country, or is cut short")
	}
	s.listed++
}

func finishList(s *tournamentSummary) {
	switch {
	case s.listed == 0:
	case s.listed < s.shared.Entrants:
		s.err = fmt.Errorf("the summary is cut short after %d of its %d players", s.listed, s.shared.Entrants)
	default:
		s.isOver, s.shared.Source = true, tournament.List
		s.shared.Edition += int64(s.listed)
	}
}

// isFinished makes the list a later edition than any that was saved during play.
func isFinished(s *tournamentSummary) { s.shared.Edition = tournament.FinalEdition }

// addList also names the summary's owner, who is known only by their place.
func (s *tournamentSummary) addList(text []byte, firstLine int64, add func(*history.Fact, int64, []byte)) {
	eachLine := func(visit func(l listLine, number int64, line []byte)) {
		number := firstLine
		for line := range bytes.Lines(text) {
			if l, ok := readListLine(trim(bytes.TrimSpace(line))); ok && s.listed > 0 {
				visit(l, number, line)
			}
			number++
		}
	}
	var owners [][]byte
	if s.own.Entry.Finish > 0 {
		eachLine(func(l listLine, _ int64, _ []byte) {
			if l.place == s.own.Entry.Finish && len(owners) < 2 {
				owners = append(owners, l.name)
			}
		})
	}
	if len(owners) == 1 {
		s.own.Name = owners[0]
	}
	var f history.Fact
	eachLine(func(l listLine, number int64, line []byte) {
		f.Fact, f.Name = s.shared, l.name
		f.Entry = tournament.Entry{Source: tournament.List, Edition: s.shared.Edition, Number: l.entry, Hero: bytes.Equal(l.name, s.own.Name)}
		if !l.isStillIn() {
			f.Entry.Finish = l.place
			s.award(&f.Entry, l.prize)
		}
		add(&f, number, line)
	})
}

var ticketWord = regexp.MustCompile(`^ ?(?i:entry|ticket)\b`)

// award takes text like "$5.10 (20%)", "$50 Entry" or "Sunday Million ticket". A ticket has a worth only if the summary states one.
func (s *tournamentSummary) award(e *tournament.Entry, text []byte) {
	sum, rest, isAmount := s.notation.CutPrice(text)
	switch {
	case len(text) == 0:
		e.Prize = tournament.Stated(0, "")
	case isAmount && (len(rest) == 0 || value.HasPrefix(rest, " (") || sum.Amount == 0):
		e.Prize = tournament.Stated(sum.Amount, sum.Currency)
	case isAmount && ticketWord.Match(rest):
		e.Prize, e.Ticket = tournament.Stated(sum.Amount, sum.Currency), true
	case bytes.Contains(text, []byte("qualified for the target")):
		e.Prize, e.Ticket = s.ticket, true
	default:
		e.Ticket = true
	}
}
