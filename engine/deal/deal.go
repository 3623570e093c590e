// Package deal is one deal of poker as a history tells it, and what follows from
// that. It is pure: no I/O, and no knowledge of any format.
//
// A format only fills a [Deal] with what its text says. An [Outcome] replays the betting,
// builds the pots, awards them by the cards, and compares that with what was paid.
//
// Read deal.go, amount.go, cards.go and games.go for the model. Then come outcome.go,
// betting.go, payout.go, pots.go, deck.go, showdown.go, audit.go, cut.go and moves.go.
package deal

import (
	"fmt"
	"strconv"
	"time"
)

// The limits are more than any deck can serve.
const (
	MaxSeats = 32
	MaxRuns  = 12
)

// MaxItems bounds the actions, lines or values of one deal, since each takes far more memory than its text.
const MaxItems = 10_000

// Deal is one hand of a history. Its text may refer to the history's.
type Deal struct {
	Site, ID, Table, Tournament []byte
	// Number is the deal's at its table, where that is not its ID.
	Number []byte
	// Unnumbered means that the ID is not the same for all copies of the deal, or not for them alone.
	Unnumbered bool
	// Timed means that the start of such a deal is known to the second, and so tells it from others at its table.
	Timed  bool
	Game   *Game
	Start  Start
	Stakes [2]Amount
	// Currency is an ISO code, Chips or Play. PrizeCurrency is the currency of a tournament's prizes.
	Currency, PrizeCurrency string

	// Button is the Number of the seat that has the button, or NoNumber.
	// A dead button has a number that is not among the Seats.
	Button int

	Seats   []Seat
	Actions []Action
	Boards  []Cards // one for each time that the board was run

	Payout Payout
	Pot    Figure
	Rake   Figure // with all fees that are taken from the pot
	Added  Amount // to the pot, by the site

	Cancelled bool
	// MayBePartial means that the format allows a history to stop in the middle.
	MayBePartial bool
	// CutShort means that the input ends in the deal, before all of its payouts.
	CutShort bool
	// Contradiction is the first place where two of the history's amounts disagree.
	Contradiction string
}

// The currencies that have no ISO code.
const (
	Chips = "chips" // of tournaments, and of histories that name no currency
	Play  = "play"  // play money
)

// Reset empties a deal, and keeps its memory for the next.
func (d *Deal) Reset() {
	*d = Deal{Game: Other, Button: NoNumber, Seats: d.Seats[:0], Actions: d.Actions[:0], Boards: d.Boards[:0]}
}

// Contradict notes two amounts that disagree.
func (d *Deal) Contradict(format string, args ...any) {
	if d.Contradiction == "" {
		d.Contradiction = fmt.Sprintf(format, args...)
	}
}

// Start is when a deal began.
type Start struct {
	Wall time.Time      // the time on the clock, as if in UTC; zero if it is not known
	Zone *time.Location // nil if the history names none
}

// A Figure is an amount that a history may leave out.
type Figure struct {
	Amount Amount
	Stated bool
}

// Payout is what a history means by the amounts that it says were paid.
type Payout uint8

// The kinds of payout.
const (
	PotOnly      Payout = iota // a bet that nobody called is not among them
	WithUncalled               // such a bet is
	Net                        // each is the change in a stack
	Unstated                   // the history has none
)

// A Seat is a player at the table, who is dealt in if any action is theirs.
type Seat struct {
	Name []byte
	// Number is what the site calls the seat, or NoNumber.
	Number int
	// Nickname and PlayerID are for a site where two players may choose one name. Name has both if two in this deal have.
	Nickname, PlayerID []byte
	// Anonymous means that the name is a position or a placeholder, which is someone else's in the next deal.
	Anonymous bool
	// Hero means that this anonymous seat is the one of the player who saved the history.
	Hero bool

	Stack Amount // at the start; 0 if it is not known
	// Staked is the history's own sum of the player's bets.
	Staked         Figure
	Paid, Returned Amount
	// Payments is how many amounts make up Paid, if the history lists them pot by pot.
	Payments int
	glimpsed cardSet

	// CashOut is what the site paid the player apart from the pot, or took.
	CashOut Amount
	// SoldShare means that the site keeps what the player's cards win.
	SoldShare bool

	Prize Amount // for the place in which the player left a tournament
	Title bool   // that place is the first
	// PrizeKnown and TitleKnown mean that this deal states them, even if as none.
	PrizeKnown, TitleKnown bool
}

// NoNumber stands for a seat's number that the history does not tell. Some sites count seats from 0.
const NoNumber = -1

// SeatNumber reads a seat's number, or returns NoNumber.
func SeatNumber[T ~string | []byte](text T) int {
	if number, err := strconv.Atoi(string(text)); err == nil {
		return number
	}
	return NoNumber
}

// An Action is something that a player does, or that happens to their cards.
type Action struct {
	Seat   int // an index of Deal.Seats
	Verb   Verb
	AllIn  bool
	IsAnte bool   // The dead money of a PostsDead is an ante, and not a blind.
	Street Street // A NextRound begins this street or a later one.
	Cards  Cards
	Amount Amount
	By     Amount // the other figure of a raise, if there is one
}

// Verb is the kind of an action.
type Verb uint8

// The verbs. An amount is what the player adds, or with "To" the total for the round.
const (
	NextRound Verb = iota // has no seat

	Antes
	PostsDead
	Posts
	PostsTo
	// PostsLate pays blinds that were missed. Only a whole big blind counts as a bet.
	PostsLate

	Checks
	Calls
	CallsTo
	Matches  // checks or calls, whatever that takes
	BringsIn // as much of it as the player has
	Bets     // or raises
	RaisesTo
	Folds

	Dealt
	Discards
	Shows    // with no cards, those that were dealt
	Concedes // mucks without showing
	Draws    // discards, in a history that does not follow the cards in a player's hand
)
