package engine

import "math/bits"

// Rank is a card's face: 2 to 10, then Jack, Queen, King and Ace.
type Rank uint8

// The ranks that have names. The others are their numbers.
const (
	Jack Rank = 11 + iota
	Queen
	King
	Ace
)

const (
	rankCount = 13
	deckSize  = 52
)

// String returns the rank's one-letter spelling, with T for ten, or "?" if it is no rank.
func (r Rank) String() string {
	if r < 2 || r > Ace {
		return "?"
	}
	return "23456789TJQKA"[r-2 : r-1]
}

// aceLow is the rank's value where an ace counts as one.
func (r Rank) aceLow() int {
	if r == Ace {
		return 1
	}
	return int(r)
}

// Suit is one of the four suits.
type Suit uint8

// The suits, in the order that [Deal] sorts them.
const (
	Clubs Suit = iota
	Diamonds
	Spades
	Hearts
)

// String returns the suit's initial in lower case, or "?" if it is no suit.
func (s Suit) String() string { return "cdsh?"[min(s, Hearts+1):][:1] }

// Card is one card of the 52-card deck. The zero value is the two of clubs.
type Card struct {
	index uint8 // rank-major, so index/4 counts ranks from the two
}

// NewCard returns the card of that rank and suit. It panics if there is none.
func NewCard(rank Rank, suit Suit) Card {
	if rank < 2 || rank > Ace || suit > Hearts {
		panic("engine: no such card")
	}
	return Card{uint8(rank-2)<<2 | uint8(suit)}
}

// Rank returns the card's rank.
func (c Card) Rank() Rank { return Rank(c.index>>2) + 2 }

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit(c.index & 3) }

// String spells the card as in "Ts".
func (c Card) String() string { return c.Rank().String() + c.Suit().String() }

// Append appends what String returns.
func (c Card) Append(dst []byte) []byte {
	return append(dst, spellings[c.index][0], spellings[c.index][1])
}

// cardSet has one bit for each card: 16 bits for each suit, with the deuce in the
// lowest bit.
type cardSet uint64

// cardBits maps a card's index to its bit, and any other number to 0.
var cardBits = func() (bits [256]cardSet) {
	for index := range deckSize {
		bits[index] = 1 << (index%4*16 + index/4)
	}
	return bits
}()

func (c Card) bit() cardSet { return cardBits[c.index] }

// A rankSet has one bit for each rank, with the deuce in the lowest bit.
type rankSet uint16

func (s rankSet) count() int { return bits.OnesCount16(uint16(s)) }

func rankSetOf(ranks []Rank) (set rankSet) {
	for _, rank := range ranks {
		set |= 1 << (rank - 2)
	}
	return set
}
