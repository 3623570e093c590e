package sorter

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSplittersKeepOrderAndShareKeysEvenly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, keyOf := range map[string]func(i int) []byte{
		"in order":      func(i int) []byte { return fmt.Append(nil, 250_000_000_000+7*i, "\x01more") },
		"a long prefix": func(int) []byte { return fmt.Append(nil, "tournament_player_", random.IntN(1e6)) },
		"short":         func(int) []byte { return randomKey(random, "abcdefghijklmnopqrstuvwxyz", 2, 5) },
		"a few odd keys": func(i int) []byte {
			return fmt.Append(nil, []string{"", "\xff\xff\xff\xff\xff\xff\xff\xff", "a shared prefix "}[min(i%999, 2)], random.IntN(1e6))
		},
	} {
		keys, extents := make([][]byte, 100_000), []extent{}
		for i := range keys {
			if keys[i] = keyOf(i); i%40 == 0 {
				extents = append(extents, extent{keys: append(appendLength(nil, len(keys[i])), keys[i]...)})
			}
		}
		slices.SortFunc(keys, bytes.Compare)
		ranges, last := newSplitters(extents), uint8(0)
		var counts [maxBins]int
		for some := range slices.Chunk(keys, 1+random.IntN(5000)) {
			e := extent{count: len(some)}
			for _, key := range some {
				e.keys = append(appendLength(e.keys, len(key)), key...)
			}
			bins, _ := ranges.binsOf(nil, nil, e)
			for i, bin := range bins {
				if want := ranges.binOf(ranges.wordOf(some[i])); bin < last || bin != want {
					t.Fatalf("%s: %q is in the bin %d, want %d, after the bin %d", name, some[i], bin, want, last)
				}
				counts[bin], last = counts[bin]+1, bin
			}
		}
		if most := slices.Max(counts[:]); most > 4*len(keys)/maxBins {
			t.Errorf("%s: one bin has %d keys", name, most)
		}
	}
}
