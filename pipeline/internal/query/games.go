package query

import (
	"slices"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
)

// beginByGame makes the rules the first group. If the user has left them to the deals, it is shown only if there are several.
func (q *Query) beginByGame() {
	q.ByGame, q.Classes = true, classesOf(slices.DeleteFunc(engine.All(), func(r *engine.Rules) bool { return !r.HasSuits() }))
	q.groups = []Column{columnOf(rulesName)}
	q.groups[0].ifSeveral = q.Rules != nil
	q.needExtra(record.DealRules)
}

// leavesRulesToDeals reports whether the output's form depends on which games the input has.
func (q *Query) leavesRulesToDeals() bool { return q.ByGame && q.Rules != nil }

// Settled returns the query as the user would have asked it, knowing the input: with
// the one rule set that was found, or else with no Rules, as for --rules auto.
func (q *Query) Settled(found Findings) *Query {
	if !q.leavesRulesToDeals() {
		return q
	}
	names := found.Values[record.DealRules]
	if len(names) > 1 {
		several := *q
		several.Rules = nil
		return &several
	}
	at := slices.IndexFunc(q.Classes.rules, func(rules *engine.Rules) bool { return slices.Contains(names, rules.Name()) })
	if at < 0 {
		return q.Under(q.Rules)
	}
	return q.Under(q.Classes.rules[at])
}

// Under returns the query for input that has turned out to be all under one rule set.
func (q *Query) Under(rules *engine.Rules) *Query {
	settled := *q
	settled.Rules, settled.ByGame, settled.Classes.only = rules, false, rules
	return &settled
}

// HidesRules reports whether the deals have made several rankings, and the output does not tell them apart.
func (q *Query) HidesRules(found Findings) bool {
	return q.leavesRulesToDeals() && len(found.Values[record.DealRules]) > 1 && !q.shows(field{Definition: rulesName})
}
