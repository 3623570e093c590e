package cardtable

import (
	"bufio"
	"cmp"
	"io"
	"strings"

	"github.com/showdown/showdown/engine"
)

const seatLetters = "NESW"

// Deal prints the hands of each deal in the input.
func (s Style) Deal(out *bufio.Writer, in io.Reader) error {
	words := newWordReader(in)
	if words.next() == "" {
		return cmp.Or(words.err, faultf(0, "there is no deal: expected a dealer (N, E, S or W) and 52 cards"))
	}
	for words.word != "" && words.word != "#" {
		dealer, hands, err := readDeal(words)
		if err := cmp.Or(words.err, err); err != nil {
			return err
		}
		text := s.print(dealer, hands)
		// The blank line also comes before a closing #, as contest judges expect.
		if s.spaced && words.word != "" {
			text += "\n"
		}
		if _, err := out.WriteString(text); err != nil {
			return err
		}
	}
	if words.word == "" || words.next() == "" {
		return words.err
	}
	return faultf(words.line, "%.40q follows the # that ends the input", words.word)
}

// readDeal reads from the current word up to the next dealer, or to the end.
func readDeal(words *wordReader) (dealer engine.Seat, hands [4][13]engine.Card, err error) {
	line := words.line
	dealer, ok := parseSeat(words.word)
	if !ok {
		return dealer, hands, faultf(line, "expected a dealer (N, E, S or W), found %.40q", words.word)
	}
	var deck []engine.Card
	// Stop after two decks, which bounds memory and is enough to report repeated cards.
	for len(deck) <= 104 {
		if _, isSeat := parseSeat(words.next()); isSeat || words.word == "" || words.word == "#" {
			break
		}
		cards, err := engine.ParseCards(words.word)
		if err != nil {
			return dealer, hands, faultf(words.line, "unknown card %q: %v", firstUnknown(words.word), err)
		}
		deck = append(deck, cards...)
	}
	if hands, err = engine.Deal(dealer, deck); err != nil {
		err = faultf(line, "%v", err)
	}
	return dealer, hands, err
}

// firstUnknown returns the two characters at which a word stops being cards.
func firstUnknown(word string) string {
	isCard := func(chars []rune) bool {
		cards, err := engine.ParseCards(string(chars))
		return err == nil && len(cards) == 1
	}
	for rest := []rune(word); ; {
		switch two := rest[:min(2, len(rest))]; {
		case isCard(two):
			rest = rest[2:]
		case len(rest) > 2 && isCard(rest[:3]):
			rest = rest[3:]
		default:
			return string(two)
		}
	}
}

func parseSeat(word string) (engine.Seat, bool) {
	for seat := engine.North; seat <= engine.West; seat++ {
		if strings.EqualFold(word, seatLetters[seat:seat+1]) || strings.EqualFold(word, seat.String()) {
			return seat, true
		}
	}
	return 0, false
}
