// Package deal is one deal of poker as a history tells it, and what follows from
// that. It is pure: no I/O, and no knowledge of any format.
//
// A format only fills a [Deal] with what its text says. An [Outcome] replays the betting,
// builds the pots, awards them by the cards, and compares that with what was paid.
//
// Read deal.go, amount.go, cards.go and games.go for the model. Then come outcome.go,
// betting.go, payout.go, pots.go, deck.go, showdown.go, audit.go and cut.go. Each of the other files
// answers one more question about an outcome, such as the moves, the positions or the all-in.
package deal

import (
	"fmt"
	"strconv"
	"time"
)

// These limits are more than any deck can serve.
const (
	MaxSeats = 32
	MaxRuns  = 12
)

// MaxItems bounds the actions, lines or values of a deal, since each item takes far more memory than its text.
const MaxItems = 10_000

// Deal is one hand of a history. Its byte slices may point into the history's text.
type Deal struct {
	Site, ID, Table, Tournament []byte
	// Number is the deal's number at its table, if that differs from its ID.
	Number []byte
	// Unnumbered means that copies of the deal may have different IDs, or that other deals may share the ID.
	Unnumbered bool
	// Timed means that an unnumbered deal's start is known to the second, which tells it from other deals at its table.
	Timed  bool
	Game   *Game
	Limit  Limit
	Start  Start
	Stakes [2]Amount
	// Currency is an ISO code, Chips or Play. PrizeCurrency is the currency of a tournament's prizes.
	Currency, PrizeCurrency string

	Terms

	// Button is the Number of the seat that has the button, or NoNumber. A dead button has
	// a number that is not among the Seats: DeadButton, if the history does not say where it is.
	Button int

	Seats   []Seat
	Actions []Action
	Boards  []Cards // There is a board for each time that the cards were run.

	Payout Payout
	Pot    Figure
	Rake   Figure // Rake includes all fees that are taken from the pot.
	Added  Amount // Added is what the site added to the pot.

	Cancelled bool
	// MayBePartial means that the format allows a history to stop in the middle.
	MayBePartial bool
	// CutShort means that the input ends in the deal, before all of its payouts.
	CutShort bool
	// Contradiction is the first place where two of the history's amounts disagree.
	Contradiction string
	// Doubt, if not "", says why the payouts cannot be checked, although the cards are known.
	Doubt string
}

// Terms are what a history says of the tournament that a deal is in.
type Terms struct {
	// BuyIn includes the fee. Its currency is "" if it has no sign.
	BuyIn         Figure
	BuyInCurrency string
	// TournamentIsUnnumbered means that other tournaments may have the same name.
	TournamentIsUnnumbered bool
	// StatesBounties means that the site has a line for each bounty.
	StatesBounties bool
	// OnlyTable means that a new player has joined this table, and has come from no other.
	OnlyTable bool
	// HeroFinish, if not 0, is where the hero finished in the end, and HeroPrize is for that place.
	HeroFinish int
	HeroPrize  Figure
}

// A Limit says how much a player may bet. It is "" if the history does not say.
type Limit string

// The limits.
const (
	NoLimit    Limit = "no-limit"
	PotLimit   Limit = "pot-limit"
	FixedLimit Limit = "fixed-limit"
)

// These currencies have no ISO code.
const (
	Chips = "chips" // Chips are used in tournaments, and in histories that name no currency.
	Play  = "play"  // Play is play money.
)

// Reset empties a deal, and keeps its memory for the next deal.
func (d *Deal) Reset() {
	*d = Deal{Game: Other, Button: NoNumber, Seats: d.Seats[:0], Actions: d.Actions[:0], Boards: d.Boards[:0]}
}

// HasHero reports whether it is known who saved the history.
func (d *Deal) HasHero() bool {
	for i := range d.Seats {
		if d.Seats[i].Hero {
			return true
		}
	}
	return false
}

// Contradict notes two amounts that disagree.
func (d *Deal) Contradict(format string, args ...any) {
	if d.Contradiction == "" {
		d.Contradiction = fmt.Sprintf(format, args...)
	}
}

