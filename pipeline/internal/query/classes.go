package query

import (
	"slices"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// Classes numbers the classes of a job's records from 1. With several rule sets, each set's
// classes follow the classes of the set before it.
type Classes struct {
	rules  []*engine.Rules
	before []engine.Class // how many classes precede each rule set's
	labels []string       // in place of rules: the categories by which a report counts deals
	only   *engine.Rules  // if not nil, the records have classes of no other rules
	count  int
}

func classesOf(rules []*engine.Rules) Classes {
	c := Classes{rules: rules}
	for _, r := range rules {
		c.before, c.count = append(c.before, engine.Class(c.count)), c.count+r.Classes()
	}
	return c
}

var verdictClasses = Classes{labels: deal.Verdicts, count: len(deal.Verdicts)}

// Count returns how many classes there are.
func (c *Classes) Count() int { return c.count }

// indexOf returns the index of a class's rules.
func (c *Classes) indexOf(class engine.Class) int {
	at := len(c.rules) - 1
	for at > 0 && c.before[at] >= class {
		at--
	}
	return at
}

// above returns how many classes precede the classes of a rule set.
func (c *Classes) above(rules *engine.Rules) engine.Class {
	return c.before[slices.Index(c.rules, rules)]
}

// Judge returns the rules of a class, and its number under them.
func (c *Classes) Judge(class engine.Class) (*engine.Rules, engine.Class) {
	at := c.indexOf(class)
	return c.rules[at], class - c.before[at]
}

// Category returns the category of a class.
func (c *Classes) Category(class engine.Class) string {
	if c.labels != nil {
		return c.labels[class-1]
	}
	rules, class := c.Judge(class)
	return rules.Category(class)
}

// Categories lists the categories that the records can have.
func (c *Classes) Categories() []string {
	if c.only != nil {
		return c.only.Categories()
	}
	categories := slices.Clone(c.labels)
	for _, rules := range c.rules {
		for _, category := range rules.Categories() {
			if !slices.Contains(categories, category) {
				categories = append(categories, category)
			}
		}
	}
	return categories
}

// worst returns, for each rule set, the last class that is at least some hand. Lowball
// reverses what "four of a kind or better" means, so of several rule sets it is asked only
// for hands that no other has.
func (c *Classes) worst(hand string) (worst []engine.Class, err error) {
	worst = make([]engine.Class, len(c.rules))
	for _, high := range []bool{true, false} {
		for i, rules := range c.rules {
			if isHigh(rules) != high {
				continue
			}
			class, unknown := rules.Worst(hand)
			if worst[i] = class; err == nil {
				err = unknown
			}
		}
		if slices.Max(worst) > 0 {
			for i := range worst {
				worst[i] += c.before[i]
			}
			return worst, nil
		}
	}
	return nil, option.Errorf("AtLeast", "--at-least: %w", err)
}

// isHigh reports whether the rules are the usual rules of poker, with a full deck or a short deck.
func isHigh(rules *engine.Rules) bool { return rules.Categories()[0] == "straight-flush" }
