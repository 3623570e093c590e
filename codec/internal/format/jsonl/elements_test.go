package jsonl

import (
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
)

func TestAnElementGetsNoOuterFieldThatItsNeighboursHave(t *testing.T) {
	request := recordtest.Request("suitless", "hand", "stake", "parent.stake")
	request.Unnest = "players"
	const lacks = "1: element 2 of players: it lacks the name or the cards that others of its list have"
	for players, want := range map[string]string{
		`{"name":"amy","hand":"22345"},{"name":"bo","hand":"33345"}`:           "amy|22345|5|5 bo|33345|5|5",
		`{"name":"amy","hand":"22345"},{"name":"bo","hand":"33345","stake":1}`: "amy|22345||5 bo|33345|1|5",
		`{"name":"amy","hand":"22345"},{"name":"folded"}`:                      "amy|22345|5|5 " + lacks,
		`{"name":"amy","hand":"22345"},{"hand":"33345"}`:                       "amy|22345|5|5 " + lacks,
	} {
		line := `{"name":"final","hand":"AAAAK","stake":5,"players":[` + players + "]}"
		// The second time, there are templates.
		got := strings.Join(recordtest.Decode(request, chunkOf([]string{`{"players":[]}`, line, line}, false), 0), " ")
		if want += " " + strings.Replace(want, "1: ", "2: ", 1); got != want {
			t.Errorf("%s: got %q, want %q", players, got, want)
		}
	}
}
