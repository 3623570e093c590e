package column

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func isCleanByTheLibrary(cell []byte) bool {
	return utf8.Valid(cell) && len(bytes.TrimSpace(cell)) == len(cell) && !bytes.ContainsAny(cell, "\uFFFD\uFEFF") && !bytes.ContainsFunc(cell, unicode.IsControl)
}

func TestCountCleanStopsAtTheFirstOtherCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	good := []string{"a", "~ !", "é", "я", "李", "ね", "😀", strings.Repeat("z", 29), strings.Repeat("z", 31), strings.Repeat("я", 15), strings.Repeat("李", 10)}
	pieces := append(slices.Repeat(good, 12), " ", "\x1f", "\x7f", "\xff", "\x80", "\xc3", "\xe6", "\xe6\x9d", "\u0085", "\u00a0", "\u2003", "\u3000", "\uFFFD")
	for range 20_000 {
		cells, want := randomCells(random, 1+random.IntN(20), pieces...), 0
		for want < len(cells.Spans) && isCleanByTheLibrary(cells.At(want)) {
			want++
		}
		if got := cells.CountClean(); got != want {
			t.Fatalf("%q at %v: got %d, want %d", cells.Data, cells.Spans, got, want)
		}
	}
}

// The bytes behind the cell would continue a character that is cut short.
func TestEveryShortCellIsJudgedRightly(t *testing.T) {
	data := bytes.Repeat([]byte{0x80}, 100)
	for start := range 1 << 16 {
		for _, third := range []byte{'a', 0x80, 0x9f, 0xbd, 0xbf, 0xc3} {
			data[0], data[1], data[2] = byte(start>>8), byte(start), third
			for length := range int32(4) {
				cells := Cells{data, []Span{{0, length}}}
				if got := cells.CountClean() == 1; got != isCleanByTheLibrary(cells.At(0)) {
					t.Fatalf("%q is clean: %t", cells.At(0), got)
				}
			}
		}
	}
}

// BenchmarkClean is meant to be run with and without the tag purego.
func BenchmarkClean(b *testing.B) {
	for name, cell := range map[string]string{"ascii": "player_123456", "cyrillic": "Александра"} {
		var text Text
		for range MaxRows {
			text.Append([]byte(cell))
		}
		b.Run(name, func(b *testing.B) {
			for cells := text.Cells(nil); b.Loop(); {
				cells.CountClean()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*MaxRows), "ns/cell")
		})
	}
}
