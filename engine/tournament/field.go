package tournament

import "cmp"

// A Field gathers what is known of one tournament as a whole. It takes all events, then each
// player's entries by way of a [Player], and then gives its [Outline].
type Field struct {
	tables tables

	// These come from the events.
	start                  int64
	startFrom              Source
	statedEntrants         int
	buyIn                  Money
	edition                int64 // of the newest list
	hasList                bool
	countsField, onlyTable bool
	firstDeal, lastDeal    Event

	// These come from the entries.
	entries, played, worstFinish int
	hasUnlisted                  bool
	endsTooSoon                  bool // Someone who lost the last deal is stated to have finished behind players who were not in it.

	// These are the last deals that show play which the input does not hold.
	lastArrival   Moment // A player came with chips from elsewhere.
	lastDeparture Moment // A player was seen for the last time, and had chips.
	lastChange    Moment // A player's stack differed from what their deal before had left.
}

// AddEvent takes the deals in their order. It fails if the rows of tables contradict each other.
func (f *Field) AddEvent(e *Event) error {
	if e.Start != 0 && (f.start == 0 || e.Source < f.startFrom || e.Source == f.startFrom && e.Start < f.start) {
		f.start, f.startFrom = e.Start, e.Source
	}
	if !f.buyIn.Stated {
		f.buyIn.Figure = e.BuyIn.Figure
	}
	if f.buyIn.Currency == "" && (!e.BuyIn.Stated || e.BuyIn.Figure == f.buyIn.Figure) {
		f.buyIn.Currency = e.BuyIn.Currency
	}
	f.statedEntrants, f.edition = max(f.statedEntrants, e.Entrants), max(f.edition, e.Edition)
	f.hasList, f.countsField, f.onlyTable = f.hasList || e.Source == List, f.countsField || e.CountsField, f.onlyTable || e.OnlyTable
	if e.Source == Play {
		f.firstDeal, f.lastDeal = cmp.Or(f.firstDeal, *e), *e
	}
	if e.Source == Table {
		return f.tables.addEvent(e)
	}
	return nil
}

// HasList reports whether some summary names every player.
func (f *Field) HasList() bool { return f.hasList }

// noteArrival takes the first deal of an entry. A player who registers late has the stack that everyone began with.
func (f *Field) noteArrival(e *Entry) {
	if e.Deal != f.firstDeal.Deal && e.Stack != f.firstDeal.EvenStack && !f.onlyTable {
		f.lastArrival = later(f.lastArrival, e.Deal)
	}
}

// noteEntry takes an entry once all that is said of it has been joined.
func (f *Field) noteEntry(e *Entry) {
	// A list has the whole field, so a name that only the deals have is another name for one of those entries. But the
	// hero of a history may have registered after someone else saved the list.
	if f.hasList && e.Source == Play && (!e.Hero || f.edition >= FinalEdition) {
		e.IsUnlisted, f.hasUnlisted = true, true
	} else {
		f.entries, f.worstFinish = f.entries+1, max(f.worstFinish, e.Finish)
	}
	if e.Source == Table {
		f.tables.noteEntry(e)
	}
	if !e.hasPlayed() {
		return
	}
	if f.played++; e.Deal == f.lastDeal.Deal {
		f.endsTooSoon = f.endsTooSoon || e.Finish > f.lastDeal.Seats
	} else if !e.IsOut {
		f.lastDeparture = later(f.lastDeparture, e.Deal)
	}
}

// An Outline is all that an entry's row needs to know of its tournament.
type Outline struct {
	// Start is in seconds since 1970. Like Entrants, it is 0 if it is not known.
	Start int64
	// Entrants counts each re-entry too, so that no finish is greater.
	Entrants int
	// HasUnlisted means that the deals have names that a list of the whole field lacks.
	HasUnlisted bool

	buyIn    Money
	lastPaid int // the worst place that a table gives a prize

	// If the input holds the end, all eliminations from one deal on are known.
	isOver                bool
	orderedFrom, lastDeal Moment
}

// Outline follows the last entry.
func (f *Field) Outline() Outline {
	o := Outline{Start: f.start, HasUnlisted: f.hasUnlisted, buyIn: f.buyIn, lastPaid: f.tables.lastPaid, lastDeal: f.lastDeal.Deal}
	o.isOver = f.lastDeal.Seats > 1 && f.lastDeal.Survivors == 1 && !f.endsTooSoon && f.spareStacks(max(f.played, f.statedEntrants)) >= 0
	// A player who comes back from another table may bring the chips of players who were never seen.
	hasOtherTables := f.lastArrival != Moment{} || f.lastChange != Moment{} && f.spareStacks(f.played) > 0
	// Where players have gone out unseen, that was before their chips turned up.
	if hasOtherTables || f.lastDeparture != (Moment{}) {
		o.orderedFrom = later(f.lastArrival, f.lastChange)
		o.isOver = o.isOver && f.lastDeparture.Compare(o.orderedFrom) < 0
	}

	seesAll := (f.firstDeal.EvenStack > 0 || f.firstDeal.IsFirst) && !hasOtherTables && (o.isOver || f.worstFinish == f.entries)
	isAllInTables := f.countsField && f.tables.entries == f.entries && f.entries >= max(2, f.worstFinish)
	if f.statedEntrants > 0 || isAllInTables || seesAll {
		o.Entrants = max(f.statedEntrants, f.entries, f.worstFinish)
	}
	return o
}

// spareStacks returns how many more starting stacks the last deal has than some players brought. With fewer, the deal only ends
// one table, as in a shootout. It returns 0 if the starting stack is not known, or if players join by themselves and may bring any stack.
func (f *Field) spareStacks(players int) int {
	if f.firstDeal.EvenStack == 0 || f.onlyTable {
		return 0
	}
	return int(f.lastDeal.Chips/f.firstDeal.EvenStack) - players
}
