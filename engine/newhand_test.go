package engine

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestNewHandAgreesWithParse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(most int) (cards []Card, text []byte) {
		for range random.IntN(most + 1) {
			card := Card{uint8(random.IntN(deckSize))}
			cards, text = append(cards, card), append(text, card.String()...)
		}
		return cards, text
	}
	for _, rules := range append(All(), suitless.IgnoringSuits()) {
		good := 0
		for range 5000 {
			hole, holeText := draw(8)
			board, boardText := draw(6 * random.IntN(2))
			got, err := rules.NewHand(hole, board)
			want, wantErr := rules.Parse(holeText, boardText)
			if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && got != want {
				t.Fatalf("%s %s|%s: got %v, %v; want %v, %v", rules.Name(), holeText, boardText, got, err, want, wantErr)
			}
			if err == nil {
				good++
			}
		}
		if (good == 0) != (rules == suitless) {
			t.Errorf("%s took %d hands", rules.Name(), good)
		}
	}
}
