package pipeline

import (
	"os"
	"strings"
	"testing"
	"time"
)

// The binary of release 7cf85e8 wrote these checkpoints. It had read the early file, of which the late one repeats nine deals.
var seasonFiles = []string{"season/early.txt", "season/late.txt"}

func enterSeason(t *testing.T) {
	storedJob{config: Config{Inputs: seasonFiles}}.enter(t)
	must(t, os.Chtimes(seasonFiles[1], time.Time{}, time.Unix(1e9, 0)))
}

func TestReportsOfVersion1Resume(t *testing.T) {
	for name, c := range map[string]struct {
		job    dealsJob
		config Config
	}{
		"audit":     {Audit, Config{All: true}},
		"standings": {Standings, Config{Aliases: "aliases.csv", Window: "1h"}},
	} {
		t.Run(name, func(t *testing.T) {
			enterSeason(t)
			c.config.Inputs = seasonFiles
			want, _ := c.job.text(t, c.config)
			c.config.Checkpoint = name
			got, summary := c.job.text(t, c.config)
			if got != want || summary.Resumed != 75 || summary.Ranked != 140 || summary.Duplicates != 9 {
				t.Errorf("got %+v\n%s", summary, got)
			}
		})
	}
}

func TestLiveBoardsOfHistoriesOfVersion1Resume(t *testing.T) {
	for name, config := range map[string]Config{
		"wall":          {Window: "1h", GroupBy: "table", Top: 3},
		"wall-distinct": {Top: 5, Distinct: []string{"site", "deal", "name"}, TieBreak: []string{"time"}, Format: "csv"},
	} {
		t.Run(name, func(t *testing.T) {
			enterSeason(t)
			batch := config
			batch.Inputs, batch.Distinct = seasonFiles, []string{"site", "deal", "name"}
			want := mustRank(t, batch)

			// The early file is gone, so its rows can come only from the checkpoint.
			_, unread, _ := strings.Cut(readFile(t, seasonFiles[1]), "PokerStars Hand #5075")
			must(t, os.Mkdir("in", 0o700))
			writeFile(t, "in", "late.txt", "PokerStars Hand #5075"+unread)
			config.Inputs, config.Checkpoint = []string{"in"}, name
			job := startFollowing(t, config)
			job.shows(strings.Join(strings.Fields(want), " "))
			if summary := job.stop(); summary.Resumed != 150 {
				t.Errorf("got %+v", summary)
			}
		})
	}
}

func TestAJobOfVersion1BreaksTiesAsItBegan(t *testing.T) {
	config := storedJob{config: Config{Inputs: []string{"hands.txt"}}}.enter(t)
	config.Inputs, config.TieBreak = []string{writeFile(t, "", "in.csv", "name,hand,at\namy,A2345,9:30\nbo,A2345,10:00\ncy,A2345,$5\n")}, []string{"at"}
	config.Checkpoint, config.Format = "by-class", "names"
	writeFile(t, config.Checkpoint, "showdown.progress", "damaged, so that the job starts again with other flags")
	if got := mustRank(t, config); got != "cy\nbo\namy\n" {
		t.Errorf("got %q", got)
	}
}
