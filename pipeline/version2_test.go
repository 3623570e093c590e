package pipeline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The command wrote these checkpoints from the same season as those of version 1, after its early file.
func enterSeasonOfVersion2(t *testing.T) {
	stored, err := filepath.Abs("testdata/checkpoint-v2")
	must(t, err)
	enterSeason(t)
	must(t, os.CopyFS("v2", os.DirFS(stored)))
}

func TestJobsOfVersion2Resume(t *testing.T) {
	for name, c := range map[string]struct {
		job     dealsJob
		config  Config
		resumed int64
	}{
		"audit":     {Audit, Config{All: true}, 75},
		"standings": {Standings, Config{Aliases: "aliases.csv", Window: "1h"}, 75},
		"hands":     {Rank, Config{GroupBy: "players:number", TieBreak: []string{"pot:desc"}, Format: "tsv"}, 150},
	} {
		t.Run(name, func(t *testing.T) {
			enterSeasonOfVersion2(t)
			c.config.Inputs = seasonFiles
			want, whole := c.job.text(t, c.config)
			c.config.Checkpoint = "v2/" + name
			if got, summary := c.job.text(t, c.config); got != want || summary.Resumed != c.resumed || summary.Duplicates != whole.Duplicates {
				t.Errorf("got %+v\n%s", summary, got)
			}
		})
	}
}

// The early file is gone, and the late one repeats nine of its deals.
func TestALiveBoardOfVersion2Resumes(t *testing.T) {
	enterSeasonOfVersion2(t)
	config := Config{Inputs: seasonFiles, Window: "1h", GroupBy: "table", Top: 3}
	want := mustRank(t, config)
	must(t, os.Mkdir("in", 0o700))
	writeFile(t, "in", "late.txt", readFile(t, seasonFiles[1]))
	config.Inputs, config.Checkpoint = []string{"in"}, "v2/wall"
	job := startFollowing(t, config)
	job.shows(strings.Join(strings.Fields(want), " "))
	if summary := job.stop(); summary.Resumed != 150 {
		t.Errorf("got %+v", summary)
	}
}
