package pipeline

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const exampleSessions = "../docs/examples/sessions"

func csvRows(text string) (rows [][]string) {
	for _, line := range strings.Fields(text)[1:] {
		rows = append(rows, strings.Split(line, ","))
	}
	return rows
}

func TestWinRatesEqualASumOfTheExport(t *testing.T) {
	inputs := []string{exampleSessions, "../docs/examples/all-ins.phhs"}
	type sums struct{ deals, net, expected, squares float64 }
	number := func(text string) float64 {
		n, err := strconv.ParseFloat(text, 64)
		must(t, err)
		return n
	}
	for _, input := range inputs {
		exported, _ := exportOf("players").text(t, Config{Inputs: []string{input}, Columns: strings.Fields("name big_blind net ev_net")})
		players := map[string]sums{}
		for _, row := range csvRows(exported) {
			s, net := players[row[0]], number(row[2])/number(row[1])
			players[row[0]] = sums{s.deals + 1, s.net + net, s.expected + number(row[3])/number(row[1]), s.squares + net*net}
		}
		totals, _ := dealsJob(Standings).text(t, Config{Inputs: []string{input}, Columns: strings.Fields("name bb_per_100 ev_bb_per_100 bb_error"), resize: tiny})
		for _, row := range csvRows(totals) {
			s := players[row[0]]
			for i, want := range []float64{100 * s.net / s.deals, 100 * s.expected / s.deals, 196 * math.Sqrt((s.squares-s.net*s.net/s.deals)/(s.deals-1)/s.deals)} {
				if got := row[1+i]; got == "" && math.Abs(want) > 0 || got != "" && math.Abs(number(got)-want) > 0.0051 {
					t.Errorf("%s: got %q, want %.4f in column %d", input, row, want, 2+i)
				}
			}
		}
		if len(players) < 2 || len(players) != len(csvRows(totals)) {
			t.Errorf("%s: got %s", input, totals)
		}
	}
}

// A batch counts the marks by itself. With one deal in each batch, the measure's Fold does it all.
func TestFiguresDoNotDependOnTheBatches(t *testing.T) {
	config := Config{Inputs: []string{exampleSessions}, Columns: strings.Fields("name deals vpip pfr three_bet wtsd wsd rake")}
	const want = "name,deals,vpip,pfr,three_bet,wtsd,wsd,rake\nAmy,18,35.29,29.41,0.00,100.00,100.00,1.4999\nCleo,18,35.29,29.41,0.00,100.00,50.00,1.4999\nBo,18,41.18,35.29,12.50,100.00,0.00,1.5002\n"
	if got, _ := dealsJob(Standings).text(t, config); got != want {
		t.Errorf("got %s", got)
	}
	config.Inputs = nil
	for i, text := range strings.SplitAfter(readFile(t, exampleSessions+"/vega.txt"), "\n\n\n") {
		config.Sources = append(config.Sources, named(strconv.Itoa(i), text)...)
	}
	if got, _ := dealsJob(Standings).text(t, config); got != want || len(config.Sources) < 18 {
		t.Errorf("from %d files: got %s", len(config.Sources), got)
	}
}

func TestDealsWithOneResultHaveNoError(t *testing.T) {
	walk := strings.SplitAfter(readFile(t, exampleSessions+"/vega.txt"), "\n\n\n")[0]
	config := Config{Sources: named("in", walk+strings.Replace(walk, "Hand #3", "Hand #4", 1)), Where: []string{"hero"}, Columns: strings.Fields("deals bb_per_100 bb_error")}
	if got, _ := dealsJob(Standings).text(t, config); got != "deals,bb_per_100,bb_error\n2,150.00,\n" {
		t.Errorf("got %q", got)
	}
}

func TestRemarks(t *testing.T) {
	unfinished := allIn(1, 1, "Ada 100 Cy 100 Ben 100", "")
	for _, c := range []struct {
		job    dealsJob
		config Config
		want   string
	}{
		{Standings, Config{Sources: named("in", unfinished)}, "showdown results has that order"},
		{Standings, Config{Inputs: []string{"../docs/examples/nights"}, Where: []string{"hero"}}, "hero is the player who saved a history"},
		{Standings, Config{Inputs: []string{"../docs/examples/nights", exampleSessions}, Where: []string{"hero"}}, ""},
		{Results, Config{Sources: named("in", unfinished)}, "finish is empty"},
		{Results, Config{Sources: named("in", unfinished+starsFinal)}, "get no row"},
		{League, Config{Sources: named("in", unfinished)}, "entries have no points"},
		{League, Config{Sources: named("in", starsFinal)}, ""},
	} {
		var log logBuffer
		c.config.Logger, c.config.Format = log.warnings(), "html"
		if page, _ := c.job.text(t, c.config); !log.has(c.want) || !strings.Contains(page, c.want) || c.want == "" && log.text.Len() > 0 {
			t.Errorf("want %q, got %s", c.want, log.text.String())
		}
	}
}

func TestAChartHasABoundedSize(t *testing.T) {
	page, _ := dealsJob(Standings).text(t, Config{Inputs: newSeason(900, 6).files(t), Format: "html", resize: tiny})
	lines := regexp.MustCompile(`<polyline [^>]*points="([^"]*)"`).FindAllStringSubmatch(page, -1)
	for _, line := range lines {
		if points := strings.Fields(line[1]); len(points) < 3 || len(points) > 129 || !strings.HasPrefix(points[len(points)-1], "100.0,") {
			t.Errorf("a line has the points %s", points)
		}
	}
	if len(lines) != 6 {
		t.Errorf("three leaders have %d lines", len(lines))
	}
	if page, _ = dealsJob(Standings).text(t, Config{Inputs: []string{exampleSessions}, Format: "html"}); strings.Count(page, "<polyline") != 2 {
		t.Errorf("the hero has %d lines", strings.Count(page, "<polyline"))
	}
}

func TestNamesStayTextInPagesOfTournaments(t *testing.T) {
	const markup = "<img src=x>"
	table := "tournament,name,finish,site,currency,prize\n" + strings.Repeat(markup+",", 2) + "1," + strings.Repeat(markup+",", 2) + "5\n"
	history := strings.ReplaceAll(readFile(t, exampleSessions+"/vega.txt"), "Amy", markup)
	for i, job := range []dealsJob{Results, League, Standings} {
		config := Config{Sources: named("in", []string{table, table, history}[i]), Format: "html", Points: []string{"", `name == "<img" ? 1 : 2`, ""}[i]}
		if page, _ := job.text(t, config); strings.Contains(strings.ToLower(page), "<img") || !strings.Contains(page, "&lt;img src=x&gt;") {
			t.Errorf("got %s", page)
		}
	}
}