// Start is when a deal began.
type Start struct {
	Wall time.Time      // Wall is the time on the clock, as if in UTC. It is zero if it is not known.
	Zone *time.Location // Zone is nil if the history names no zone.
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
	PotOnly      Payout = iota // The payouts leave out a bet that nobody called.
	WithUncalled               // The payouts include such a bet.
	Net                        // Each payout is the change in a player's stack.
	Unstated                   // The history states no payouts.
)

// A Seat is a player at the table, who is dealt in if any action is theirs.
type Seat struct {
	Name []byte
	// Number is what the site calls the seat, or NoNumber.
	Number int
	// Nickname and PlayerID are for a site where two players may choose one name. If two players in this deal did, Name holds both.
	Nickname, PlayerID []byte
	// Anonymous means that the name is a position or a placeholder, which is someone else's in the next deal.
	Anonymous bool
	// Hero means that the seat belongs to the player who saved the history.
	Hero bool

	Stack Amount // Stack is the player's chips at the start, or 0 if they are not known.
	// Staked is the history's own sum of the player's bets.
	Staked         Figure
	Paid, Returned Amount
	// Payments is how many amounts make up Paid, if the history lists them pot by pot.
	Payments int
	// Held is the player's cards, if the history tells them in a way that no action follows, as in a fold that shows.
	Held     Cards
	glimpsed cardSet

	// CashOut is what the site paid the player apart from the pot. It is negative if the site took money.
	CashOut Amount
	// Traded is the part of CashOut that does not depend on the cards, such as the price of more time to think.
	Traded Amount
	// SoldShare means that the site keeps what the player's cards win.
	SoldShare bool

	// Finish is the place in which the deal says that the player left a tournament, or 0. Prize is for that place.
	Finish int
	Prize  Amount
	// Bounties are what the player won for knocking others out, and Rebuys what they paid for more chips.
	Bounties, Rebuys Amount
	// PrizeKnown means that the deal states the prize, even if there is none. Ticket means that the player won something other than money.
	PrizeKnown, Ticket bool
	// HasLeft means that the deal says that the player's entry is over, with or without a place.
	HasLeft bool
}

// NoNumber stands for a seat's number that the history does not tell. Some sites count seats from 0.
const NoNumber = -1

// DeadButton stands for an empty seat that has the button.
const DeadButton = -2

// SeatNumber reads a seat's number, or returns NoNumber.
func SeatNumber[T ~string | []byte](text T) int {
	if len(text) == 1 && text[0]-'0' <= 9 {
		return int(text[0] - '0')
	}
	if number, err := strconv.Atoi(string(text)); err == nil {
		return number
	}
	return NoNumber
}

// An Action is something that a player does, or that happens to their cards.
type Action struct {
	Seat   int // Seat is an index into Deal.Seats.
	Verb   Verb
	AllIn  bool
	IsAnte bool   // The dead money of a PostsDead is an ante, and not a blind.
	Street Street // A NextRound begins this street or a later street.
	Cards  Cards
	Amount Amount
	By     Amount // By is the first figure in "raises 4 to 6", or 0.
}

// Verb is the kind of an action.
type Verb uint8

// An action's amount is what the player adds or, if its verb ends in "To", the total for the round.
// The identities of deals in checkpoints depend on the numbers of these verbs.
const (
	NextRound Verb = iota // NextRound belongs to no seat.

	Antes
	PostsDead
	Posts
	PostsTo
	// PostsLate pays blinds that were missed. Only a whole big blind counts as a bet.
	PostsLate

	Checks
	Calls
	CallsTo
	Matches  // Matches checks or calls, whatever that takes.
	BringsIn // BringsIn pays the bring-in, or as much of it as the player has.
	Bets     // Bets may also be a raise or a call.
	RaisesTo
	Folds

	Dealt
	Discards
	Shows    // Shows with no cards shows the cards that were dealt.
	Concedes // Concedes mucks without showing.
	Draws    // Draws discards, in a history that does not follow the cards in a player's hand.
)
