package phh

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
)

func TestLinesThatLookLikeHeaders(t *testing.T) {
	request := recordtest.Request("holdem", "deal")
	want := []string{"p1|#1", "p2|#1", "p1|#2", "p2|#2"}
	for _, field := range []string{
		"_lists = [\n[1],\n[2]\n]",
		"_lists = [\n[2]\n# a comment\n\n, [3]]",
		"_note = '''\n[2]\ntext'''",
		"_note = \"\"\"a \\\"\"\"\n[2]\ntext\"\"\"",
		"_note = \"'''\" # '''",
	} {
		one := dealText("NT", headsUp+field, checkDown)
		text := "[1]\n" + one + "[2]\n" + one
		for size := 1; size <= len(text); size++ {
			if got := recordtest.Read(open, request, text, size); !slices.Equal(got, want) {
				t.Fatalf("%q in chunks of %d: got %q", field, size, got)
			}
		}
	}
}

func hasThreeQuotes(text []byte) bool {
	return bytes.Contains(text, []byte(`'''`)) || bytes.Contains(text, []byte(`"""`))
}

func TestHasLongStrings(t *testing.T) {
	const chars = "'''\"\"&(a\x00\xa7"
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := make([]byte, random.IntN(30))
		for i := range text {
			text[i] = chars[random.IntN(len(chars))]
		}
		// Two single quotes alone may give either answer.
		if got, want := hasLongStrings(text), hasThreeQuotes(text); got != want && (want || !bytes.Contains(text, []byte("''"))) {
			t.Fatalf("%q: got %v", text, got)
		}
	}
}

func BenchmarkHasLongStrings(b *testing.B) {
	text := bytes.Repeat([]byte(dealText("NT", headsUp, strings.TrimSuffix(checkDown, ","))), 1000)
	for name, has := range map[string]func([]byte) bool{"words": hasLongStrings, "plain": hasThreeQuotes} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if has(text) {
					b.Fatal("found a long string")
				}
			}
		})
	}
}
