package pipeline

import (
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
