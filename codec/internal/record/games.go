package record

import (
	"slices"

	"github.com/showdown/showdown/engine"
)

// NoteRules notes that the input has a game under these rules, if the output's form depends on that.
func (b *Builder) NoteRules(rules *engine.Rules) {
	if b.Layout.maySettle() && rules != nil && !slices.Contains(b.noted, rules) {
		b.noted = append(b.noted, rules)
		b.NoteValue(rulesName.Name, rules.Name())
	}
}

// maySettle reports whether the user has left the rules to the deals.
func (l *Layout) maySettle() bool { return l.ByGame && l.Rules != nil }

// Settled returns the layout as the user would have asked for it, knowing the input: with
// the one rule set that was found, or else with no Rules, as for --rules auto.
func (l *Layout) Settled(found Found) *Layout {
	if !l.maySettle() {
		return l
	}
	settled, names := *l, found.Values(rulesName.Name)
	if len(names) > 1 {
		settled.Rules = nil
		return &settled
	}
	for _, rules := range l.Scale.rules {
		if slices.Contains(names, rules.Name()) {
			settled.Rules = rules
		}
	}
	settled.ByGame, settled.Scale.only = false, settled.Rules
	return &settled
}

// HidesRules reports whether the deals have made several rankings, and the output does not tell them apart.
func (l *Layout) HidesRules(found Found) bool {
	return l.maySettle() && len(found.Values(rulesName.Name)) > 1 && !l.shows(Field{Kind: rulesName})
}
