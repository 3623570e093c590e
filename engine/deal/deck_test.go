package deal

import (
	"errors"
	"testing"
)

func TestACardDealtTwiceIsImpossible(t *testing.T) {
	const folded = "a bets 10, b folds, a paid 10"
	for steps, want := range map[string]string{
		tenEach + ", a shows AsKs, b shows AsQs" + board: "the card As is in two hands",
		tenEach + ", a shows AsAs, b shows KsQs" + board: `the card As is in the hand of "a" twice`,
		tenEach + ", a shows As2c, b shows KsQs" + board: `the card 2c is in the hand of "a" and on the board`,
		tenEach + ", a shows AsKs, b shows As" + board:   "the card As is in two hands",
		tenEach + twoShow + ", board 2c7d9h4h3s":         "the card 3s is on the board twice",
		tenEach + twoShow + ", board 2c7d9hJsKs":         `the card Ks is in the hand of "b" and on the board`,
		"a has AsKs, b has Ks2d, " + folded:              "the card Ks is in two hands",
		"board 2c7d2c, " + folded:                        "the card 2c is on the board twice",
		"partial, a has AsKs, b has AsQs, a bets 10":     "the card As is in two hands",
		tenEach + twoShow + ", board 2c7d9hJs4d":         "",
		"a has ????, b has ????, " + folded:              "",
		"cancelled, a has AsKs, b has AsQs":              "",
		"game other, a has AsKs, b has Ks2d, " + folded:  "",
		"game other, a has AsKs, b has Ks2d, " + tenEach: "the card Ks is in two hands",
	} {
		var o Outcome
		err := o.Replay(script("99 99", steps))
		verdict, detail := o.Audit()
		_, isTwice := errors.AsType[*DealtTwiceError](err)
		if isTwice != (want != "") || isTwice != (verdict == Impossible) || isTwice && detail != want {
			t.Errorf("%s: got %v and %s, want %q", steps, err, verdictOf(&o), want)
		}
	}
}
