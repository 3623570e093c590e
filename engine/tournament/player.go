package tournament

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/showdown/showdown/engine/deal"
)

// MaxEntries is how often one player may enter one tournament.
const MaxEntries = 1000

// ErrTooManyEntries is the error for more than that.
var ErrTooManyEntries = fmt.Errorf("a player has more entries than the limit of %d", MaxEntries)

// A Player joins all that is said of one player in one tournament.
type Player struct {
	field   *Field
	stated  [Play]statements // by source
	played  []Entry
	isHero  bool
	entries []Entry
}

// Begin starts a player of a field that has all of its events.
func (p *Player) Begin(f *Field) {
	p.field, p.played, p.isHero = f, p.played[:0], false
	for i := range p.stated {
		s := &p.stated[i]
		*s = statements{placed: s.placed[:0], unplaced: s.unplaced[:0]}
	}
}

// SavedHistory reports whether some deal so far is from the player's own history.
func (p *Player) SavedHistory() bool { return p.isHero }

// Add takes the entries of each source in the order of their bytes. It copies the entry.
func (p *Player) Add(e *Entry) error {
	switch {
	case e.Source == Play:
		p.addDeal(e)
	case e.Source == Table:
		if err := p.addRow(e); err != nil {
			return err
		}
	case e.Source == Own || e.Edition == p.field.edition: // Places in a list move while players can still register.
		p.stated[e.Source].add(e)
	}
	if len(p.played) > MaxEntries || e.Source != Play && p.stated[e.Source].count() > MaxEntries {
		return ErrTooManyEntries
	}
	return nil
}

func (p *Player) addRow(e *Entry) error {
	known := p.stated[Table].add(e)
	if known != nil && e.Finish > 0 {
		if err := checkRows(known, e); err != nil || known.File != e.File {
			return err
		}
	}
	return p.field.tables.addRow(e)
}

// addDeal takes a player who comes back with no word of having left as one who has rebought.
func (p *Player) addDeal(e *Entry) {
	p.isHero = p.isHero || e.Hero
	if len(p.played) == 0 || p.played[len(p.played)-1].HasLeft {
		p.field.noteArrival(e)
		p.played = append(p.played, e.clone())
		return
	}
	last := &p.played[len(p.played)-1]
	if !last.IsOut && e.Stack != last.StackAfter {
		p.field.lastChange = later(p.field.lastChange, e.Deal)
	}
	before := *last
	*last = *e
	last.Hero, last.Others = before.Hero || e.Hero, before.Others
	last.Rebuys, last.Bounties = addMoney(before.Rebuys, e.Rebuys), addMoney(before.Bounties, e.Bounties)
	last.Knockouts.Amount += before.Knockouts.Amount
}

func addMoney(a, b Money) Money {
	return Money{deal.Figure{Amount: deal.AddUp(a.Amount, b.Amount), Stated: a.Stated || b.Stated}, cmp.Or(a.Currency, b.Currency)}
}

// Entries follows the last Add. It returns the player's entries from the first, and tells the field of them. They are valid until the next player.
func (p *Player) Entries() ([]Entry, error) {
	if err := checkFiles(&p.stated[Table]); err != nil {
		return nil, err
	}
	entries := p.entries[:0]
	for i := range p.stated {
		entries = join(entries, p.stated[i].entries())
	}
	entries = join(entries, p.played)
	isHero := slices.ContainsFunc(entries, func(e Entry) bool { return e.Hero })
	for i := range entries {
		e := &entries[i]
		e.Number, e.IsLast, e.Hero = i+1, i == len(entries)-1, isHero
		p.field.noteEntry(e)
	}
	p.entries = entries
	return entries, nil
}

// join fills in some entries from a source that counts for less. Entries with one finish are the same. The others are paired from the last.
func join(entries, more []Entry) []Entry {
	if len(entries) == 0 || len(more) == 0 {
		return append(entries, more...)
	}
	isPaired, isUsed := make([]bool, len(entries)), make([]bool, len(more))
	pair := func(fits func(e, other *Entry) bool) {
		for m := len(more) - 1; m >= 0; m-- {
			for i := len(entries) - 1; i >= 0 && !isUsed[m]; i-- {
				if !isPaired[i] && fits(&entries[i], &more[m]) {
					entries[i].fill(&more[m])
					isPaired[i], isUsed[m] = true, true
				}
			}
		}
	}
	pair(func(e, other *Entry) bool { return e.Finish > 0 && e.Finish == other.Finish })
	pair(func(_, _ *Entry) bool { return true })
	for m := range more {
		if !isUsed[m] {
			entries = slices.Insert(entries, min(m, len(entries)), more[m])
		}
	}
	return entries
}

// fill takes from another entry what this one does not know. Between two figures from one source, the greater counts,
// since figures only grow while the player is still in.
func (e *Entry) fill(other *Entry) {
	prefers := func(own, theirs deal.Figure) bool {
		return theirs.Stated && (!own.Stated || e.Source == other.Source && theirs.Amount > own.Amount)
	}
	if e.Finish > 0 && other.Finish > 0 && e.Finish != other.Finish { // That prize is for another place.
		other = new(*other)
		other.Prize, other.Ticket = Money{}, false
	}
	for _, m := range [...][2]*Money{{&e.BuyIn, &other.BuyIn}, {&e.Rebuys, &other.Rebuys}, {&e.Prize, &other.Prize}, {&e.Bounties, &other.Bounties}} {
		if isTicket := m[0] == &e.Prize && e.Ticket && other.Prize.Amount == 0; prefers(m[0].Figure, m[1].Figure) && !isTicket {
			*m[0] = *m[1]
		}
	}
	for _, f := range [...][2]*deal.Figure{{&e.Knockouts, &other.Knockouts}, {&e.Points, &other.Points}} {
		if prefers(*f[0], *f[1]) {
			*f[0] = *f[1]
		}
	}
	if e.Source == other.Source && bytes.Compare(other.Others, e.Others) > 0 {
		e.Others = bytes.Clone(other.Others)
	}
	e.Finish, e.Ticket, e.Hero = cmp.Or(e.Finish, other.Finish), e.Ticket || other.Ticket, e.Hero || other.Hero
	if other.hasPlayed() {
		e.Deal, e.Stack, e.IsOut = other.Deal, other.Stack, other.IsOut
	}
}

func (e *Entry) clone() Entry {
	copied := *e
	copied.Others = bytes.Clone(e.Others)
	return copied
}
