package phh

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const plainDeal = `[12]
# a comment
variant = 'NT'
ante_trimming_status = true
antes = []
starting_stacks = [inf, 10.25, 0]
actions = ['d dh p1 AsKd', "p2 cbr 1.5", 'p3 f']
time = 23:59:00
table = 17
event = "Rio's café"
players = ['a', 'b, c]', '']
results = [-1, -0.5]`

func (h hand) describeAll() string {
	h.amounts, h.texts = nil, nil
	return fmt.Sprintf("%#v", h)
}

// sameAsTOML reports whether the text took the fast path.
func sameAsTOML(t *testing.T, r *dealReader, text []byte) bool {
	t.Helper()
	body := text
	if header, rest, _ := bytes.Cut(text, []byte{'\n'}); isNumbered(bytes.TrimSuffix(header, []byte{'\r'})) {
		body = rest
	}
	if !r.plain.read(&r.hand, body) {
		return false
	}
	var want hand
	table, err := r.parse(text)
	wantTable, wantErr := parseTOML(&want, text)
	if err != nil || wantErr != nil || table != wantTable || r.hand.describeAll() != want.describeAll() {
		t.Fatalf("%q:\ngot  %s %s, %v\nwant %s %s, %v", text, table, r.hand.describeAll(), err, wantTable, want.describeAll(), wantErr)
	}
	return true
}

func TestPlainDealsEqualTOML(t *testing.T) {
	var r dealReader
	for _, text := range []string{plainDeal, strings.ReplaceAll(plainDeal, "\n", "\r\n"), plainDeal[len("[12]\n"):]} {
		if !sameAsTOML(t, &r, []byte(text)) {
			t.Errorf("%q is not taken for plain", text)
		}
	}
	inserts := append(strings.Fields(`' " \ [ ] , . - : 0 9 # = _ A é ''' table`), "", " ", ", ", "\n", "\r", "\t", "\x7f", "\xff", "\ntable = 1\n")
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		at := random.IntN(len(plainDeal) - 3)
		sameAsTOML(t, &r, []byte(plainDeal[:at]+inserts[random.IntN(len(inserts))]+plainDeal[at+random.IntN(4):]))
	}
}

func FuzzPlainDeals(f *testing.F) {
	f.Add([]byte(plainDeal))
	f.Fuzz(func(t *testing.T, text []byte) {
		if len(text) <= maxBrackets {
			sameAsTOML(t, new(dealReader), bytes.TrimSpace(text))
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for name, parse := range map[string]func([]byte) (string, error){
		"plain": new(dealReader).parse, "toml": func(text []byte) (string, error) { return parseTOML(new(hand), text) },
	} {
		b.Run(name, func(b *testing.B) {
			for text := []byte(plainDeal); b.Loop(); {
				if _, err := parse(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
