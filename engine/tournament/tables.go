package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/showdown/showdown/engine/deal"
)

// People make tables by hand. They give two tournaments one name, and keep an old sheet beside the corrected one.
// Nothing tells which row is right, so this file makes each such contradiction an error.

const (
	nameEach = "give each tournament a name of its own"
	keepOne  = "leave out the row or the file that is out of date, or " + nameEach
)

// tables is what the rows of all tables say of one tournament.
type tables struct {
	earliest, latest, wonAt int64
	entrants                int
	entries, lastPaid       int
	winners, runnersUp      int
}

func (t *tables) addEvent(e *Event) error {
	if t.entrants = cmp.Or(t.entrants, e.Entrants); e.Entrants != 0 && e.Entrants != t.entrants {
		return fmt.Errorf("it has %d entrants in one row and %d in another: %s", t.entrants, e.Entrants, keepOne)
	}
	if e.Start == 0 {
		return nil
	}
	spell := func(at int64) string { return time.Unix(at, 0).UTC().Format(time.RFC3339) }
	const day = 23 * 60 * 60 // The clocks may go forward.
	t.earliest, t.latest = min(cmp.Or(t.earliest, e.Start), e.Start), max(cmp.Or(t.latest, e.Start), e.Start)
	if t.latest-t.earliest >= day {
		return fmt.Errorf("it starts at %s in one row and at %s in another: %s", spell(t.earliest), spell(t.latest), nameEach)
	}
	if !e.OfWinner {
		return nil
	}
	if t.wonAt = cmp.Or(t.wonAt, e.Start); t.wonAt != e.Start {
		return fmt.Errorf("it has a winner at %s and another at %s: %s", spell(t.wonAt), spell(e.Start), nameEach)
	}
	return nil
}

// addRow takes each row that is no copy of a row in another file. Two players who share the title leave no second place.
func (t *tables) addRow(e *Entry) error {
	switch e.Finish {
	case 1:
		t.winners++
	case 2:
		t.runnersUp++
	}
	if t.winners > 1 && t.runnersUp > 1 {
		return errors.New("there are two first and two second places: " + nameEach)
	}
	return nil
}

func (t *tables) noteEntry(e *Entry) {
	if t.entries++; e.Prize.Amount > 0 || e.Ticket {
		t.lastPaid = max(t.lastPaid, e.Finish)
	}
}

// checkRows takes two rows that give one player the same finish.
func checkRows(a, b *Entry) error {
	for _, c := range [...]struct {
		name string
		a, b deal.Figure
	}{
		{"buy_in", a.BuyIn.Figure, b.BuyIn.Figure}, {"prize", a.Prize.Figure, b.Prize.Figure}, {"bounties", a.Bounties.Figure, b.Bounties.Figure},
		{"knockouts", a.Knockouts, b.Knockouts}, {"points", a.Points, b.Points},
	} {
		if c.a.Stated && c.b.Stated && c.a != c.b {
			return fmt.Errorf("%s is %s in one row and %s in another: %s", c.name, c.a.Amount.Append(nil), c.b.Amount.Append(nil), keepOne)
		}
	}
	if a.Digest != b.Digest {
		return errors.New("two rows with one finish differ in a column that a flag names: " + keepOne)
	}
	return nil
}

// checkFiles fails if no one table has all of a player's finishes, since a re-entry would be in the same table as the first entry.
func checkFiles(s *statements) error {
	if len(s.placed) > s.least {
		return fmt.Errorf("the finish is %d in one table and %d in another: %s", s.placed[0].Finish, s.placed[len(s.placed)-1].Finish, keepOne)
	}
	return nil
}
