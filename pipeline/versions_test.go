package pipeline

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func enterVersion(t *testing.T, version string) {
	stored, err := filepath.Abs("testdata/checkpoint-" + version)
	must(t, err)
	enterSeason(t)
	must(t, os.CopyFS("stored", os.DirFS(stored)))
}

// Each of these versions wrote its checkpoints from the same season as version 1 did, after the early file.
func forEachLaterVersion(t *testing.T, test func(*testing.T)) {
	for _, version := range []string{"v2", "v3", "v4", "v5", "v6"} {
		t.Run(version, func(t *testing.T) {
			enterVersion(t, version)
			test(t)
		})
	}
}

func TestJobsOfLaterVersionsResume(t *testing.T) {
	forEachLaterVersion(t, func(t *testing.T) {
		for name, c := range map[string]struct {
			job     dealsJob
			config  Config
			resumed int64
		}{
			"audit":     {Audit, Config{All: true}, 75},
			"standings": {Standings, Config{Aliases: "aliases.csv", Window: "1h"}, 75},
			"hands":     {Rank, Config{GroupBy: "players:number", TieBreak: []string{"pot:desc"}, Format: "tsv"}, 150},
		} {
			c.config.Inputs = seasonFiles
			want, whole := c.job.text(t, c.config)
			c.config.Checkpoint = "stored/" + name
			if got, summary := c.job.text(t, c.config); got != want || summary.Resumed != c.resumed || summary.Duplicates != whole.Duplicates {
				t.Errorf("%s: got %+v\n%s", name, summary, got)
			}
		}
	})
}

// The early file is gone, and the late one repeats nine of its deals.
func TestLiveBoardsOfLaterVersionsResume(t *testing.T) {
	forEachLaterVersion(t, func(t *testing.T) {
		config := Config{Inputs: seasonFiles, Window: "1h", GroupBy: "table", Top: 3}
		want := mustRank(t, config)
		must(t, os.Mkdir("in", 0o700))
		writeFile(t, "in", "late.txt", readFile(t, seasonFiles[1]))
		config.Inputs, config.Checkpoint = []string{"in"}, "stored/wall"
		job := startFollowing(t, config)
		job.shows(strings.Join(strings.Fields(want), " "))
		if summary := job.stop(); summary.Resumed != 150 {
			t.Errorf("got %+v", summary)
		}
	})
}

func TestAnExportOfVersion4Resumes(t *testing.T) {
	enterVersion(t, "v4")
	config := Config{Inputs: seasonFiles}
	want, _ := exportOf("players").text(t, config)
	config.Checkpoint = "stored/players"
	if got, summary := exportOf("players").text(t, config); got != want || summary.Resumed != 75 {
		t.Errorf("got %+v\n%s", summary, got)
	}
}

// Version 4 stored nothing to draw a line from.
func TestAPageOfVersion4ResumesWithNoLines(t *testing.T) {
	enterVersion(t, "v4")
	config := Config{Inputs: seasonFiles, Format: "html"}
	want, _ := dealsJob(Standings).text(t, config)
	config.Checkpoint = "stored/page"
	got, summary := dealsJob(Standings).text(t, config)
	if _, table, _ := strings.Cut(want, "<table"); !strings.HasSuffix(got, table) || table == "" || summary.Resumed != 75 || strings.Contains(got, "<polyline") {
		t.Errorf("got %+v\n%s", summary, got)
	}
}

func TestAPageWithFiguresOfVersion5Resumes(t *testing.T) {
	enterVersion(t, "v5")
	config := Config{Inputs: seasonFiles, Columns: strings.Fields("name net bb_per_100 vpip wsd rake"), Format: "html"}
	want, _ := dealsJob(Standings).text(t, config)
	config.Checkpoint = "stored/page"
	// It stored no dates, and the dates of the deals that are left would be wrong.
	want = regexp.MustCompile(`<dt>Dates.*?</dd>`).ReplaceAllString(want, "")
	if got, summary := dealsJob(Standings).text(t, config); got != want || summary.Resumed != 75 || !strings.Contains(got, "<polyline") {
		t.Errorf("got %+v\n%s", summary, got)
	}
}

// Version 5 stored neither the table, the deal nor the time of a hand.
func TestAPageOfHandsResumes(t *testing.T) {
	for version, columns := range map[string]string{"v5": "place name hand board category", "v6": "place name hand board description table deal time"} {
		t.Run(version, func(t *testing.T) {
			enterVersion(t, version)
			config := Config{Inputs: seasonFiles, Format: "html"}
			whole := mustRank(t, config)
			config.Checkpoint = "stored/ranking"
			got, summary := dealsJob(Rank).text(t, config)
			const names = `data-label="(?:place|name)">(.*?)</td>`
			if summary.Resumed != 150 || !slices.Equal(onPage(got, names), onPage(whole, names)) || (got == whole) != (version == "v6") ||
				strings.Join(onPage(got, `<th class="[a-z]*">(.*?)<`), " ") != columns {
				t.Errorf("got %+v\n%s", summary, got)
			}
		})
	}
}

// The checkpoint holds a table, two summaries, and the first deal of a tournament that ends in the last file.
var (
	leagueFiles   = []string{"stored/tournaments/club.csv", "stored/tournaments/early.txt", "stored/tournaments/late.txt"}
	leagueColumns = strings.Fields("name site tournaments titles points prizes bounties knockouts profit")
)

func TestALeagueOfVersion5Resumes(t *testing.T) {
	enterVersion(t, "v5")
	for _, file := range leagueFiles {
		must(t, os.Chtimes(file, time.Time{}, time.Unix(1e9, 0)))
	}
	config := Config{Inputs: leagueFiles, Best: 2, Columns: leagueColumns}
	want, _ := dealsJob(League).text(t, config)
	config.Checkpoint = "stored/league"
	if got, summary := dealsJob(League).text(t, config); got != want || summary.Resumed != 12 || !strings.Contains(got, "\nAda,pokerstars,2,2,34.64,") {
		t.Errorf("got %+v\n%s", summary, got)
	}
}
