package history

import (
	"math/rand/v2"
	"testing"
)

func TestUsualMoneyIsWhatAnyNotationReads(t *testing.T) {
	random, usual := rand.New(rand.NewPCG(1, 2)), 0
	pieces := []string{"$", "€", "0", "1", "25", "99", "000", "12345", ".", ".", ",", " ", " ", ")", "to", "USD", "\u00a0"}
	for range 200_000 {
		var text []byte
		for range random.IntN(7) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		amount, currency, length := usualMoney(text)
		if length == 0 {
			continue
		}
		usual++
		for _, n := range []Notation{English, Local} {
			if want, rest, ok := n.cutAny(text); !ok || want != (Money{amount, currency}) || len(rest) != len(text)-length {
				t.Fatalf("%q: got %s %s before %q, want %+v before %q", text, amount, currency, text[length:], want, rest)
			}
		}
	}
	if usual < 5000 {
		t.Errorf("only %d amounts were usual", usual)
	}
}

func BenchmarkMoney(b *testing.B) {
	text := []byte("$102.35 in chips)")
	for name, cut := range map[string]func([]byte) (Money, []byte, bool){"usual": English.Cut, "any": English.cutAny} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				cut(text)
			}
		})
	}
}
