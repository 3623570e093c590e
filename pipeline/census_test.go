package pipeline

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/engine"
)

func TestSharedBoardsAreFoundInAnyOrder(t *testing.T) {
	rules, err := engine.Lookup("holdem")
	must(t, err)
	random, deck := rand.New(rand.NewPCG(1, 1)), rules.Deck()
	var together, apart []string
	for range 2000 {
		random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		board := deck[:5]
		for hole := range slices.Chunk(deck[5:][:18], 2) {
			together = append(together, fmt.Sprintf("p %v|%v\n", hole, board))
			random.Shuffle(len(board), func(i, j int) { board[i], board[j] = board[j], board[i] })
			apart = append(apart, fmt.Sprintf("p,%v,%v\n", hole, board))
		}
	}
	random.Shuffle(len(apart), func(i, j int) { apart[i], apart[j] = apart[j], apart[i] })
	want, err := Count(t.Context(), Config{Rules: "holdem", Workers: 1, Sources: named("in.txt", strings.Join(together, ""))})
	must(t, err)
	files := append(named("a.csv", strings.Join(apart[:7000], "")), named("b.csv", strings.Join(apart[7000:], ""))...)
	got, err := Count(t.Context(), Config{Rules: "holdem", Workers: 3, Sources: files})
	must(t, err)
	if text := got.Conclusion(); got.P != want.P || !strings.Contains(text, "consistent") || math.Round(got.HandsPerBoard) != 9 {
		t.Errorf("got %s, and p = %v with the rows in order", text, want.P)
	}
}
