package page

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/showdown/showdown/pipeline/internal/query"
)

const earlierLeader = `<p class="who"><bdi class="name">(.*?)<`

// follow draws the page that the first link with some text after its address leads to.
func follow(t *testing.T, b *Board, asked, link string) string {
	t.Helper()
	return draw(t, b, noon, find(draw(t, b, noon, asked), `href="([^"#]*)[^"]*"`+link)[0])
}

func TestABoardIsPagedAndGroupsCanBeChosen(t *testing.T) {
	var hands []hand
	for _, table := range strings.Fields("a b c d e f g&h") {
		hands = append(hands, hand{Name: strings.ToUpper(table), Hand: "AAKKQ", Table: table})
	}
	board := boardOf(t, byTable, append(hands, slices.Repeat([]hand{{Name: "bo", Hand: "2479Q", Table: "g&h"}}, 104)...))
	for asked, want := range map[string]string{
		"": "A B C D E F G&H", "size=3": "A B C", "size=3&page=2": "D E F", "size=3&page=99": "G&H", "size=3&page=-1": "A B C", "size=-1&page=x&%": "A B C D E F G&H",
		"group=e": "E", "group=e&page=2": "E", "group=nowhere": "", "group=a&group=b": "",
	} {
		if got := leaders(draw(t, board, noon, asked)); got != want {
			t.Errorf("%q: got %q, want %q", asked, got, want)
		}
	}
	if links := find(draw(t, board, noon, "size=3&page=3"), `href="([^"]*)" (?:aria-label="Previous|rel="next)`); !slices.Equal(links, []string{"?page=2", "?page=1"}) {
		t.Errorf("the last page leads to %q", links)
	}
	if list := draw(t, board, noon, ""); strings.Contains(list, "<li>") || len(find(list, `<a href="(\?group=[^"]*)"> `)) != 7 {
		t.Error("a long list has more than the leaders, or has no index")
	}
	for link, rows := range map[string]int{`><span class="field"><small>table`: 99, ` data-more="`: 104} {
		if chosen := follow(t, board, "size=3&page=3", link); leaders(chosen) != "G&H" || !strings.Contains(chosen, "Whole board") || strings.Count(chosen, "<li>") != rows {
			t.Errorf("%s leads to the leaders %q, and %d more rows", link, leaders(chosen), strings.Count(chosen, "<li>"))
		}
	}
}

func TestALinkLeadsToOneGroupOfTwoColumns(t *testing.T) {
	board := boardOf(t, query.Question{GroupBy: []string{"table", "note"}}, []hand{
		{Name: "amy", Hand: "AAKKQ", Table: "1", Note: "1"}, {Name: "bo", Hand: "AAKKQ", Table: "1", Note: "2"}, {Name: "cy", Hand: "AAKKQ", Table: "2", Note: "1"},
	})
	var reached []string
	for _, link := range find(draw(t, board, noon, ""), `<h2><a href="([^"]*)"`) {
		reached = append(reached, leaders(draw(t, board, noon, link)))
	}
	if typed := leaders(draw(t, board, noon, "group=2")); !slices.Equal(reached, []string{"amy", "bo", "cy"}) || typed != "bo cy" {
		t.Errorf("the links lead to %q, and one value to %q", reached, typed)
	}
}

func TestATableKeepsItsPageAndItsNameWithNoHand(t *testing.T) {
	var hands []hand
	for _, table := range strings.Fields("1 10 11 2 3 9") {
		hands = append(hands, hand{Name: "old", Hand: "AAKKQ", Table: table, Time: "2026-03-01 11:00"})
	}
	board := boardOf(t, byWindow, append(hands, hand{Name: "amy", Hand: "AAKKQ", Table: "10", Time: "2026-03-01 12:00"}))
	for asked, want := range map[string]string{
		"size=2": "[1 2] [No hand yet No hand yet] [?page=3]", "size=2&page=3": "[10 11] [amy No hand yet] [?page=3]",
		"group=9": "[9] [No hand yet] []", "group=8": "[8] [Not on this board] []",
	} {
		page := draw(t, board, noon, asked)
		main, _, _ := strings.Cut(page, "</main>")
		if got := fmt.Sprint(find(main, `table</small> <bdi>(.*?)<`), find(main, `class="(?:name|waiting|state)">(.*?)<`), find(page, `data-turn="([^"]+)"`)); got != want {
			t.Errorf("%q: got %s, want %s", asked, got, want)
		}
	}
}

