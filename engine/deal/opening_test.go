package deal

import (
	"strings"
	"testing"
)

func TestOpenings(t *testing.T) {
	const blinds, flop = "a posts 1, b posts 2, ", ", /, board 2c7d9h"
	// Each player has a mark for entering, raising, reraising and seeing the flop: y or n, or - with no such choice.
	for _, c := range []struct{ name, stacks, steps, want string }{
		{"a walk", "99 99 99", blinds + "c folds, a folds", "nn-n ---n nn-n"},
		{"a limp", "99 99 99", blinds + "c matches, a folds, b matches" + flop, "nn-n nn-y yn-y"},
		{"a raise", "99 99 99", blinds + "c to 6, a folds, b matches" + flop, "nnnn ynny yy-y"},
		{"a three-bet and a four-bet", "99 99 99", blinds + "c to 6, a to 20, b to 50, c folds, a folds", "yyyn yy-n yy-n"},
		{"a limp and a reraise", "99 99 99", blinds + "c matches, a to 6, b folds, c to 20, a folds", "yy-n nnnn yyyn"},
		{"a straddle is no raise", "99 99 99", blinds + "c posts 4, a to 12, b folds, c folds", "yy-n nnnn nnnn"},
		{"a blind who is all in", "99 2 99", blinds + "c matches, a folds" + flop, "nn-n ---y yn-y"},
		{"too few chips to reraise", "5 99 99", blinds + "c to 6, a matches, b folds" + flop, "yn-y nnnn yy-y"},
		{"nobody left to reraise", "99 99 6", blinds + "c to 6, a folds, b matches" + flop, "nnnn yn-y yy-y"},
		{"a raise after the flop", "99 99", blinds + "a matches, b matches" + flop + ", b bets 2, a to 9, b folds", "yn-y nn-y"},
	} {
		o := replay(t, script(c.stacks, c.steps))
		mark := func(did, could bool) string {
			return map[[2]bool]string{{true, true}: "y", {false, true}: "n", {}: "-"}[[2]bool{did, could}]
		}
		var got []string
		for i := range o.Players {
			p := &o.Players[i]
			got = append(got, mark(p.Opening.Entered, p.Opening.Decided)+mark(p.Opening.Raised, p.Opening.Decided)+
				mark(p.Opening.Reraised, p.Opening.CouldReraise)+mark(o.SawFlop(p), true))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestSharesOfTheRakeAddUp(t *testing.T) {
	o := replay(t, script("99 99 99 99", "d posts 0, a bets 10, b calls 10, c calls 10"))
	var shares [MaxSeats]Amount
	o.ShareRake(amountOf("1"), &shares)
	if want := [4]Amount{amountOf("0.3333"), amountOf("0.3334"), amountOf("0.3333"), 0}; [4]Amount(shares[:4]) != want {
		t.Errorf("got %v, want %v", shares[:4], want)
	}
}
