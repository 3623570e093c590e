package engine

import "testing"

func TestValuesOutOfRangeDoNotPanic(t *testing.T) {
	for _, rules := range All() {
		for _, class := range []Class{0, Class(rules.Classes() + 1)} {
			if got := rules.Describe(class) + rules.Category(class) + rules.Decider(1, class); got != "" {
				t.Errorf("%s, class %d: got %q", rules.Name(), class, got)
			}
		}
		if best := rules.AppendBest(nil, new(Hand)); len(best) > 0 {
			t.Errorf("%s: the best of no cards is %q", rules.Name(), best)
		}
		for _, shape := range [][2]int{{0, 0}, {-1, 6}, {9, 9}} {
			if counts, _ := rules.Frequencies(shape[0], shape[1]); counts != nil {
				t.Errorf("%s, %v cards: got %v", rules.Name(), shape, counts)
			}
		}
	}
	if got := Rank(0).String() + Rank(99).String() + Suit(9).String() + Seat(9).String(); got != "????" {
		t.Errorf("got %q", got)
	}
}

func TestStatedClassesAreThoseThatTheJudgeTellsApart(t *testing.T) {
	for _, rules := range All() {
		if judged := len(rules.loadTables().verdicts); judged != rules.Classes() {
			t.Errorf("%s has %d classes, and states %d", rules.name, judged, rules.Classes())
		}
	}
}
