package pipeline

import (
	"strings"
	"testing"
)

func TestBadRecordsTellNothingOfWhichKeysThereAre(t *testing.T) {
	const good, bad, badWithKey = `{"name":"a","hand":"AAKKQ"}`, `{"name":"b","hand":"zz"}`, `{"name":"b","hand":"zz","x":1}`
	for _, c := range []struct {
		lines     []string
		isRefused bool
	}{
		{[]string{bad}, false},
		{[]string{good, badWithKey}, true},
		{[]string{badWithKey, good}, true},
		{[]string{good, badWithKey, `{"name":"c","hand":"AAKKQ","x":1}`}, false},
	} {
		input := writeFile(t, t.TempDir(), "hands.jsonl", strings.Join(c.lines, "\n"))
		_, _, err := rankToString(Config{Inputs: []string{input}, Format: "csv", Columns: []string{"name", "x"}, OnError: "skip"})
		if (err != nil) != c.isRefused || err != nil && !strings.Contains(err.Error(), "no record has that key") {
			t.Errorf("%s: got %v", c.lines, err)
		}
	}
}
