package engine

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestUsualSpellingsAgreeWithTheParser(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	spell := func(cards int) (text []byte) {
		for range cards {
			text = append(text, spellings[random.IntN(deckSize)][:]...)
		}
		if random.IntN(10) == 0 && cards > 0 {
			text[random.IntN(len(text))] = "\x00 1ah\xff"[random.IntN(6)]
		}
		return text
	}
	for _, rules := range ruleSets[1:] {
		good := 0
		for range 30_000 {
			hole, board := spell([]int{2, 4, random.IntN(9)}[random.IntN(3)]), spell([]int{5, 0, random.IntN(7)}[random.IntN(3)])
			want, wantErr := rules.parseAny(hole, board)
			got, err := rules.Parse(hole, board)
			class, scoreErr := rules.Score(hole, board)
			if fmt.Sprint(err, scoreErr) != fmt.Sprint(wantErr, wantErr) || err == nil && (got != want || class != rules.Evaluate(&want)) {
				t.Fatalf("%s %q|%q: got %v, %v and %d, %v; want %v, %v", rules.name, hole, board, got, err, class, scoreErr, want, wantErr)
			}
			if err == nil {
				good++
			}
		}
		if good < 100 {
			t.Errorf("%s: only %d hands were good", rules.name, good)
		}
	}
}

func TestUsualCardsAreWhatTheScannerReads(t *testing.T) {
	for pair, got := range &usualCards {
		text, want := string([]byte{byte(pair), byte(pair >> 8)}), uint8(0)
		if cards, err := ParseCards(text); err == nil && len(cards) == 1 && strings.EqualFold(text, cards[0].String()) {
			want = cards[0].index + 1
		}
		if got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestAppendClassesAgreesWithEvaluate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range ruleSets {
		hands := make([]Hand, 5000)
		for i := range hands {
			hole, board := rules.shape.most-random.IntN(4)/3*random.IntN(rules.shape.most-rules.shape.least+1), 0
			if rules.shape.omaha {
				hole, board = 4+random.IntN(3), 3+random.IntN(3)
			}
			hands[i] = rules.deal(random, uint8(hole), uint8(board))
		}
		classes := rules.AppendClasses([]Class{7}, hands)
		if len(classes) != 1+len(hands) || classes[0] != 7 {
			t.Fatalf("%s: %d classes, of which the first is %d", rules.name, len(classes), classes[0])
		}
		for i := range hands {
			if want := rules.Evaluate(&hands[i]); classes[1+i] != want {
				t.Fatalf("%s: hand %d has class %d, want %d", rules.name, i, classes[1+i], want)
			}
		}
	}
}
