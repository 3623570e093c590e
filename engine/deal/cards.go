package deal

import (
	"bytes"
	"slices"
)

// maxCards is those of a stud hand.
const maxCards = 7

// Cards is a hand or a board. Each card is spelled as in "Ts", or as "??" if it is hidden.
type Cards struct {
	text  [2 * maxCards]byte
	count uint8
}

// Hidden is the rank and the suit of a card that is not known.
const Hidden = '?'

// rankOf and suitOf map a character in either case to its spelling, or to 0.
var rankOf, suitOf = spellings("23456789TJQKA?"), spellings("cdhs?")

func spellings(chars string) (table [256]byte) {
	for _, char := range []byte(chars) {
		table[char] = char
		if char >= 'A' {
			table[char^0x20] = char
		}
	}
	return table
}

// Add reports whether the characters are a card, and there is room for it.
func (c *Cards) Add(rank, suit byte) bool {
	rank, suit = rankOf[rank], suitOf[suit]
	if rank == 0 || suit == 0 || c.count == maxCards {
		return false
	}
	if rank == Hidden || suit == Hidden {
		rank, suit = Hidden, Hidden
	}
	c.text[2*c.count], c.text[2*c.count+1] = rank, suit
	c.count++
	return true
}

// Read adds cards such as "As 10d", "As,Td" or "AsTd", with X, XX or ?? for a hidden one.
// It reports whether that was all of the text.
func (c *Cards) Read(text []byte) bool {
	for at := 0; at < len(text); at++ {
		switch rank := text[at]; {
		case rank == ' ' || rank == ',':
		case rank|0x20 == 'x':
			if at+1 < len(text) && text[at+1] == rank {
				at++
			}
			if !c.Add(Hidden, Hidden) {
				return false
			}
		default:
			if rank == '1' && at+1 < len(text) && text[at+1] == '0' {
				rank, at = 'T', at+1
			}
			if at++; at == len(text) || !c.Add(rank, text[at]) {
				return false
			}
		}
	}
	return true
}

// Count includes the hidden cards.
func (c *Cards) Count() int { return int(c.count) }

// Text returns the cards, joined.
func (c *Cards) Text() []byte { return c.text[:2*c.count] }

// Known reports whether none is hidden.
func (c *Cards) Known() bool { return bytes.IndexByte(c.Text(), Hidden) < 0 }

// First returns so many of the cards.
func (c *Cards) First(count int) (first Cards) {
	first.count = uint8(copy(first.text[:], c.text[:2*min(count, c.Count())]) / 2)
	return first
}

// index returns the position of a card, or -1.
func (c *Cards) index(card []byte) int {
	for at := range c.Count() {
		if c.text[2*at] == card[0] && c.text[2*at+1] == card[1] {
			return at
		}
	}
	return -1
}

// Includes reports whether every known card of the other is among these.
func (c *Cards) Includes(other *Cards) bool {
	for card := other.Text(); len(card) > 0; card = card[2:] {
		if card[0] != Hidden && c.index(card) < 0 {
			return false
		}
	}
	return true
}

// Join returns these cards, and then the other cards that are not among them.
func (c *Cards) Join(other *Cards) Cards {
	joined := *c
	for card := range slices.Chunk(other.Text(), 2) {
		if c.index(card) < 0 {
			joined.Add(card[0], card[1])
		}
	}
	return joined
}

// discard reports whether the card could be among these.
func (c *Cards) discard(card []byte) bool {
	at := c.index(card)
	if at < 0 {
		at = c.index([]byte{Hidden, Hidden})
	}
	if at < 0 && card[0] == Hidden && c.count > 0 {
		// Any of them may be gone, so none is known any more.
		at = 0
		copy(c.text[:], bytes.Repeat([]byte{Hidden}, len(c.Text())))
	}
	if at < 0 {
		return false
	}
	_ = slices.Delete(c.Text(), 2*at, 2*at+2)
	c.count--
	return true
}
