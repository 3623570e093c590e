package equity

import (
	"errors"
	"fmt"
	"strings"

	"github.com/showdown/showdown/engine"
)

// A kind is the hands that have two ranks, such as QQ, AKs, AKo or AK.
type kind struct {
	high, low engine.Rank
	suits     byte // 'S' for suited, 'O' for offsuit, or 0 for either
}

func (k kind) eachHand(visit func(a, b engine.Card)) {
	for a := range engine.Suit(suitCount) {
		for b := range engine.Suit(suitCount) {
			if a == b && k.suits != 'O' && k.high != k.low || a != b && k.suits != 'S' {
				visit(engine.NewCard(k.high, a), engine.NewCard(k.low, b))
			}
		}
	}
}

var spellings = strings.NewReplacer("10", "T", "–", "-", "—", "-", "−", "-") // word processors turn a hyphen into a dash

// parseKinds reads a kind, a kind with a plus, or a run from one kind to another.
func parseKinds(text string) ([]kind, error) {
	if strings.HasSuffix(text, "%") {
		return nil, errors.New("calculators differ on which hands are the top few percent, so list the hands, as in 77+,ATs+,AQo+")
	}
	if strings.ContainsAny(text, "[]()") {
		return nil, errors.New("brackets are not a part of a range: a weight follows each item, as in AKs:0.5")
	}
	first, rest, err := cutKind(spellings.Replace(strings.ToUpper(text)))
	last := first
	switch {
	case err != nil:
		return nil, err
	case rest == "+" && first.high == first.low:
		last.high, last.low = engine.Ace, engine.Ace
		rest = ""
	case rest == "+":
		last.low, rest = first.high-1, ""
	case strings.HasPrefix(rest, "-"):
		if last, rest, err = cutKind(rest[1:]); err != nil {
			return nil, err
		}
	}
	if rest != "" {
		return nil, errors.New("two ranks may be followed by s or o, and then by + or by the end of a run, as in A9s+ or A5s-A2s; a hand has the suit of each card, as in AhKh")
	}
	return kindsBetween(first, last)
}

func cutKind(text string) (k kind, rest string, err error) {
	var ranks [2]engine.Rank
	for i := range ranks {
		if text == "" {
			return k, "", errors.New("a hand needs two ranks, as in AK or QQ")
		}
		at := strings.IndexByte("23456789TJQKA", text[0])
		if at < 0 {
			return k, "", fmt.Errorf("%.1q is not a rank: the ranks are 2 to 9, T, J, Q, K and A, and a hand has the suit of each card or of none", text)
		}
		ranks[i], text = engine.Rank(2+at), text[1:]
	}
	k.high, k.low = max(ranks[0], ranks[1]), min(ranks[0], ranks[1])
	if text != "" && (text[0] == 'S' || text[0] == 'O') {
		k.suits, text = text[0], text[1:]
	}
	if k.high == k.low && k.suits == 'S' {
		return k, "", errors.New("a pair cannot be suited")
	}
	return k, text, nil
}

func kindsBetween(first, last kind) (kinds []kind, err error) {
	if first.low > last.low {
		first, last = last, first
	}
	bothStep := first.high-first.low == last.high-last.low
	switch {
	case first.suits != last.suits:
		return nil, errors.New("both ends of a run must be suited, or both offsuit, or neither")
	case !bothStep && (first.high != last.high || last.high == last.low):
		return nil, errors.New("the ends of a run must be two pairs, or have the same high card, or the same gap: 99-66, A5s-A2s or T9s-54s")
	}
	for k := first; k.low <= last.low; k.low++ {
		if kinds = append(kinds, k); bothStep {
			k.high++
		}
	}
	return kinds, nil
}