func TestABoardShowsTheWindowOfTheClock(t *testing.T) {
	board := boardOf(t, byWindow, []hand{
		{Name: "amy", Hand: "2479Q", Table: "a", Time: "2026-03-01 10:59"},
		{Name: "bo", Hand: "AAKKQ", Table: "b", Time: "2026-03-01 10:00"},
		{Name: "cy", Hand: "22233", Table: "a", Time: "2026-03-01 12:00"},
		{Name: "di", Hand: "99945", Table: "a", Time: "2026-03-01 14:00"},
	})
	at := func(hours time.Duration) string { return fmt.Sprint("window=", noon.Add(hours*time.Hour).Unix()) }
	for _, c := range []struct {
		now         time.Duration // after noon
		asked, want string        // the hours, the leaders, the best of each earlier window, and the links to other windows
	}{
		{59 * time.Minute, "", "[12:00 – 13:00] cy [bo] [Later]"},
		{time.Hour, "", "[13:00 – 14:00]  [cy bo] [Later]"},
		{72 * time.Hour, "", "[14:00 – 15:00] di [cy bo] []"},
		{0, at(-2), "[10:00 – 11:00] amy bo [] [Later Now]"},
		{0, at(-2) + "&group=b", "[10:00 – 11:00] bo [] [Now]"},
		{0, at(0) + "&group=b", "[12:00 – 13:00]  [bo] [Now]"},
		{0, "group=a", "[12:00 – 13:00] cy [amy] [Later]"},
		{0, "window=1", "[12:00 – 13:00] cy [bo] [Later]"},
	} {
		page := draw(t, board, noon.Add(c.now), c.asked)
		if got := fmt.Sprintf("%s %s %s %s", find(page, `class="span"><b>(.*?)<`), leaders(page), find(page, earlierLeader), find(page, `>(Later|Now)<`)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
	if later := leaders(follow(t, board, at(-2), ">Later")); later != "cy" {
		t.Errorf("the later window has %q", later)
	}
}

func TestEarlierWindowsHaveDatesAndASignOfMore(t *testing.T) {
	var hands []hand
	for hour := range 7 {
		hands = append(hands, hand{Name: fmt.Sprint(hour), Hand: "AAKKQ", Table: "a", Time: noon.Add(time.Duration(4*hour-28) * time.Hour).Format(time.RFC3339)})
	}
	board := boardOf(t, byWindow, hands)
	page := draw(t, board, noon, "")
	dates := strings.Join(find(page, `</b> <span class="field">(.*?)<`), "; ")
	if want := "Sun 1 Mar 2026; Sun 1 Mar 2026; Sun 1 Mar 2026; Sat 28 Feb 2026"; dates != want {
		t.Errorf("got %s, want %s", dates, want)
	}
	if all := strings.Join(find(follow(t, board, "", ">3 more"), earlierLeader), ""); all != "6543210" {
		t.Errorf("the page of all has %s", all)
	}
}

func TestTiesForTheLead(t *testing.T) {
	hands := []hand{
		{Name: "bo", Hand: "AAKKQ", Table: "a", Time: "2026-03-01 11:00"},
		{Name: "amy", Hand: "AAKKQ", Table: "b", Time: "2026-03-01 11:00"},
		{Name: "cy", Hand: "2479Q", Table: "c", Time: "2026-03-01 11:00"},
	}
	ties := func(page string) string { return strings.Join(find(page, `class="tie">Tied with (.*?) more<`), ", ") }
	for _, c := range []struct {
		leads         []Lead
		groups, whole string // the ties of the groups, and the leader of their window
	}{
		{[]Lead{{Rows: 1}, {Rows: 1}, {Rows: 1}}, "", "amy 1"},
		{[]Lead{{Rows: 3}, {Rows: 1}, {Rows: 9, OrMore: true}}, "2, at least 8", "amy 3"},
		{[]Lead{{Rows: 3, OrMore: true}, {Rows: 2}, {Rows: 1}}, "at least 2, 1", "amy at least 4"},
		{[]Lead{{Rows: 2, TieKey: "1"}, {Rows: 5, TieKey: "2"}, {Rows: 1}}, "1, 4", "bo 1"},
		{[]Lead{{Rows: 1, Unshared: true}, {Rows: 1, Unshared: true}, {Rows: 1, Unshared: true}}, "", "amy "},
	} {
		board := boardOf(t, byWindow, hands, c.leads...)
		during, later := draw(t, board, noon.Add(-time.Hour), ""), draw(t, board, noon, "")
		if whole := strings.Join(find(later, earlierLeader), "") + " " + ties(later); ties(during) != c.groups || whole != c.whole {
			t.Errorf("%+v: got %q and %q", c, ties(during), whole)
		}
	}
}
