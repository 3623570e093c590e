package phh

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
)

func example(t testing.TB) string {
	text, err := os.ReadFile("../../../../docs/examples/home-game.phhs")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func read(rules, text string) []string {
	return recordtest.Read(open, recordtest.Request(rules, "hand", "board", "deal"), text, 32)
}

func TestCutDealNeverSpoilsTheNext(t *testing.T) {
	text := example(t)
	want := []string{"Amy|7h5c|4d8s4h7d8c|#1", "Dev|3s2s|4d8s4h7d8c|#1", "Dev|9c9s|9hKdKs2c3d|#2", "Cleo|AhKh|9hKdKs2c3d|#2"}
	if got := read("holdem", "# a comment\n"+text); !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	_, second, _ := strings.Cut(text, "[2]")
	for cut := 1; cut < strings.Index(text, "]\nplayers"); cut++ {
		got := read("holdem", text[:cut]+"\n[2]"+second)
		if len(got) != 3 || !strings.HasPrefix(got[0], "1: ") || !slices.Equal(got[1:], want[2:]) {
			t.Fatalf("cut at %d: got %q", cut, got)
		}
	}
}

func TestReplay(t *testing.T) {
	const dealt = "d dh p1 AsKs,d dh p2 ????,"
	for _, c := range []struct{ rules, variant, actions, want string }{
		{"holdem", "NT", dealt + "d db 2c3c4d,p2 f # gives up,,p1 sm AsKs", ""},
		{"holdem", "NT", dealt + "d db 2c3c4d8h9s,p1 sm -,p2 sm Qd??", "p1|AsKs|2c3c4d8h9s|"},
		{"holdem", "NT", dealt + "p1 sm -,d db 2c3c4d,d db 8h,d db 9s,d db Th,d db Js", "p1|AsKs|2c3c4d8h9s|\np1|AsKs|2c3c4dThJs|/2"},
		{"holdem", "NT", dealt + "p1 sm -,d db 2c3c4d", "1: "},
		{"holdem", "NT", dealt + "p3 f", `1: the action "p3 f" makes no sense`},
		{"holdem", "NT", dealt + "d db 2c3c4d,p1 cc", "1: "},
		{"holdem", "NT", dealt + "d db 2c3c4d8h9s,p1 cc,p2 cc", "p1|AsKs|2c3c4d8h9s|"},
		{"holdem", "NT", dealt + "p1 sm TsTh", `1: "p1" shows TsTh, but had AsKs`},
		{"holdem", "FR", "p1 f", "1: razz"},
		{"holdem", "FB", "p1 f", "1: badugi"},
		{"deuce-seven", "F2L3D", "d dh p1 Kh7c6d2c??,d dh p2 2s3s4s5s8d,p1 sd Kh??,p2 sd ??,d dh p1 5d3d,d dh p2 7d,p1 sm -,p2 sm", "p1|7c6d2c5d3d||"},
	} {
		text := "variant = '" + c.variant + "'\nstarting_stacks = [9, inf]\nactions = ['" + strings.ReplaceAll(c.actions, ",", "', '") + "']"
		if got := strings.Join(read(c.rules, text), "\n"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.actions, got, c.want)
		}
	}
	if got := read("holdem", "a = "+strings.Repeat("[", 500_000)); len(got) != 1 || !strings.Contains(got[0], "limit") {
		t.Errorf("deep nesting: got %.80q", got)
	}
}

func FuzzChunks(f *testing.F) {
	recordtest.Fuzz(f, open, recordtest.Request("holdem", "deal", "table"), example(f))
}
