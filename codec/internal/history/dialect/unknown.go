package dialect

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// Sites add lines every year, so a line that no pattern matches need not spoil its deal. The line is
// passed over if it ties no amount or cards to a player, and the deal adds up without it.

// An unknownLine is a line that no pattern matches.
type unknownLine struct {
	number int64
	text   []byte
	masked []byte // This is the text with a placeholder for the name of each player.
}

const placeholder = "NAME"

var (
	// These numbers are no amounts: seats, places, times and the like.
	otherNumbers = regexp.MustCompile(`(?i)\b(?:seat|level|table) ?[#+]?\d+\b|#\d+|\b\d+(?:st|nd|rd|th)\b|\b\d\d?:\d\d(?::\d\d)?\b|` +
		`\b\d{4}[/-]\d\d[/-]\d\d\b|\b\d+ ?(?:sec|second|min|minute|hour)s?\b|\b(?:1[1-9]|[2-9]\d|\d{3})s\b`)
	anyAmount = regexp.MustCompile(`[\d\p{Sc}]`)
	anyCard   = regexp.MustCompile(`\b(?:10|[2-9TJQKA])[cdhs]\b|\b(?:[2-9TJQKA][cdhs]){2,}\b|\[ *(?i:[tjqka][cdhs])\b|[♠♥♦♣]`)
	anyPlayer = regexp.MustCompile(placeholder + `|(?i:\bseat ?[#+]?\d|\byour?\b| @ |^dealt to)`)
	// A player who does one of these gives up cards, although the line names none.
	givingUp = regexp.MustCompile(`(?i)\b(?:fold|muck|discard)(?:s|ed)?\b`)
	// Money apart from the pot upsets no sum, so only its words can show it. It may go to a player who is named by a role.
	sideMoney = regexp.MustCompile(`(?i)\b(?:jackpot|insur\w+|premium|bount(?:y|ies)|bonus|prize|reward|refund)s?\b`)
	anyPaying = regexp.MustCompile(`(?i)\b(?:pay(?:s|out)?|paid|cash(?:es|ed)?[ -]?out|w[io]ns?|winners?|awarded|receive[sd]|goes to)\b`)
	cashesOut = regexp.MustCompile(`(?i)\bcash(?:es|ed) out\b`)
	// The board is every player's cards.
	anyStreet = regexp.MustCompile(`(?i)\b(?:flop|turn|river|board|street|dealing|dealt)\b`)
	anyDigits = regexp.MustCompile(`\d+(?:[.,]\d+)*`)
)

// passOver takes a line that no pattern matches, and reports whether the deal may be able to do without it.
func (p *parser) passOver(line []byte) bool {
	if len(line) > maxLine || len(p.unknown) == maxUnknown || p.unseatedActor(line) != nil {
		return false
	}
	masked := p.maskNames(line)
	rest := otherNumbers.ReplaceAll(masked, nil)
	hasAmount, hasCards := anyAmount.Match(rest), anyCard.Match(rest)
	switch pays := anyPaying.Match(rest); {
	case anyPlayer.Match(masked) && (hasAmount || hasCards || givingUp.Match(rest) || cashesOut.Match(rest) || pays && sideMoney.Match(rest)):
		return false
	case pays && hasAmount:
		return false
	case anyStreet.Match(rest) && (hasCards || bytes.IndexByte(rest, '[') >= 0):
		return false
	case p.apart && (hasCards || anyAmount.Match(masked)): // It may be a record of another kind.
		return false
	}
	p.unknown = append(p.unknown, unknownLine{p.lineNumber, line, masked})
	return true
}

// maxUnknown bounds the time and the memory that a deal can take.
const maxUnknown = 100

// maskNames replaces each name that stands as a word of its own.
func (p *parser) maskNames(line []byte) (masked []byte) {
	isInWord := func(char rune, _ int) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }
	for at := 0; at < len(line); {
		found := !isInWord(utf8.DecodeLastRune(line[:at])) && p.eachName(line[at:], func(rest []byte) bool {
			if isInWord(utf8.DecodeRune(rest)) {
				return false
			}
			masked, at = append(masked, placeholder...), len(line)-len(rest)
			return true
		})
		if !found {
			masked, at = append(masked, line[at]), at+1
		}
	}
	return masked
}

// unseatedActor returns the start of a line that would be an action if that start were a player's name, or else nil.
func (p *parser) unseatedActor(line []byte) []byte {
	const longestName = 60
	if p.beginsWithName(line) {
		return nil
	}
	for end := 1; end < min(len(line), longestName); end++ {
		if line[end] != ' ' && line[end] != ':' {
			continue
		}
		signature, _ := signatureOf(line[end:])
		for _, r := range p.section().afterName.rulesFor(signature) {
			if r.action != nil && p.matches(r.pattern, line[end:], cursor{}) {
				return line[:end]
			}
		}
	}
	return nil
}

var seatedPlayer = compile("Seat {seat}{text}")

// refuse makes the deal a bad record, because of a line that it cannot do without.
func (p *parser) refuse(line []byte) {
	if p.err != nil {
		return
	}
	p.refusedLine = p.lineNumber
	if actor := p.unseatedActor(line); actor != nil && len(p.seats) > 0 {
		p.fail("%.40q plays in line %d, and has no seat", actor, p.lineNumber)
	} else if p.summarised && value.HasPrefix(line, "Seat ") && !p.matches(seatedPlayer, line, cursor{}) {
		p.fail("line %d has another name than the list of seats: %.80q", p.lineNumber, line)
	} else {
		p.err = notUnderstood(unknownLine{number: p.lineNumber, text: line})
	}
}

func notUnderstood(line unknownLine) error {
	err := fmt.Errorf("line %d is not understood: %.80q", line.number, line.text)
	if !utf8.Valid(line.text) {
		return option.Suggest(err, "Encoding", ", which is not UTF-8: name the file's encoding with --encoding, such as windows-1251")
	}
	return err
}

// lacks returns the error for a deal in which a part was not found. The part may be in a line that is not understood, and otherwise the deal is cut short.
func (p *parser) lacks(part string) error {
	if len(p.unknown) > 0 && p.unknown[0].number < p.lineNumber {
		return fmt.Errorf("the deal lacks %s, or is not in English: %w", part, notUnderstood(p.unknown[0]))
	}
	return errors.New("the deal is cut short before " + part)
}

// proveUnknownLines returns an error unless the deal adds up without the lines that were passed over.
func (p *parser) proveUnknownLines(recorder *history.Recorder) error {
	if len(p.unknown) == 0 {
		return nil
	}
	var o deal.Outcome
	if o.Replay(p.Deal) != nil {
		return nil //nolint:nilerr // the recorder replays the deal, and reports this
	}
	if verdict, detail := o.Audit(); verdict.IsWrong() {
		return fmt.Errorf("%w, and without it %s", notUnderstood(p.unknown[0]), detail)
	}
	for _, line := range p.unknown {
		recorder.PassOver(line.number, anyDigits.ReplaceAll(line.masked, []byte("N")), line.text)
	}
	return nil
}
