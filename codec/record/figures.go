package record

// This file has what the table of Entries and the totals of a player's game must agree on.

// PartsOfBlind is the unit of the extra columns that count big blinds, so that their sums are exact in any order.
const PartsOfBlind = 1e8

// A Mark is something that may be true of a player in a deal. One extra column has a bit for each, which costs far less than a
// column for each: see "all figures" in showdown-bench. Checkpoints store these numbers.
type Mark uint8

// The marks.
const (
	HasBlind Mark = iota // The deal has a big blind.
	HasRake              // The deal's rake is known.
	IsHero
	Decided
	Entered
	Raised
	CouldReraise
	Reraised
	SawFlop
	FlopToShowdown
	AtShowdown
	WonShowdown

	// MarkCount is how many there are.
	MarkCount
)

// If returns the mark's bit, or 0.
func (m Mark) If(holds bool) (bit int64) {
	if holds {
		bit = 1
	}
	return bit << m
}
