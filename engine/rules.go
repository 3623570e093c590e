package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Class is a hand's dense rank under its rules. 1 is best, and hands of one
// class tie.
type Class uint16

// Rules is one way to rank hands.
type Rules struct {
	name    string
	summary string
	// classes is stated, so that a job that may meet any rules builds only the tables that it uses.
	classes int
	order   []category // best first
	judge   func(fiveCardHand) verdict

	shape   shape
	lowest  Rank // of the deck
	lowball bool // within a category, lower values win
	flushes bool // the judge uses fiveCardHand.oneSuit

	suitless     bool
	ignoresSuits bool

	tables *tables // These are empty until loadTables is called.
}

// newRules completes a definition. The deck is whole unless the definition names its lowest rank.
func newRules(r Rules) *Rules {
	r.lowest, r.tables = max(r.lowest, 2), new(tables)
	return &r
}

// A shape is how many cards make a hand.
type shape struct {
	least, most   int // hole and board together
	omaha, badugi bool
	// What Random deals.
	dealtHole, dealtBoard uint8
}

var (
	fiveCards  = shape{least: 5, most: 5, dealtHole: 5}
	sevenCards = shape{least: 5, most: 7, dealtHole: 2, dealtBoard: 5}
	omahaCards = shape{omaha: true, dealtHole: 4, dealtBoard: 5}
)

var ruleSets = []*Rules{suitless, holdem, omaha, omahaLow, shortDeck, shortDeckTrips, razz, deuceSeven, eightLow, badugi}

// All returns every rule set.
func All() []*Rules { return slices.Clone(ruleSets) }

// Lookup returns the rule set of that name.
func Lookup(name string) (*Rules, error) {
	var names []string
	for _, rules := range ruleSets {
		if strings.EqualFold(rules.name, name) {
			return rules, nil
		}
		names = append(names, rules.name)
	}
	return nil, fmt.Errorf("unknown rules %q: choose from %s", name, strings.Join(names, ", "))
}

// Name returns the name that [Lookup] takes.
func (r *Rules) Name() string { return r.name }

// Summary says in one line how the rules rank hands.
func (r *Rules) Summary() string { return r.summary }

// IgnoringSuits returns rules under which a suitless hand may be written with
// suits. It makes no difference to the other rule sets.
func (r *Rules) IgnoringSuits() *Rules {
	lenient := *r
	lenient.ignoresSuits = true
	return &lenient
}

// HasSuits reports whether the rules know suits, which only the suitless rules do not.
func (r *Rules) HasSuits() bool { return !r.suitless }

// Classes returns the number of classes, which is also the worst class.
func (r *Rules) Classes() int { return r.classes }

func (r *Rules) has(class Class) bool { return class >= 1 && int(class) <= r.Classes() }

// Category names the kind of hand that a class is, such as "two-pair". It returns
// "" for a class that the rules do not have.
func (r *Rules) Category(class Class) string {
	if !r.has(class) {
		return ""
	}
	return categoryNames[r.loadTables().verdicts[class-1].category]
}

// Categories lists the categories of these rules, best first.
func (r *Rules) Categories() []string {
	names := make([]string, len(r.order))
	for i, category := range r.order {
		names[i] = categoryNames[category]
	}
	return names
}
