package deal

import (
	"slices"
	"unicode"

	"github.com/showdown/showdown/engine"
)

// maxCards is the size of a stud hand.
const maxCards = 7

// Cards is a hand or a board, in the order of the history. Any card may be hidden.
type Cards struct {
	cards  [maxCards]engine.Card // A hidden card is stored as the zero Card.
	hidden [maxCards]bool
	count  uint8
}

// add reports whether there was room for the card.
func (c *Cards) add(card engine.Card, hidden bool) bool {
	if c.count == maxCards {
		return false
	}
	c.cards[c.count], c.hidden[c.count] = card, hidden
	c.count++
	return true
}

// Read adds cards such as "As 10d", "As,Td" or "AsTd", with X, XX or ?? for a hidden card.
// It reports whether the text held nothing else, and all of the cards had room.
func (c *Cards) Read(text []byte) bool {
	for at := 0; at < len(text); at++ {
		switch rank := text[at]; {
		case rank == ' ' || rank == ',':
		case rank|0x20 == 'x':
			if at+1 < len(text) && text[at+1] == rank {
				at++
			}
			if !c.addSpelled('?', '?') {
				return false
			}
		default:
			if rank == '1' && at+1 < len(text) && text[at+1] == '0' {
				rank, at = 'T', at+1
			}
			if at++; at == len(text) || !c.addSpelled(rank, text[at]) {
				return false
			}
		}
	}
	return true
}

// rankOf and suitOf map a letter, in either case, to its position in the list plus 1, and other bytes to 0.
var rankOf, suitOf = positions("23456789TJQKA?"), positions("cdsh?")

func positions(letters string) (table [256]uint8) {
	for i, letter := range letters {
		table[unicode.ToLower(letter)], table[unicode.ToUpper(letter)] = uint8(i+1), uint8(i+1)
	}
	return table
}

// addSpelled reports whether the letters are a card that had room. A question mark for either letter hides the card.
func (c *Cards) addSpelled(rank, suit byte) bool {
	switch {
	case rankOf[rank] == 0 || suitOf[suit] == 0:
		return false
	case rank == '?' || suit == '?':
		return c.add(engine.Card{}, true)
	}
	return c.add(engine.NewCard(engine.Rank(rankOf[rank]+1), engine.Suit(suitOf[suit]-1)), false)
}

// Count returns the number of cards, including the hidden cards.
func (c *Cards) Count() int { return int(c.count) }

// Known reports whether no card is hidden.
func (c *Cards) Known() bool { return c.hidden == [maxCards]bool{} }

// Slice returns the cards without copying them. It is meaningful only if they are [Cards.Known].
func (c *Cards) Slice() []engine.Card { return c.cards[:c.count] }

// Append spells the cards as in "Ts9h??", where ?? is a hidden card.
func (c *Cards) Append(dst []byte) []byte {
	for i, card := range c.Slice() {
		if c.hidden[i] {
			dst = append(dst, "??"...)
		} else {
			dst = card.Append(dst)
		}
	}
	return dst
}

// Part returns the cards from one position up to another. Positions beyond the last card are ignored.
func (c *Cards) Part(from, to int) (part Cards) {
	for i := from; i < min(to, c.Count()); i++ {
		part.add(c.cards[i], c.hidden[i])
	}
	return part
}

// Extend adds the other cards, and reports whether all of them had room.
func (c *Cards) Extend(other *Cards) bool {
	for i, card := range other.Slice() {
		if !c.add(card, other.hidden[i]) {
			return false
		}
	}
	return true
}

// index returns the position of a card, or -1.
func (c *Cards) index(card engine.Card, hidden bool) int {
	for at := range c.Count() {
		if c.cards[at] == card && c.hidden[at] == hidden {
			return at
		}
	}
	return -1
}

// Includes reports whether these cards include every known card among the other cards.
func (c *Cards) Includes(other *Cards) bool { return other.set()&^c.set() == 0 }

// Join returns these cards, followed by the other cards that are not among them.
func (c *Cards) Join(other *Cards) Cards {
	joined := *c
	for i, card := range other.Slice() {
		if c.index(card, other.hidden[i]) < 0 {
			joined.add(card, other.hidden[i])
		}
	}
	return joined
}

// discard removes a card, and reports whether the card could have been among these cards.
func (c *Cards) discard(card engine.Card, hidden bool) bool {
	if hidden && c.Known() {
		// Any of the cards may be the discarded card, so no card is known any more.
		for i := range c.Count() {
			c.cards[i], c.hidden[i] = engine.Card{}, true
		}
	}
	at := c.index(card, hidden)
	if at < 0 {
		at = c.index(engine.Card{}, true)
	}
	if at < 0 {
		return false
	}
	_, _ = slices.Delete(c.Slice(), at, at+1), slices.Delete(c.hidden[:c.count], at, at+1)
	c.count--
	return true
}
