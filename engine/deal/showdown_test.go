package deal

import (
	"strings"
	"testing"
)

func TestBeaten(t *testing.T) {
	const twoLows = hiLo + tenEach + ", a shows Ac2cJdTd, b shows KcKd2d5h"
	for _, c := range []struct {
		name, stacks, steps string
		low                 bool
		want                string
	}{
		{"the worse hand", "10 10", tenEach + twoShow, false, "b"},
		{"a tie", "10 10", tenEach + twoTie, false, ""},
		{"the winner of a side pot", "5 10 10", "a bets 5, b to 10, c calls 10, a paid 15, b paid 10" + threeShow, false, "b c"},
		{"a best hand that cashed out", "10 10", tenEach + ", a cashes-out 15" + twoShow, false, "b"},
		{"a better hand that folded", "20 20 20", tenEach + ", c has JhJd, c folds" + twoTie, false, ""},
		{"each board", "10 10", tenEach + twoShow + ", board 2d7c9sKd3h", false, "b a"},
		{"the high half", "10 10", twoLows, false, "a"},
		{"the low half", "10 10", twoLows, true, "b"},
	} {
		o := replay(t, script(c.stacks, c.steps))
		rules := o.Game.Rules
		if c.low {
			rules = o.Game.Low
		}
		var beaten []string
		for hand := range o.Hands(rules) {
			if o.Beaten(hand, rules) {
				beaten = append(beaten, string(hand.Name))
			}
		}
		if got := strings.Join(beaten, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
