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
	order   []category // best first
	judge   func(five) verdict

	shape   shape
	lowest  Rank // of the deck
	lowball bool // within a category, lower values win
	flushes bool // the judge cares for five.oneSuit

	suitless     bool
	ignoresSuits bool

	tables *lazyTables
}

var ruleSets = []*Rules{suitless, holdem, omaha, omahaLow, shortDeck, shortDeckTrips, razz, deuceSeven}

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

// Classes returns the number of classes, which is also the worst class.
func (r *Rules) Classes() int { return len(r.lookUp().verdicts) }

// Category names the kind of hand that a class is, such as "two-pair".
func (r *Rules) Category(class Class) string {
	return categoryNames[r.lookUp().verdicts[class-1].category]
}

// Categories lists the categories of these rules, best first.
func (r *Rules) Categories() []string {
	names := make([]string, len(r.order))
	for i, category := range r.order {
		names[i] = categoryNames[category]
	}
	return names
}

// Score is [Rules.Parse] followed by [Rules.Evaluate], and faster.
func (r *Rules) Score(hole, board []byte) (Class, error) {
	if r.suitless && len(board) == 0 {
		var class [1]Class
		if r.lookUp().quickSuitless(class[:], [][]byte{hole}) == 1 {
			return class[0], nil
		}
	}
	return r.parseAndEvaluate(hole, board)
}

func (r *Rules) parseAndEvaluate(hole, board []byte) (Class, error) {
	hand, err := r.Parse(hole, board)
	if err != nil {
		return 0, err
	}
	return r.Evaluate(&hand), nil
}

// AppendScores appends the classes of hands that have no board. It stops at the
// first hand that [Rules.Score] would refuse, and is faster than that for many.
func (r *Rules) AppendScores(classes []Class, hands [][]byte) []Class {
	classes = slices.Grow(classes, len(hands))
	for len(hands) > 0 {
		if r.suitless {
			scored := r.lookUp().quickSuitless(classes[len(classes):cap(classes)], hands)
			if classes, hands = classes[:len(classes)+scored], hands[scored:]; len(hands) == 0 {
				break
			}
		}
		class, err := r.parseAndEvaluate(hands[0], nil)
		if err != nil {
			break
		}
		classes, hands = append(classes, class), hands[1:]
	}
	return classes
}
