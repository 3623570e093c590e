package record

import (
	"fmt"
	"slices"

	"github.com/showdown/showdown/engine"
)

// A Scale numbers the classes of a job's records from 1. With several rule sets, the
// classes of each follow those of the one before.
type Scale struct {
	rules  []*engine.Rules
	before []engine.Class // how many classes precede each one's
	labels []string       // in place of rules: the classes of a report
	only   *engine.Rules  // if not nil, the records have classes of no other rules
	count  int
}

func scaleOf(rules []*engine.Rules) Scale {
	s := Scale{rules: rules}
	for _, r := range rules {
		s.before, s.count = append(s.before, engine.Class(s.count)), s.count+r.Classes()
	}
	return s
}

// Classes returns how many there are.
func (s *Scale) Classes() int { return s.count }

// Judge returns the rules of a class, and its number under them.
func (s *Scale) Judge(class engine.Class) (*engine.Rules, engine.Class) {
	at := len(s.rules) - 1
	for at > 0 && s.before[at] >= class {
		at--
	}
	return s.rules[at], class - s.before[at]
}

// Category returns that of a class.
func (s *Scale) Category(class engine.Class) string {
	if s.labels != nil {
		return s.labels[class-1]
	}
	rules, class := s.Judge(class)
	return rules.Category(class)
}

// Categories lists all of them.
func (s *Scale) Categories() []string {
	if s.only != nil {
		return s.only.Categories()
	}
	categories := slices.Clone(s.labels)
	for _, rules := range s.rules {
		for _, category := range rules.Categories() {
			if !slices.Contains(categories, category) {
				categories = append(categories, category)
			}
		}
	}
	return categories
}

// worstClasses returns, for each rule set, the last class that is at least some hand. Lowball
// reverses what "four of a kind or better" means, so of several rule sets it is asked only
// for hands that no other has.
func (s *Scale) worstClasses(hand string) (worst []engine.Class, err error) {
	worst = make([]engine.Class, len(s.rules))
	for _, high := range []bool{true, false} {
		for i, rules := range s.rules {
			if isHigh(rules) != high {
				continue
			}
			class, unknown := rules.Worst(hand)
			if worst[i] = class; err == nil {
				err = unknown
			}
		}
		if slices.Max(worst) > 0 {
			return worst, nil
		}
	}
	return nil, fmt.Errorf("--at-least: %w", err)
}

// isHigh reports whether the rules are the usual ones of poker or those of a short deck.
func isHigh(rules *engine.Rules) bool { return rules.Categories()[0] == "straight-flush" }
