package pipeline

import (
	"errors"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// onPage returns the text of the pattern's groups in each match, without tags.
func onPage(page, pattern string) (texts []string) {
	tags := regexp.MustCompile(`<[^>]*>`)
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		texts = append(texts, html.UnescapeString(tags.ReplaceAllString(strings.Join(match[1:], ": "), "")))
	}
	return texts
}

const factPattern, clubFolder = `<dt>(.*?)</dt><dd>(.*?)</dd>`, "../docs/examples/club"

func TestAReportSaysWhatItCovers(t *testing.T) {
	table := func(times ...string) []string {
		return []string{writeFile(t, t.TempDir(), "hands.csv", "name,hand,time,timestamp\namy,AAKKQ,"+strings.Join(times, ",\nbo,2479Q,")+",\n")}
	}
	for _, c := range []struct {
		job    dealsJob
		config Config
		want   string
	}{
		{Rank, Config{
			Inputs: []string{clubFolder + "/"}, TimeZone: "America/New_York", Where: []string{"pot >= 100"}, AtLeast: "full-house", BestPerPlayer: true,
			Window: "15m", GroupBy: "table", TieBreak: []string{"time", "pot:desc"}, Top: 2, WithTies: true,
		}, `Dates: Sun 1 Mar 2026, 20:15 (America/New_York)|Input: club|Filters: Full house or better; only where pot is at least 100; only each player's best hand|` +
			`Groups: One for each 15 minutes and table|Order: Best hand first; equal hands by time (earliest first), then pot (highest first)|` +
			`Rows: The first 2 of each group, and any that are tied with the last`},
		{Rank, Config{Inputs: table("2026-03-04", "", "2025-12-31 23:00")}, "Dates: Wed 31 Dec 2025 to Wed 4 Mar 2026 (UTC)|Input: hands.csv|Order: Best hand first"},
		{Rank, Config{Inputs: table("2026-03-04", "soon", "\xff")}, "Dates: Not known, since some times could not be read|Input: hands.csv|Order: Best hand first"},
		{Standings, Config{Inputs: []string{clubFolder}, By: "wins:asc", Having: []string{"deals > 1"}},
			"Dates: Mon 2 Mar 2026, 01:15 to 02:05 (UTC)|Input: club|Filters: Only players for whom deals is more than 1|Order: By wins (lowest first)"},
		{League, Config{Inputs: []string{"../docs/examples/nights", "../docs/examples/season.csv"}},
			"Dates: Fri 9 Jan 2026 to Fri 20 Mar 2026 (UTC)|Input: nights and season.csv|Order: By points (highest first)"},
		{Equity, Config{Hands: []string{"AhKh", "QsQd"}, Board: "2c7d9h"}, "Board: 2c7d9h"},
	} {
		c.config.Format, c.config.Title = "html", "The <March> meeting"
		page, _ := c.job.text(t, c.config)
		if got := strings.Join(onPage(page, factPattern), "|"); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
		if titles := onPage(page, `<(?:title|h1)>(.*?)</`); !slices.Equal(titles, []string{c.config.Title, c.config.Title}) {
			t.Errorf("the titles are %q", titles)
		}
	}
}

func TestATitleNeedsAPage(t *testing.T) {
	for _, config := range []Config{{Title: "March"}, {Title: strings.Repeat("é", 121), Format: "html"}} {
		_, _, err := rankToString(config)
		if usage, ok := errors.AsType[*UsageError](err); !ok || usage.Field != "Title" {
			t.Errorf("got %v", err)
		}
	}
}

func TestAPageTellsWhereAHandWasDealt(t *testing.T) {
	const cells = `<td[^>]* data-label="([^"]*)">(.*?)</td>`
	page := mustRank(t, Config{Inputs: []string{clubFolder}, Rules: "holdem", Top: 1, Format: "html"})
	want := "place: 1|name: Amy|hand: QK|board: 9910J2|description: Straight flush, king high|table: North|deal: 2001|time: Mon 2 Mar 2026, 01:15"
	if got := strings.Join(onPage(page, cells), "|"); got != want {
		t.Errorf("got %s", got)
	}
	// Other input shows no column of its own unless that is asked for.
	page = mustRank(t, Config{Inputs: []string{writeFile(t, t.TempDir(), "a.csv", "name,hand,table\namy,AAKKQ,secret\n")}, Format: "html"})
	if got := onPage(page, `<th class="[a-z]*">(.*?)<`); !slices.Equal(got, strings.Fields("place name hand description")) {
		t.Errorf("got %s", got)
	}
}

func TestAnAuditsPagePutsWrongDealsFirst(t *testing.T) {
	const clean = "../codec/internal/history/testdata/pokerstars-cash.txt"
	const cancelled = "../codec/internal/history/testdata/cases/pokerstars-cancelled-one-seat.txt"
	for _, c := range []struct {
		config Config
		want   string
	}{
		{Config{Inputs: []string{clean, clubFolder, cancelled}, All: true}, "1 deal is wrong. 1 deal could not be checked. [2002 900000000003 9001 9002 9003 2001]"},
		{Config{Inputs: []string{clean, clubFolder}, All: true, Window: "1d"}, "1 deal is wrong. [2002 2001 9001 9002 9003]"},
		{Config{Inputs: []string{clean, cancelled}}, "No wrong deal was found. 1 deal could not be checked. [900000000003]"},
		{Config{Inputs: []string{clean, writeFile(t, t.TempDir(), "cut.txt", readFile(t, clubFolder+"/north.txt")[:700])}, OnError: "skip"}, "No wrong deal was found. 1 deal could not be checked. []"},
		{Config{Inputs: []string{cancelled}}, "No deal could be checked. [900000000003]"},
		{Config{Inputs: []string{clean}}, "Nothing is wrong. Every pot was paid as the cards and bets demand. []"},
	} {
		c.config.Format = "html"
		page, _ := dealsJob(Audit).text(t, c.config)
		if got := onPage(page, `<p class="outcome \w+">(.*?)<`)[0] + " [" + strings.Join(onPage(page, `data-label="deal">(.*?)<`), " ") + "]"; got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}
