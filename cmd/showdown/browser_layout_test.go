//go:build unix

package main

import (
	_ "embed"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var screenshots = flag.String("screenshots", "", "a folder in which the browser tests leave pictures of each page")

// sizes are a phone upright and on its side, and a television at double and at single scale.
var sizes = []size{{375, 812}, {667, 375}, {960, 540}, {1920, 1080}}

//go:embed testdata/layout.js
var layoutFaults string

// checkLayout makes sure, at each size, that no text is cut, hidden or off the screen. It runs further checks there too.
func (b browser) checkLayout(name string, checks ...string) {
	b.t.Helper()
	for _, size := range sizes {
		b.resize(size)
		waitFor(b.t, "the page for this size", func() bool {
			return b.holds(fmt.Sprintf(`innerWidth === %d && (!document.querySelector("#board") || (lost || shownAddress === address()) && document.documentElement.classList.contains("wall") === isWall())`, size.width))
		})
		b.holds(`document.getAnimations().forEach((animation) => animation.finish()), document.querySelector("details")?.setAttribute("open", "")`)
		if faults := b.text(layoutFaults); faults != "" {
			b.t.Errorf("%s at %v:\n%s", name, size, faults)
		}
		for _, check := range checks {
			if !b.holds(check) {
				b.t.Errorf("%s at %v fails %s", name, size, check)
			}
		}
		if *screenshots != "" {
			picture, err := b.screenshot(b.holds("document.documentElement.scrollHeight < 2400"))
			must(b.t, err)
			colours := b.text(`matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"`)
			must(b.t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprint(name, "-", colours, "-", size.width, ".png")), picture, 0o600))
		}
	}
}

var longNames = []string{
	"Alexandra Richardson", "Alexandra Richards", "Jo", "Maximilian Featherstonehaugh", "jaggy_gypsy_jpg_1999", "María José Quiñones y Gyöngyösi", "Peggy Jung",
}

// writeHands writes some hands of each table in each of eight hours. The last table has none in the last hour.
func writeHands(t *testing.T, cards []string, tables int) (path string, count int) {
	text, now := []string{"name,hand,board,table,time"}, time.Date(2026, 3, 1, 22, 15, 0, 0, time.UTC)
	for i, hand := range cards[:8*12*tables] {
		table, hoursAgo := i%tables+1, i/tables%8
		if hoursAgo > 0 || table < tables || tables == 1 {
			text = append(text, fmt.Sprintf("%s,%s,%d,%s", longNames[i/3%len(longNames)], hand, table, now.Add(-time.Duration(hoursAgo)*time.Hour).Format(time.RFC3339)))
		}
	}
	path = filepath.Join(t.TempDir(), "hands.csv")
	appendTo(t, path, strings.Join(text, "\n")+"\n")
	return path, len(text) - 1
}

// dealCards returns hole cards and boards, with a comma between. For Omaha, each hand gets two more cards that are not in use.
func dealCards(t *testing.T, rules string) (cards []string) {
	for _, line := range strings.Fields(string(output(t, "generate", "-n", "4000", "--rules", rules, "--format", "csv")))[1:] {
		_, hand, _ := strings.Cut(line, ",")
		for _, card := range strings.Fields("Tc Td Th Ts 9c 9d 9h 9s 8c 8d 8h") {
			if rules == "omaha" && strings.Index(hand, ",") < 12 && !strings.Contains(hand, card) {
				hand = card + hand
			}
		}
		cards = append(cards, hand)
	}
	return cards
}

// The panels of a wall leave no more than their gaps and margins free.
const fillsAWall = `!document.querySelector(".wall") || ((main) => [...main.children].reduce((area, panel) => area + panel.offsetWidth * panel.offsetHeight, 0) > 0.9 * main.offsetWidth * main.offsetHeight)(document.querySelector("main"))`

