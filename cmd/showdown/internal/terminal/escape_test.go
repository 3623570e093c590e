package terminal

import (
	"strings"
	"testing"
)

func TestEscapingAcrossWrites(t *testing.T) {
	var shown strings.Builder
	w := Escaping(&shown)
	for _, char := range []byte("é\t\x1b[2J\u009b\u202e\n") {
		if _, err := w.Write([]byte{char}); err != nil {
			t.Fatal(err)
		}
	}
	if want := "é\t" + `\u001b[2J\u009b\u202e` + "\n"; shown.String() != want {
		t.Errorf("got %q, want %q", shown.String(), want)
	}
}
