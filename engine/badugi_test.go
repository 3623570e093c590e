package engine

import (
	"maps"
	"testing"
)

func TestBadugiCensus(t *testing.T) {
	hands, classes := census(badugi, deckFrom(2), 4)
	// 13·12·11·10 hands have four ranks and four suits; 4·C(13,4) have one suit, and 13 one rank.
	if hands["four-card"] != 17160 || hands["one-card"] != 2873 || hands["three-card"]+hands["two-card"] != 270725-17160-2873 {
		t.Errorf("hands: %v", hands)
	}
	// A lone card is the lowest of its suit, or one of four of a kind.
	if want := map[string]int{"four-card": 715, "three-card": 286, "two-card": 78, "one-card": 13}; !maps.Equal(classes, want) || badugi.Classes() != 1092 {
		t.Errorf("%d classes: %v", badugi.Classes(), classes)
	}
	computed, exact := badugi.Frequencies(4, 0)
	for category, count := range hands {
		if computed[category] != int64(count) || !exact {
			t.Errorf("Frequencies has %d of %s, want %d", computed[category], category, count)
		}
	}
}

func TestBadugiOrder(t *testing.T) {
	last := Class(0)
	for _, c := range []struct{ hand, best, words string }{
		{"As2d3c4h", "4h3c2dAs", "Four card, four-three-two-ace"},
		{"2s4d5c6h", "6h5c4d2s", "Four card, six-five-four-two"},
		{"As2d3c7h", "7h3c2dAs", "Four card, seven-three-two-ace"},
		{"KsQdJcTh", "KsQdJcTh", "Four card, king-queen-jack-ten"},
		{"As2d3c3h", "3c2dAs", "Three card, three-two-ace"},
		{"As2s2d4c", "4c2dAs", "Three card, four-two-ace"},
		{"AsAd2s3d", "2sAd", "Two card, two-ace"},
		{"5sAs9sKs", "As", "One card, ace"},
		{"KsKdKcKh", "Ks", "One card, king"},
	} {
		hand, err := badugi.Parse([]byte(c.hand), nil)
		class := badugi.Evaluate(&hand)
		used, _ := badugi.HoleCardsUsed(&hand)
		if best := badugi.AppendBest(nil, &hand); err != nil || class <= last || string(best) != c.best || used != len(best)/2 || badugi.Describe(class) != c.words {
			t.Errorf("%s: class %d after %d, %s, %q, %v", c.hand, class, last, best, badugi.Describe(class), err)
		}
		last = class
	}
	for text, want := range map[string]Class{"four-card": 715, "432A": 1, "A23": 716, "K": 1092, "AA23": 0, "A2345": 0} {
		if got, _ := badugi.Worst(text); got != want {
			t.Errorf("Worst(%s) = %d, want %d", text, got, want)
		}
	}
	if _, err := badugi.Parse([]byte("As"), []byte("2d3c4h")); err == nil {
		t.Error("a board is accepted")
	}
}

func TestEightLowCensus(t *testing.T) {
	hands, classes := census(eightLow, deckFrom(2), 5)
	if hands["low"] != 56*1024 || classes["low"] != 56 || classes["no-low"] != 1 {
		t.Errorf("hands %v, classes %v", hands, classes)
	}
	// The sum, over the counts of each low rank with five or more present, of their combinations.
	if seven, _ := eightLow.Frequencies(7, 0); seven["low"] != 24_530_944 {
		t.Errorf("seven cards: %v", seven)
	}
}
