package pipeline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each of these versions wrote its checkpoints from the same season as version 1 did, after the early file.
func forEachLaterVersion(t *testing.T, test func(*testing.T)) {
	for _, version := range []string{"v2", "v3", "v4"} {
		t.Run(version, func(t *testing.T) {
			stored, err := filepath.Abs("testdata/checkpoint-" + version)
			must(t, err)
			enterSeason(t)
			must(t, os.CopyFS("stored", os.DirFS(stored)))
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
	stored, err := filepath.Abs("testdata/checkpoint-v4")
	must(t, err)
	enterSeason(t)
	must(t, os.CopyFS("stored", os.DirFS(stored)))
	config := Config{Inputs: seasonFiles}
	want, _ := exportOf("players").text(t, config)
	config.Checkpoint = "stored/players"
	if got, summary := exportOf("players").text(t, config); got != want || summary.Resumed != 75 {
		t.Errorf("got %+v\n%s", summary, got)
	}
}
