package dialect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/engine/tournament"
)

// This file reads the summaries of tournaments, which may stand between deals. tournament_sites.go has their lines.

// A form is how one site writes a summary.
type form struct {
	site     string
	notation money.Notation
	// The first rule that matches a line takes it.
	headers, lines []tournamentRule
	// finish runs after the last line.
	finish func(*tournamentSummary)
}

type tournamentRule struct {
	pattern pattern
	action  func(*tournamentSummary)
}

func line(text string, action func(*tournamentSummary)) tournamentRule {
	return tournamentRule{compile(text), action}
}

// A tournamentSummary is one summary while it is being read.
type tournamentSummary struct {
	*form
	parser   parser // only for its patterns
	recorder *history.Recorder
	err      error

	// shared is all that its entries have in common, and own is the entry of the player who saved it.
	shared tournament.Fact
	own    history.Fact
	isOver bool // The summary has the line with which a whole one ends.

	rebuy, addOn, ticket tournament.Money // the price of each
	listed               int              // the lines of the list
}

// maxSummary is the limit on a summary, in bytes. That is a list of more than 100,000 entries.
const maxSummary = 4 << 20

var errLongSummary = errors.New("the summary is longer than the limit of 4 MiB")

// findForm returns nil unless a line is the header of a summary. It leaves the header's fields in the parser.
func findForm(p *parser, line []byte) (*form, func(*tournamentSummary)) {
	const nearStart = 40 // Every header has the word there, and few other lines do.
	if len(line) > maxLine || !bytes.Contains(line[:min(len(line), nearStart)], []byte("Tournament ")) {
		return nil, nil
	}
	line = trim(bytes.TrimSpace(line))
	for _, f := range forms() {
		for _, header := range f.headers {
			if p.matches(header.pattern, line, cursor{}) {
				return f, header.action
			}
		}
	}
	return nil, nil
}

var forms = sync.OnceValue(func() []*form { return []*form{starsForm(), winamaxForm(), form888(), ggForm()} })

// eachSummary visits the offset of each summary in some whole lines.
func eachSummary(text []byte, visit func(offset int)) {
	p, offset := parser{dialect: pokerStars}, 0
	for line := range bytes.Lines(text) {
		if f, _ := findForm(&p, line); f != nil {
			visit(offset)
		}
		offset += len(line)
	}
}

func wholeSummariesAndDeals(text []byte) int {
	end := wholeDeals(text)
	start := stream.WholeLines(text[:end])
	eachSummary(text[start:stream.WholeLines(text)], func(offset int) { end = max(end, start+offset) })
	return end
}

// decodeWithSummaries leaves the text between summaries to [decode].
func decodeWithSummaries(recorder *history.Recorder, chunk []byte, number int64) {
	var starts []int
	eachSummary(chunk, func(offset int) { starts = append(starts, offset) })
	edges, done := recorder.Edges, 0
	take := func(end int, read func(*history.Recorder, []byte, int64)) {
		if recorder.Edges = (history.Edges{}); end == len(chunk) {
			recorder.Edges = edges
		}
		if end > done && !recorder.Stopped() {
			read(recorder, chunk[done:end], number)
		}
		done, number = end, number+int64(bytes.Count(chunk[done:end], []byte{'\n'}))
	}
	for i, start := range starts {
		take(start, decode)
		end := len(chunk)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		eachHeader(chunk[start:end], func(_, lineStart int) bool {
			end = start + lineStart
			return false
		})
		take(end, decodeSummary)
	}
	take(len(chunk), decode)
}

// decodeSummary reads the text twice, so that a bad summary gives no entries, and a long list takes no memory.
func decodeSummary(recorder *history.Recorder, text []byte, firstLine int64) {
	s := tournamentSummary{recorder: recorder, parser: parser{dialect: new(dialect)}}
	if s.read(text, firstLine); s.err != nil {
		recorder.RejectSummary(s.err, firstLine, text)
		return
	}
	recorder.AddSummary(func(add func(*history.Fact, int64, []byte)) {
		s.addList(text, firstLine, add)
		if own := &s.own; s.listed == 0 || own.Entry.Rebuys.Stated || own.Entry.Bounties.Stated {
			entry := own.Entry
			own.Fact, own.Entry = s.shared, entry
			own.Entry.Source, own.Entry.Hero, own.Entry.Unnamed = tournament.Own, true, own.Name == nil
			if own.Name == nil {
				own.Name = []byte("Hero")
			}
			header, _, _ := bytes.Cut(text, []byte{'\n'})
			add(own, firstLine, header)
		}
	})
}

// aboutMoney matches a line that tells the summary's owner of an amount.
var aboutMoney = regexp.MustCompile(`^Your? .*(?:\p{Sc}|\b(?:USD|EUR|GBP)\b)|^You (?:won|received|finished)\b`)

func (s *tournamentSummary) read(text []byte, number int64) {
	header, rest, _ := bytes.Cut(text, []byte{'\n'})
	var begin func(*tournamentSummary)
	s.form, begin = findForm(&s.parser, header)
	s.parser.notation, s.shared.Site, s.shared.Source = s.notation, []byte(s.site), tournament.Own
	begin(s)
	for line := range bytes.Lines(rest) {
		number++
		if line = trim(bytes.TrimSpace(line)); len(line) == 0 || len(line) > maxLine || s.err != nil { // Winamax lists all levels in one line.
			continue
		}
		if s.parser.line = line; !s.take(line) && aboutMoney.Match(line) {
			s.err = notUnderstood(unknownLine{number: number, text: line})
		} else if s.err != nil {
			s.err = fmt.Errorf("%w: %w", notUnderstood(unknownLine{number: number, text: line}), s.err)
		}
	}
	if s.err == nil && s.finish != nil {
		s.finish(s)
	}
	if prize, paid := s.own.Entry.Prize, s.shared.BuyIn.Currency; s.recorder.Edges.InLine && prize.Amount > 0 && prize.Currency == "" && paid != "" && paid != deal.Play {
		s.isOver = false // The sign follows the amount, so the amount may lack digits too.
	}
	if !s.isOver || len(s.shared.Tournament) == 0 {
		s.err = cmp.Or(s.err, errors.New("the summary is cut short, or is not in English"))
	}
}

func (s *tournamentSummary) take(line []byte) bool {
	for _, r := range s.lines {
		if s.parser.currency = ""; s.parser.matches(r.pattern, line, cursor{}) {
			if r.action != nil {
				r.action(s)
			}
			return true
		}
	}
	return false
}

func (s *tournamentSummary) text(index int) []byte { return s.parser.texts[index] }

// count reads a text of the line as a whole number.
func (s *tournamentSummary) count(index int) int {
	text := s.text(index)
	if len(text) == 0 || text[0]-'0' > 9 || placeIn(text) == 0 && text[0] != '0' {
		s.err = fmt.Errorf("%.40q is not a number within the limits", text)
	}
	return placeIn(text)
}

// price reads text that may be no amount, as where only a ticket buys a seat.
func (s *tournamentSummary) price(text []byte) tournament.Money {
	if sum, ok := s.notation.BuyIn(text); ok {
		return tournament.Stated(sum.Amount, sum.Currency)
	}
	return tournament.Money{}
}
