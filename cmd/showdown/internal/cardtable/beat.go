package cardtable

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/engine"
)

// Beat prints, for each round in the input, how many different held cards beat
// the lead, and the lowest of them.
func Beat(out *bufio.Writer, in io.Reader) error {
	words := newWordReader(in)
	if words.next() == "" {
		return cmp.Or(words.err, faultf(0, "there is no round: expected a lead such as \"d 10\", a count and the cards held"))
	}
	for ; words.word != ""; words.next() {
		lead, held, err := readRound(words)
		if err != nil {
			return cmp.Or(words.err, err)
		}
		answer := "0\n"
		if winners := engine.Beat(lead, held); len(winners) > 0 {
			answer = fmt.Sprintf("%d\n%s %s\n", len(winners), winners[0].Suit(), rankName(winners[0].Rank()))
		}
		if _, err := out.WriteString(answer); err != nil {
			return err
		}
	}
	return words.err
}

// readRound reads from the current word. It returns the lead, and the different cards of the counted list.
func readRound(words *wordReader) (lead engine.Card, held []engine.Card, err error) {
	if lead, err = readCard(words); err != nil {
		return lead, nil, err
	}
	if words.next() == "" {
		return lead, nil, faultf(words.line, "the input ends after a lead: is it cut, or is the count before it too low?")
	}
	count, err := strconv.ParseUint(words.word, 10, 63)
	if err != nil {
		return lead, nil, faultf(words.line, "expected the count of cards held, found %.40q", words.word)
	}
	line := words.line
	for i := range count {
		if words.next() == "" {
			return lead, nil, faultf(line, "the count says %d cards, but %d follow: is the file cut?", count, i)
		}
		card, err := readCard(words)
		if err != nil {
			return lead, nil, err
		}
		if !slices.Contains(held, card) {
			held = append(held, card)
		}
	}
	return lead, held, nil
}

// readCard takes the current word as the suit, and the next word as the value.
func readCard(words *wordReader) (card engine.Card, err error) {
	suit := strings.Index("cdsh", strings.ToLower(words.word))
	if len(words.word) != 1 || suit < 0 {
		return card, faultf(words.line, "expected a suit (s, h, c or d), found %.40q", words.word)
	}
	value, err := strconv.Atoi(words.next())
	if err != nil || value < 1 || value > 13 {
		return card, faultf(words.line, "expected a value from 1 to 13, found %.40q", words.word)
	}
	if value == 1 {
		value = int(engine.Ace)
	}
	return engine.NewCard(engine.Rank(value), engine.Suit(suit)), nil
}

func rankName(rank engine.Rank) string {
	if rank < engine.Jack {
		return strconv.Itoa(int(rank))
	}
	return [...]string{"Jack", "Queen", "King", "Ace"}[rank-engine.Jack]
}
