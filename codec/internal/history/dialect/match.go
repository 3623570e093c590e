package dialect

import (
	"bytes"
	"math/bits"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// A match has the fields of a line, each kind in order. Words are not kept.
type match struct {
	seat    int
	amounts [3]deal.Amount
	texts   [4][]byte
	cards   deal.Cards
	allIn   bool
	// currency is the last currency that an amount named, in this line or an earlier line.
	currency string
}

// A cursor is how many amounts and texts a match has so far.
type cursor struct{ amounts, texts int }

// matches reports whether the text is all that the pattern describes, and sets p.match.
func (p *parser) matches(tokens pattern, text []byte, at cursor) bool {
	for i := range tokens {
		ok := true
		switch tokens[i].field {
		case literalField:
			text, ok = cutLiteral(text, tokens[i].literal)
		case amountField:
			p.amounts[at.amounts], text, ok = p.cutAmount(text)
			at.amounts++
		case cardsField:
			text, ok = p.cutCards(text)
		case allInField:
			text = p.cutAllIn(text)
		case seatField:
			text, ok = p.cutSeat(text)
		case idField:
			p.texts[at.texts], text = cutID(text)
			ok = len(p.texts[at.texts]) > 0
			at.texts++
		case playerField:
			return p.eachName(text, func(rest []byte) bool { return p.matches(tokens[i+1:], rest, at) })
		case wordsField:
			return p.matchesAfterWords(tokens[i+1:], text, at)
		default:
			return p.matchesAfterText(tokens[i].field, tokens[i+1:], text, at)
		}
		if !ok {
			return false
		}
	}
	return len(text) == 0 || (text[0] == '.' || text[0] == ' ') && len(bytes.Trim(text, ". ")) == 0
}

// matchesAfterText tries each length of a text or a name.
func (p *parser) matchesAfterText(kind field, after pattern, text []byte, at cursor) bool {
	own := at.texts
	if at.texts++; len(after) == 0 {
		p.texts[own] = text
		return true
	}
	if len(after) == 1 && after[0].last != 0 && !endsWith(text, after[0].last) {
		return false
	}
	for tried, first := 0, after[0].first; tried <= len(text); tried++ {
		length := tried
		if kind == nameField {
			length = len(text) - tried
		}
		if (first == 0 || length < len(text) && text[length]|0x20 == first) && p.matches(after, text[length:], at) {
			p.texts[own] = bytes.TrimSpace(text[:length])
			return true
		}
	}
	return false
}

func endsWith(text []byte, letter byte) bool {
	end := len(text) - 1
	for end >= 0 && (text[end] == '.' || text[end] == ' ') {
		end--
	}
	return end >= 0 && text[end]|0x20 == letter
}

func (p *parser) matchesAfterWords(after pattern, text []byte, at cursor) bool {
	const most = 3
	for range most + 1 {
		if p.matches(after, text, at) {
			return true
		}
		word, rest, found := bytes.Cut(text, []byte{' '})
		if text = rest; !found || bytes.ContainsAny(word, `:#"*`) {
			break
		}
	}
	return false
}

func cutLiteral(text []byte, literal string) (rest []byte, ok bool) {
	if value.HasPrefix(text, literal) { // as nearly all are
		if text = text[len(literal):]; literal[len(literal)-1] == ' ' {
			text = value.TrimSpaces(text)
		}
		return text, true
	}
	for _, char := range []byte(literal) {
		switch {
		case char == ' ':
			text = value.TrimSpaces(text)
		case len(text) > 0 && (text[0] == char || text[0]^0x20 == char && char|0x20-'a' < 26):
			text = text[1:]
		default:
			return nil, false
		}
	}
	return text, true
}

func (p *parser) cutAmount(text []byte) (amount deal.Amount, rest []byte, ok bool) {
	money, rest, ok := p.notation.Cut(text)
	if money.Currency != "" {
		p.currency = money.Currency
	}
	return money.Amount, rest, ok
}

func (p *parser) cutCards(text []byte) (rest []byte, ok bool) {
	p.cards = deal.Cards{}
	for rest = text; value.HasPrefix(text, "["); text = value.TrimSpaces(rest) {
		end := bytes.IndexByte(text, ']')
		if end < 0 {
			break
		}
		cards := p.cards
		if p.hasSpanishCards || !cards.Read(text[1:end]) {
			if cards = p.cards; p.respell == nil || !cards.Read(p.respell(p, text[1:end])) {
				break
			}
		}
		p.cards, rest, ok = cards, text[end+1:], true
	}
	return rest, ok
}

func (p *parser) cutAllIn(text []byte) []byte {
	if p.allIn = false; len(text) == 0 {
		return text
	}
	for _, words := range []string{" and is all-in", " and is all in", " and go all in", " ALLIN"} {
		if rest, found := cutLiteral(text, words); found {
			p.allIn = true
			return rest
		}
	}
	if rest, found := cutLiteral(text, " and has reached the "); found && bytes.HasSuffix(rest, []byte(" cap")) {
		p.allIn = true
		return nil
	}
	return text
}

func cutID(text []byte) (id, rest []byte) {
	end := 0
	for end < len(text) && (text[end]-'0' <= 9 || text[end]|0x20-'a' < 26 || text[end] == '-' && end > 0) {
		end++
	}
	return text[:end], text[end:]
}

func (p *parser) cutSeat(text []byte) (rest []byte, ok bool) {
	number, rest := cutID(text)
	if rest, ok = cutLiteral(rest, ": "); !ok {
		return nil, false
	}
	for i := range p.seats {
		if s := &p.seats[i]; bytes.Equal(s.number, number) && column.HasPrefix(rest, s.spelling) {
			p.seat = i
			return p.cutMark(rest[len(s.spelling):]), true
		}
	}
	return nil, false
}

// eachName calls try with what follows each name that the text starts with, the longest
// first, until that returns true. It sets p.seat.
func (p *parser) eachName(text []byte, try func(rest []byte) bool) bool {
	if len(text) == 0 {
		return false
	}
	for below := len(text) + 1; ; {
		seat, length := -1, -1
		for named := p.initials[text[0]]; named != 0; named &= named - 1 {
			i := bits.TrailingZeros32(named)
			if name := p.seats[i].spelling; len(name) > length && len(name) < below && column.HasPrefix(text, name) {
				seat, length = i, len(name)
			}
		}
		if seat < 0 {
			return false
		}
		if p.seat, below = seat, length; try(p.cutMark(text[length:])) {
			return true
		}
	}
}

// beginsWithName reports whether the text starts with the name of a player, and sets p.seat.
func (p *parser) beginsWithName(text []byte) bool {
	return p.eachName(text, func([]byte) bool { return true })
}

func (p *parser) cutMark(text []byte) []byte {
	if p.mark == "" {
		return text
	}
	if rest, found := cutLiteral(text, p.mark); found {
		return rest
	}
	return text
}
