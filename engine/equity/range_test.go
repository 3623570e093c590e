package equity

import (
	"errors"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/engine/deal"
)

func TestRangeSpellings(t *testing.T) {
	for _, c := range []struct {
		text, same string
		hands      int
	}{
		{"AA", "AcAd,AcAh,AcAs,AdAh,AdAs,AhAs", 6},
		{"AKs", "AcKc,AdKd,AhKh,AsKs", 4},
		{"AK", "AKs,AKo", 16},
		{"ka", "AK", 16},
		{"AKO", "AK,AKs:0", 12},
		{"JJ+", "JJ,QQ,KK,AA", 24},
		{"1010+", "TT-AA", 30},
		{"K10s+", "KTs,KJs,KQs", 12},
		{"T9s+", "T9s", 4},
		{"A2+", "AK-A2", 192},
		{"99-66", "66,77,88,99", 24},
		{"A2s-A5s", "A5s,A4s,A3s,A2s", 16},
		{"A5s – A2s", "A5s - A2s", 16},
		{"T8o-75o", "T8o,97o,86o,75o", 48},
		{" QQ+ ,\tAKs,\n", "QQ+ AKs", 22},
		{"AhKh, Q♠Q♦", "QsQd,KhAh", 2},
		{"QQ+,AA:0.5", "QQ:1,KK:100%,AA : 50%", 18},
		{"AA:.25,KK:2.5e-1", "KK+:0.2500004", 12},
		{"AA:0, 22", "22", 6},
		{"random", "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32", 1326},
		{"Random:0.5,AA", "XxXx:50%,AA", 1326},
		{"Ah,Kh,Qs,Qd", "[Ah Kh Qs Qd]", 1},
		{"{ TT+, AQs+ }", "TT+,AQs+", 38},
		{"AhKh AsKs AdKd AcKc", "AKs", 4},
		{"AhKh AhQh", "AhKh,AhQh", 2},
		{"AhKh,", "ah kh", 1},
	} {
		both := ranges(t, c.text, c.same)
		if !reflect.DeepEqual(both[0], both[1]) || both[0].Len() != c.hands {
			t.Errorf("%q has %d hands and %q has %d; want the same %d", c.text, both[0].Len(), c.same, both[1].Len(), c.hands)
		}
	}
}

func TestRangeMistakesAreShownWhereTheyAre(t *testing.T) {
	for text, want := range map[string]string{
		"TT+,AKx,QQ":    `"AKx" at character 5: two ranks may be followed by`,
		"A♠K♠, ZZ":      `"ZZ" at character 7: "Z" is not a rank`,
		"QQ,AhK":        `"AhK" at character 4: "H" is not a rank`,
		"QQ,A":          `"A" at character 4: a hand needs two ranks`,
		"AAs":           `"AAs" at character 1: a pair cannot be suited`,
		"AKs-AQo":       `"AKs-AQo" at character 1: both ends of a run`,
		"AK-Q9":         `"AK-Q9" at character 1: the ends of a run`,
		"AA-AK":         `"AA-AK" at character 1: the ends of a run`,
		"99-":           `"99-" at character 1: a hand needs two ranks`,
		"KK,AA:50":      `"AA:50" at character 4: a weight is`,
		"AA:-0.5":       `"AA:-0.5" at character 1: a weight is`,
		"AA:NaN":        `"AA:NaN" at character 1: a weight is`,
		"AA:":           `"AA:" at character 1: a weight is`,
		"KK,AKs:0,75":   `"AKs:0" at character 4: this may be a decimal comma`,
		"[50]AKs[/50]":  `"[50]AKs[/50]" at character 1: brackets are not`,
		"15%":           `"15%" at character 1: calculators differ`,
		"QQ,AhKhQh":     `"AhKhQh" at character 4: a hand in a range is two different cards`,
		"QQ,AhAh":       `"AhAh" at character 4: a hand in a range is two different cards`,
		" , ":           "it is empty",
		"AA:0.0,KK:0.0": "every hand of the range has the weight 0",
	} {
		if _, err := ParseRange(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestPairsOfCardsWithSpacesFollowTheGame(t *testing.T) {
	board := cardsOf(t, "2c7d9h")
	for _, c := range []struct {
		game        *deal.Game
		hands, same []string
	}{
		{nil, []string{"AhKh QsQd", "JJ"}, []string{"AhKh,QsQd", "JJ"}},
		{nil, []string{"AhKh QsQd", "JcJdTcTd"}, []string{"AhKhQsQd", "JcJdTcTd"}},
		{deal.Holdem, []string{"AhKh QsQd", "JcJd TcTd"}, []string{"AhKh,QsQd", "JcJd,TcTd"}},
		{deal.Omaha, []string{"AhKh QsQd", "JcJd TcTd"}, []string{"AhKhQsQd", "JcJdTcTd"}},
	} {
		spot := Spot{Game: c.game, Hands: ranges(t, c.hands...), Board: board}
		if got, want := mustCalculate(t, spot), mustCalculate(t, Spot{Hands: ranges(t, c.same...), Board: board}); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", c.hands, got, want)
		}
	}
	if _, err := Calculate(Spot{Hands: ranges(t, "AhKh QsQd", "JcJd TcTd")}); !errors.Is(err, ErrWhichGame) {
		t.Errorf("got %v", err)
	}
}

func FuzzParseRange(f *testing.F) {
	for _, seed := range []string{"AhKh", "TT+,AQs+,AKo", "A5s - A2s JTo:0.2", "T9s-54s:30%", "random,A♠K♠:0", "AA:0,5", "10h 9h,", "-: ,\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := ParseRange(text)
		if mistake, ok := errors.AsType[*RangeError](err); ok {
			if rest := string([]rune(text)[mistake.Position-1:]); mistake.Item == "" || !strings.HasPrefix(rest, string([]rune(mistake.Item))) {
				t.Fatalf("%v is not there in %q", err, text)
			}
		}
		if err != nil || r.cards != nil {
			return
		}
		seen := make(map[uint64]bool)
		for i, hand := range r.hands {
			if bits.OnesCount64(hand.Bits()) != 2 || seen[hand.Bits()] || r.weights[i] == 0 || r.weights[i] > fullWeight {
				t.Fatalf("%q has the hand %b with the weight %d", text, hand.Bits(), r.weights[i])
			}
			seen[hand.Bits()] = true
		}
		if twice, err := ParseRange(text + " , " + text); err != nil || !slices.Equal(twice.hands, r.hands) || !slices.Equal(twice.weights, r.weights) {
			t.Fatalf("%q changes if it is listed twice: %v", text, err)
		}
	})
}
