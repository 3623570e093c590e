package engine

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

// eachHand visits every way to draw count cards from deck.
func eachHand(deck []Card, count int, visit func(*Hand)) {
	hand := Hand{hole: uint8(count), total: uint8(count)}
	var draw func(i, from int)
	draw = func(i, from int) {
		if i == count {
			visit(&hand)
			return
		}
		for next := from; next < len(deck); next++ {
			hand.cards[i] = deck[next]
			draw(i+1, next+1)
		}
	}
	draw(0, 0)
}

func deckFrom(lowest Rank) (deck []Card) {
	for index := NewCard(lowest, Clubs).index; index < deckSize; index++ {
		deck = append(deck, Card{index})
	}
	return deck
}

// census counts the hands and the classes of each category over all hands.
func census(rules *Rules, deck []Card, count int) (hands, classes map[string]int) {
	byClass := make([]int, rules.Classes()+1)
	eachHand(deck, count, func(hand *Hand) { byClass[rules.Evaluate(hand)]++ })
	hands, classes = map[string]int{}, map[string]int{}
	for class, n := range byClass {
		if n > 0 {
			hands[rules.Category(Class(class))] += n
			classes[rules.Category(Class(class))]++
		}
	}
	return hands, classes
}

func TestSuitlessCensus(t *testing.T) {
	hands, classes := census(suitless, deckFrom(2), 5)
	for category, want := range map[string][2]int{
		"royal-straight": {1, 1024}, "straight": {9, 9216}, "four-of-a-kind": {156, 624},
		"full-house": {156, 3744}, "three-of-a-kind": {291, 54912}, "two-pair": {858, 123552},
		"pair": {389, 1098240}, "high-card": {39, 1307648},
	} {
		if got := [2]int{classes[category], hands[category]}; got != want {
			t.Errorf("%s: classes and hands are %v, want %v", category, got, want)
		}
	}
	if suitless.Classes() != 1899 {
		t.Errorf("%d classes, want 1899", suitless.Classes())
	}
}

// score takes a hand as text input writes it, with | before the board.
func score(t *testing.T, rules *Rules, text string) Class {
	t.Helper()
	hole, board, _ := strings.Cut(text, "|")
	class, err := rules.Score([]byte(hole), []byte(board))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return class
}

func TestSuitlessOrder(t *testing.T) {
	bestFirst := strings.Fields(`10JQKA 910JQK A2345 KKKKQ KKKKA AAAA2 KKKQQ 222AA
		555QJ 555K2 KKQQA 3322K 22AAK 22345 AAKQJ KQJ108 JQKA2 A2346`)
	for i := 1; i < len(bestFirst); i++ {
		if score(t, suitless, bestFirst[i-1]) >= score(t, suitless, bestFirst[i]) {
			t.Errorf("%s should beat %s", bestFirst[i-1], bestFirst[i])
		}
	}
	for _, same := range []string{"aaa109", "AAAT9", "A A A 10 9", "9,t,a,A,a", "AAAJ8", "[A A A 10 9]"} {
		if score(t, suitless, same) != score(t, suitless, "AAA109") {
			t.Errorf("%s should tie with AAA109", same)
		}
	}
}

func TestSuitlessErrors(t *testing.T) {
	for text, want := range map[string]string{
		"AAAAA": "five cards of rank A", "88888": "five cards of rank 8", "1010101010": "rank T",
		"AAAK": "not 4", "234567": "not 6", "": "not 0", "2345X": `"X" is not`,
		"23451": `"1" is not`, "23450": `"0" is not`, "234501": `"0" is not`, "2345А": "U+0410",
	} {
		if _, err := suitless.Score([]byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
	if _, err := suitless.Score([]byte("AsKsQsJsTs"), nil); !errors.Is(err, ErrSuited) {
		t.Errorf("suited cards: got %v", err)
	}
	if class := score(t, suitless.IgnoringSuits(), "AsKsQsJsTs"); class != 1 {
		t.Errorf("ignoring suits: class %d, want 1", class)
	}
}

func TestSuitlessFastPathAgreesWithParser(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tokens := strings.Split("2,3,4,5,6,7,8,9,10,10,10,J,q,K,A,A,A,t,1,0,\x00,\x12,s,\xb1", ",")
	var hands, boards [][]byte
	for range 300_000 {
		var text []byte
		for range 4 + random.IntN(4) {
			text = append(text, tokens[random.IntN(len(tokens))]...)
		}
		hands, boards = append(hands, text), append(boards, []byte("2")[:random.IntN(20)/19])
	}
	if fast := checkScoreUsual(t, suitless, hands, boards); fast < 10_000 {
		t.Errorf("only %d hands took the fast path", fast)
	}
}

func BenchmarkSuitless(b *testing.B) {
	source := rand.NewPCG(1, 2)
	texts := make([][]byte, 1<<14)
	for i := range texts {
		hand := suitless.Random(source)
		texts[i] = hand.AppendHole(nil)
	}
	b.Run("together", func(b *testing.B) {
		classes, hands, boards := make([]Class, len(texts)), columnOf(texts), columnOf(make([][]byte, len(texts)))
		for b.Loop() {
			suitless.ScoreUsual(classes, hands, boards)
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(texts)), "ns/op")
	})
	b.Run("parser", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			hand, _ := suitless.Parse(texts[i%(1<<14)], nil)
			suitless.Evaluate(&hand)
		}
	})
}
