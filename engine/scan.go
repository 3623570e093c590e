package engine

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ParseCards reads suited cards, spelled "As", "10s", "K♠" or "SA" in any
// case, and joined or set apart by spaces, commas or brackets.
func ParseCards(text string) ([]Card, error) {
	var cards []Card
	err := scanCards([]byte(text), func(card Card, suited bool) error {
		if !suited {
			return noSuitError(card)
		}
		cards = append(cards, card)
		return nil
	})
	return cards, err
}

func noSuitError(card Card) error { return fmt.Errorf("the card %s has no suit", card.Rank()) }

// A symbol is a rank or a suit. The zero value is a separator.
type symbol struct {
	rank   Rank // 0 unless it is a rank
	suit   Suit
	isSuit bool
}

// scanCards calls visit with each card in text. A rank with no suit is passed as a
// club, with suited false.
func scanCards(text []byte, visit func(card Card, suited bool) error) error {
	for len(text) > 0 {
		first, rest, err := scanSymbol(text)
		if err != nil {
			return err
		}
		if first == (symbol{}) {
			text = rest
			continue
		}
		second, afterSecond, err := scanSymbol(rest)
		switch {
		case err != nil:
		case first.rank != 0 && second.isSuit:
			text, err = afterSecond, visit(NewCard(first.rank, second.suit), true)
		case first.isSuit && second.rank != 0:
			text, err = afterSecond, visit(NewCard(second.rank, first.suit), true)
		case first.rank != 0:
			text, err = rest, visit(NewCard(first.rank, Clubs), false)
		default:
			err = fmt.Errorf("unknown card %q", text[:len(text)-len(afterSecond)])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// emojiStyle is the variation selector that phone keyboards put after a suit sign.
const emojiStyle = "\uFE0F"

func scanSymbol(text []byte) (found symbol, rest []byte, err error) {
	if len(text) == 0 {
		return symbol{}, nil, nil
	}
	char, size := utf8.DecodeRune(text)
	rest = text[size:]
	if 'a' <= char && char <= 'z' {
		char -= 'a' - 'A'
	}
	if i := strings.IndexRune("23456789TJQKA", char); i >= 0 {
		return symbol{rank: Rank(i + 2)}, rest, nil
	}
	if suit, ok := suitOf(char); ok {
		return symbol{suit: suit, isSuit: true}, bytes.TrimPrefix(rest, []byte(emojiStyle)), nil
	}
	switch {
	case char == '1' && len(rest) > 0 && rest[0] == '0':
		return symbol{rank: 10}, rest[1:], nil
	case char == '1':
		return symbol{}, nil, errors.New(`"1" is not a card: an ace is A and a ten is 10 or T`)
	case unicode.IsSpace(char) || strings.ContainsRune(",[]()", char):
		return symbol{}, rest, nil
	case char < utf8.RuneSelf:
		return symbol{}, nil, fmt.Errorf("%q is not a rank or a suit", text[:size])
	}
	// The code point tells a look-alike, such as Cyrillic с, from the letter.
	return symbol{}, nil, fmt.Errorf("%q (%U) is not a rank or a suit", text[:size], char)
}

func suitOf(char rune) (Suit, bool) {
	switch char {
	case 'C', '♣', '♧':
		return Clubs, true
	case 'D', '♦', '♢':
		return Diamonds, true
	case 'S', '♠', '♤':
		return Spades, true
	case 'H', '♥', '♡':
		return Hearts, true
	}
	return 0, false
}
