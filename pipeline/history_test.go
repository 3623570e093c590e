package pipeline

import (
	"io"
	"os"
	"strings"
	"testing"
)

const exampleHistory = "../docs/examples/tournament.txt"

func TestHistoriesAreRecognised(t *testing.T) {
	text := readFile(t, exampleHistory)
	for name, config := range map[string]Config{
		"file":   {Inputs: []string{exampleHistory}},
		"stream": {Sources: named("stdin", "\r\n"+text)},
		"utf-16": {Sources: named("stdin", asUTF16(t, text))},
	} {
		got, summary, err := rankToString(config)
		if err != nil || summary.Rules != "holdem" || got != "Amy\nBo: the [2nd]\nBo: the [2nd]\nCleo\n" {
			t.Errorf("%s: got %q under %s, %v", name, got, summary.Rules, err)
		}
	}
}

// BenchmarkPokerStars ranks a history in which every deal reaches a showdown.
func BenchmarkPokerStars(b *testing.B) {
	example, err := os.ReadFile(exampleHistory)
	must(b, err)
	text := strings.Repeat(string(example)+"\n\n", 100_000)
	config := Config{Inputs: []string{writeFile(b, b.TempDir(), "history.txt", text)}, GroupBy: "deal", Sink: WriterSink(io.Discard)}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err := Rank(b.Context(), config)
		must(b, err)
	}
}