func TestBrowserFitsBoards(t *testing.T) {
	cards := map[string][]string{"holdem": dealCards(t, "holdem"), "omaha": dealCards(t, "omaha")}
	forEachBrowser(t, func(t *testing.T, b browser) {
		for _, c := range []struct {
			rules       string
			tables, top int
		}{{"omaha", 1, 1}, {"omaha", 1, 12}, {"omaha", 6, 1}, {"omaha", 6, 3}, {"omaha", 40, 1}, {"omaha", 40, 8}, {"holdem", 6, 1}, {"holdem", 40, 3}} {
			name := fmt.Sprint("board-", c.rules, "-", c.tables, "-top-", c.top)
			path, count := writeHands(t, cards[c.rules], c.tables)
			board := startBoard(t, "127.0.0.1:0", "--rules", c.rules, "--window", "1h", "--group-by", "table", "--top", fmt.Sprint(c.top), path)
			board.rowsAfter(count)
			b.open(board.url + "?page=1")
			b.waitForText("#status", "Live")
			shownOnAWall := min(c.tables, map[int]int{1: 12, 3: 8, 8: 4, 12: 1}[c.top])
			b.checkLayout(name, fillsAWall, fmt.Sprintf(`document.querySelectorAll("main .panel").length === (innerWidth < 900 ? %d : %d)`, c.tables, shownOnAWall),
				`document.querySelector("aside h2").innerText.includes("3 more")`, fmt.Sprintf(`%d > 3 || innerWidth < 900 || !document.querySelector("li[hidden]")`, c.top))
			if c.top == 8 {
				for page, query := range map[string]string{"table": "?group=2", "waiting": "?group=40", "unknown": "?group=Lounge", "all": "?group=2&all"} {
					b.open(board.url + query)
					b.waitForText("#status", "Live")
					b.checkLayout("board-" + page)
				}
			}
			board.kill()
		}
	})
}

func TestBrowserFitsABoardOfTheLongestTexts(t *testing.T) {
	forEachBrowser(t, func(t *testing.T, b browser) {
		dir, word := t.TempDir(), strings.Repeat("W", 200)
		for table := range 4 {
			appendTo(t, filepath.Join(dir, "a.jsonl"), fmt.Sprintf(`{"name":%q,"hand":"AsKs|QsJsTs2c2d","room":"The Grand Ballroom","table":%q,"time":"2026-03-01T20:15:07Z"}`+"\n",
				[]string{word, markup, "Jo", "Jo"}[table], []string{"1", "2", word[:60], "High stakes by the window"}[table]))
		}
		appendTo(t, filepath.Join(dir, word+".csv"), "drink,price\n")
		b.open(startBoard(t, "127.0.0.1:0", "--rules", "holdem", "--group-by", "room,table", "--window", "1d", "--top", "1", "--at-least", "four-of-a-kind",
			"--columns", "room,table,name,hand,board,best,description,time", "--title", strings.Repeat("The high hand of the day ", 4), dir).url)
		b.waitForText("#omissions", word)
		b.waitForText("main", markup)
		b.checkLayout("board-longest")
	})
}

func TestBrowserFitsReports(t *testing.T) {
	const examples, histories = "../../docs/examples/", "../../codec/internal/history/testdata/"
	dir := t.TempDir()
	hands, _ := writeHands(t, dealCards(t, "omaha"), 3)
	appendTo(t, hands, markup+",AsKs2d2h,QsJsTs2c3c,3,2026-03-01T20:00:00Z\n")
	aliases := filepath.Join(dir, "aliases.csv")
	appendTo(t, aliases, "Amy,"+longNames[3]+"\nBo,"+longNames[5]+"\n")
	reports := map[string]struct{ command, has string }{
		"rank":      {"rank --rules omaha --group-by table --top 5 --at-least two-pair " + hands, ".bar rect"},
		"best":      {"rank --top 3 --where pot>=10 --title March " + examples + "club", "td time"},
		"stats":     {"stats --rules omaha " + hands, ".bar line"},
		"audit":     {"audit --all " + histories + "pokerstars-cash.txt " + examples + "club", ".outcome.bad"},
		"clean":     {"audit " + histories + "pokerstars-cash.txt", ".outcome.good"},
		"standings": {"standings --aliases " + aliases + " " + examples + "club", ".bar rect"},
		"hero":      {"standings --by bb_per_100 " + examples + "sessions", "polyline"},
		"results":   {"results " + examples + "nights " + examples + "season.csv", ".places"},
		"league":    {"league --best 2 " + examples + "nights", ".places"},
		"export":    {"export players --top 6 " + examples + "club", ".card"},
		"equity":    {"equity --board 2c7d9h AhKh QQ+", "td"},
	}
	for name, report := range reports {
		_ = showdown(t, append(strings.Fields(report.command), "-o", filepath.Join(dir, name+".html"))...).Run() // an audit may find a fault
	}
	// A reason is never in a part of its table that must be scrolled to, and it has room for some words in each line.
	const showsReasons = `[...document.querySelectorAll("td.reason:not(:empty)")].every((reason) => reason.getBoundingClientRect().right <= innerWidth && reason.offsetWidth > 170)`
	forEachBrowser(t, func(t *testing.T, b browser) {
		for name, report := range reports {
			b.open("file://" + filepath.Join(dir, name+".html"))
			b.checkLayout(name, showsReasons)
			if !b.holds(`document.querySelector("` + report.has + `") && !document.querySelector("img, script") && !performance.getEntriesByType("resource").length`) {
				t.Errorf("the report of %s has no %s, or has more than itself", name, report.has)
			}
			if name == "rank" {
				b.waitForText("main", markup)
			}
		}
	})
}
