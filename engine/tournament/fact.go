// Package tournament joins what several files say of a tournament into its entries, in finishing order. It is
// pure: no I/O, and no knowledge of any format.
//
// Each record of the input is a [Fact]. The work needs two sorts, and holds only one player at a time:
//
//	facts ─▶ sort by player ─▶ Field, Player ─▶ entries and an Outline ─▶ sort by elimination ─▶ Placer
//
// Read fact.go, then field.go, player.go and placer.go. tables.go refuses rows that contradict each other, and code.go has the bytes that are sorted.
package tournament

import (
	"cmp"

	"github.com/showdown/showdown/engine/deal"
)

// A Fact is what one record says of one entry in a tournament.
type Fact struct {
	Site, Tournament []byte
	// Occasion tells apart the tournaments of one name, at a site that does not number them.
	Occasion []byte
	Event
	Entry Entry
}

// A Source is a kind of record. Where two disagree, the lesser counts.
type Source uint8

// The sources. Checkpoints store these numbers.
const (
	Table Source = iota // A row of a table.
	List                // A line of a summary that lists the whole field.
	Own                 // What a summary says of the player who saved it.
	Play                // A seat in a deal.
)

// An Event is what a record says of the tournament as a whole. A number that is not known is 0.
type Event struct {
	Source Source
	// Deal is set if the source is Play.
	Deal Moment
	// Start is in seconds since 1970. For a deal it is the deal's own start.
	Start    int64
	Entrants int
	// BuyIn includes the fee. It may name the tournament's currency without being known.
	BuyIn Money
	// Edition is greater for a List that was saved later. It is at least FinalEdition after the last deal.
	Edition int64

	// CountsField means that a Table has no column for the entrants, so that its rows may be the whole field. OfWinner means that this row is a winner's.
	CountsField, OfWinner bool

	// Seats counts the players of a deal, and Survivors those who have chips after it.
	Seats, Survivors int
	// Chips is the sum of their stacks. EvenStack is the stack of every player, if they all have the same.
	Chips, EvenStack deal.Amount
	// IsFirst means that the deal has the number 1. OnlyTable means that players join this table, and come from no other.
	IsFirst, OnlyTable bool
}

// FinalEdition is more than a list can have lines.
const FinalEdition = 1 << 32

// A Moment orders the deals of a tournament. The zero value comes before all of them.
type Moment struct{ Time, Number int64 }

// Compare returns -1 if the moment is the earlier one.
func (m Moment) Compare(other Moment) int {
	return cmp.Or(cmp.Compare(m.Time, other.Time), cmp.Compare(m.Number, other.Number))
}

func later(a, b Moment) Moment {
	if a.Compare(b) < 0 {
		return b
	}
	return a
}

// Money is an amount that a record may leave out. Its currency is "" if the record names none.
type Money struct {
	deal.Figure
	Currency string
}

// Stated returns money that is known.
func Stated(amount deal.Amount, currency string) Money {
	return Money{deal.Figure{Amount: amount, Stated: true}, currency}
}

// An Entry is what is known of one player's run in a tournament. A rebuy goes on with the entry, and a re-entry begins another.
type Entry struct {
	Source Source
	// Deal is the entry's last deal so far, if it is in any.
	Deal Moment
	// File is the same for the rows of one table, and Edition is as in [Event].
	File, Edition int64
	// Digest differs for two rows of a Table if their further columns do. IsTyped means that the row names no site.
	Digest  int64
	IsTyped bool

	// Finish is 0 if it is not known, or the player is still in.
	Finish int
	// Number counts the player's entries from 1, or is 0. IsLast means that no other follows.
	Number int
	IsLast bool

	// BuyIn is set only where it is the entry's own. Rebuys includes add-ons.
	BuyIn, Rebuys, Prize, Bounties Money
	Knockouts, Points              deal.Figure
	// Ticket means that the prize is a seat in another tournament, or something else that is not money.
	Ticket bool

	// Hero means that the player saved the record, and Unnamed that the record does not give the hero's name.
	Hero, Unnamed bool
	// Stranger, if not 0, tells apart the players of a site that names nobody. A stranger takes a place, but has no result.
	Stranger int
	// IsUnlisted means that a list of the whole field lacks the name. Such an entry has no result either.
	IsUnlisted bool

	// Stack and StackAfter are the player's chips before and after the Deal.
	Stack, StackAfter deal.Amount
	// IsOut means that the player has no chips left. HasLeft means that the history says that the entry is over.
	IsOut, HasLeft bool

	// Others are the further columns of the record, which this package only carries.
	Others []byte
}

// hasPlayed reports whether the entry is in some deal.
func (e *Entry) hasPlayed() bool { return e.Deal != Moment{} }
