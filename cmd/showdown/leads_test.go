//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestThePageNamesTheTrueLeaders(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	appendTo(t, path, `name,hand,table,time
amy,AAKKQ,1,2026-03-01T10:30:00Z
bo,AAKKQ,2,2026-03-01T10:10:00Z
cy,AAKKQ,2,2026-03-01T10:20:00Z
di,KKKK3,1,2026-03-01T11:10:00Z
ed,KKKK3,1,2026-03-01T11:10:00Z
flo,KKKK3,1,2026-03-01T11:20:00Z
`)
	told := regexp.MustCompile(`Earlier|\b(amy|bo|cy|di|ed|flo)\b|Tied with [^<]+`)
	for flags, want := range map[string]string{
		"":                 "di; Tied with 2 more; Earlier; amy; Tied with 2 more",
		"--tie-break time": "di; Tied with 1 more; Earlier; bo",
		"--ties ordinal":   "di; Earlier; amy",
	} {
		board := startBoard(t, "127.0.0.1:0", append(strings.Fields("--window 1h --group-by table --top 1 "+flags), path)...)
		shown := func() string {
			_, page := board.get("")
			_, body, _ := strings.Cut(string(page), "<main")
			body, _, _ = strings.Cut(body, "<footer")
			return strings.Join(told.FindAllString(body, -1), "; ")
		}
		if board.rowsAfter(6); shown() != want {
			t.Errorf("%s: got %s, want %s", flags, shown(), want)
		}
		board.kill()
	}
}

func TestEarlierHasALeaderForEachRuleSet(t *testing.T) {
	north, err := os.ReadFile("../../docs/examples/club/north.txt")
	must(t, err)
	holdem, _, _ := strings.Cut(string(north), "PokerStars Hand #2002")
	later := strings.NewReplacer("#2001", "#2003", "2026/03/01", "2026/03/03").Replace(holdem)
	for first, want := range map[string]int{holdem: 1, string(north): 3} { // Omaha hi-lo has a high and a low ranking
		path := filepath.Join(t.TempDir(), "a.txt")
		appendTo(t, path, first+"\n\n"+later)
		board := startBoard(t, "127.0.0.1:0", "--window", "1d", "--top", "1", path)
		waitFor(t, fmt.Sprint(want, " earlier leaders"), func() bool {
			_, page := board.get("")
			_, earlier, _ := strings.Cut(string(page), "<aside")
			return strings.Count(earlier, `<bdi class="name">`) == want && strings.Contains(earlier, ">holdem<") == (want > 1)
		})
	}
}

func TestThePageCountsATieThatChangesNoRow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	appendTo(t, path, "amy AAKKQ\n")
	board := startBoard(t, "127.0.0.1:0", "--top", "1", path)
	read := 1
	for _, step := range []struct {
		more int
		want string
	}{{1, "Tied with 1 more"}, {50, "Tied with at least 10 more"}} {
		appendTo(t, path, strings.Repeat("bo AAKKQ\n", step.more))
		read += step.more
		board.rowsAfter(read)
		if _, page := board.get(""); !strings.Contains(string(page), step.want) {
			t.Errorf("the page lacks %q", step.want)
		}
	}
}

// The board's standard input is empty.
func TestTheStatusTellsThatTheFeedHasEnded(t *testing.T) {
	board := startBoard(t, "127.0.0.1:0", "--top", "1", "-")
	waitFor(t, "the end", func() bool {
		_, status := board.get("status")
		return strings.Contains(string(status), `"ended":true`)
	})
}
