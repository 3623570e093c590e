package pipeline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/showdown/showdown/pipeline/internal/checkpoint"
)

// The oracle is the job on the files without their copies.
func TestCopiesChangeNoRanking(t *testing.T) {
	dir := t.TempDir()
	files := newSeason(600, 40).files(t)
	table := writeFile(t, dir, "rows.txt", generated(t, Tournament{Records: 300, Rules: "holdem"}))
	for _, config := range []Config{
		{}, {Rules: "holdem"}, {Rules: "holdem", Top: 7, WithTies: true}, {Top: 3, Window: "1h"}, {Where: []string{"class < 2500"}, Format: "csv"},
		{Rules: "holdem", BestPerPlayer: true, Format: "csv"}, {Distinct: []string{"category", "name"}, BestPerPlayer: true},
	} {
		others := []string{table, table + "2"}
		writeFile(t, "", others[1], readFile(t, table)) // a table's rows are no deals, and count twice
		if config.Window != "" {
			others = nil
		}
		config.Inputs = append([]string{files[0]}, others...)
		want, once, err := rankToString(config)
		must(t, err)

		config.Inputs, config.Workers, config.resize = append(config.Inputs, files[1]), 3, tiny
		got, summary, err := rankToString(config)
		if err != nil || got != want || summary.Ranked != once.Ranked || summary.Read != once.Read+400 {
			t.Errorf("%+v: %v, %+v\n%.300s", config, err, summary, got)
		}
		if config.resize = nil; config.Format != "" {
			checkLikeOneMachine(t, config, 3, dir)
		}
	}
}

func TestCopiesAreKnownAcrossACheckpoint(t *testing.T) {
	files := newSeason(600, 40).files(t)
	config := Config{Inputs: files, Checkpoint: t.TempDir(), Output: filepath.Join(t.TempDir(), "out"), resize: tiny}
	interrupt(t, config)
	summary, err := Rank(t.Context(), config)
	if err != nil || summary.Resumed == 0 || summary.Duplicates != 400 || readFile(t, config.Output) != mustRank(t, Config{Inputs: files[:1]}) {
		t.Errorf("%v, %+v", err, summary)
	}
}

// The second interruption leaves progress of the newest version beside the keys of version 1.
func TestAJobOfVersion1KeepsItsKeysHoweverOftenItResumes(t *testing.T) {
	enterSeason(t)
	config := Config{Inputs: seasonFiles, Checkpoint: "hands", Output: "out"}
	failingJob := config
	failingJob.fs, _ = failing(1, syscall.EIO, func(op, path string) bool { return op == "rename" && filepath.Base(path) == "out" })
	if _, err := Rank(t.Context(), failingJob); !errors.Is(err, syscall.EIO) || !strings.HasPrefix(readFile(t, "hands/"+checkpoint.Progress), fmt.Sprintf(`{"version":%d,`, checkpoint.Version)) {
		t.Fatalf("the job was not interrupted after a checkpoint: %v", err)
	}
	// Version 1 stored the hands without their deals, so the nine deals that both files have count twice.
	late := strings.ReplaceAll(readFile(t, seasonFiles[1]), "Hand #5", "Hand #6")
	want := mustRank(t, Config{Inputs: seasonFiles[:1], Sources: named("late", late)})
	if summary, err := Rank(t.Context(), config); err != nil || summary.Resumed != 298 || readFile(t, "out") != want {
		t.Errorf("%v, %+v", err, summary)
	}
}

func TestALiveBoardCountsADealOnce(t *testing.T) {
	deals := newSeason(300, 9).deals
	for name, config := range map[string]Config{
		"top":       {Top: 4, Format: "csv"},
		"windows":   {Top: 2, WithTies: true, Window: "1h"},
		"by source": {Top: 2, GroupBy: "source"},
		"players":   {Top: 3, BestPerPlayer: true, Distinct: []string{"category"}, Format: "csv"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			config.Inputs = []string{dir}
			batch := func() string { return strings.Join(strings.Fields(mustRank(t, config)), " ") }
			saved := config
			saved.Checkpoint = t.TempDir()

			writeFile(t, dir, "a.txt", strings.Join(deals[:200], ""))
			job := startFollowing(t, saved)
			job.shows(batch())
			writeFile(t, dir, "b.txt", strings.Join(deals[100:], ""))
			job.shows(batch())
			job.stop()

			if config.GroupBy == "source" { // a restart forgets the deals that have no row
				return
			}
			writeFile(t, dir, "c.txt", strings.Join(deals[50:], ""))
			job = startFollowing(t, saved)
			eventually(t, "the copy to be read", func() bool { return job.read.Load() == 2*(200+200+250) })
			job.stop()
			job.shows(batch())
		})
	}
}

func TestAFullerCopyReplacesItsDealOnALiveBoard(t *testing.T) {
	dir := t.TempDir()
	whole, _, _ := strings.Cut(readFile(t, exampleHistory), "PokerStars Hand #1002")
	writeFile(t, dir, "amy.txt", strings.Replace(whole, "mucked [5d Ah]", "mucked", 1))
	job := startFollowing(t, Config{Inputs: []string{dir}, Format: "names"})
	job.shows("Amy")
	writeFile(t, dir, "bo.txt", whole)
	job.shows("Amy Bo: the [2nd]")
}

func TestABoardEndsIfAFullerCopyMakesRoomForAForgottenRow(t *testing.T) {
	dir := t.TempDir()
	const cut = `***** 888poker Hand History for Game 7 *****
$1/$2 Blinds No Limit Holdem - *** 01 03 2026 20:15:00
Table North 6 Max (Real Money)
Seat 1: Amy ( $100 )
Seat 2: Bo ( $100 )
Amy posts small blind [$1]
Bo posts big blind [$2]
** Dealing down cards **
Amy raises [$99]
Bo calls [$98]
** Dealing flop ** [ 9h, 9d, 3s ]
** Dealing turn ** [ 4h ]
** Dealing river ** [ Kd ]
** Summary **
Amy shows [ As, Qc ]
Bo shows [ Ac, Qd ]
Amy collected [ $98 ]
`
	writeFile(t, dir, "cut.txt", cut+"\n\n")
	job := startFollowing(t, Config{Inputs: []string{dir}, Format: "names", Top: 1, Where: []string{"won == 0"}})
	job.shows("Bo")
	job.endsWith(writeFile(t, dir, "whole.txt", cut+"Bo collected [ $98 ]\n\n\n"), "a fuller copy", "start the job again")
}

func TestAnEqualCopyLeavesAFullBoardAsItIs(t *testing.T) {
	dir := t.TempDir()
	whole, _, _ := strings.Cut(readFile(t, "../docs/examples/club/north.txt"), "PokerStars Hand #2002")
	first := writeFile(t, dir, "b.txt", whole)
	job := startFollowing(t, Config{Inputs: []string{dir}, Format: "csv", Columns: []string{"source", "name"}, Top: 1, GroupBy: "source"})
	job.reads(3)
	writeFile(t, dir, "a.txt", whole)
	job.reads(6)
	job.stop()
	job.shows("source,name " + first + ",Amy")
}

func TestBestPerPlayerKnowsUnnamedSeatsOnlyAsHeroOrNobody(t *testing.T) {
	history := readFile(t, "../codec/internal/history/testdata/bovada.txt")
	again := strings.ReplaceAll(history, "Hand #", "Hand #9")
	config := Config{Rules: "holdem", Format: "names", Sources: named("a", history)}
	once := mustRank(t, config)
	moved := strings.NewReplacer("Small Blind", "Big Blind", "Big Blind", "Small Blind").Replace
	config.Sources, config.BestPerPlayer = named("a", history+"\n\n"+moved(again)), true
	got := mustRank(t, config)
	heroes := strings.Count(once, "[ME]")
	if heroes == 0 || strings.Count(got, "[ME]") != 1 || strings.Count(got, "\n") != 1+2*(strings.Count(once, "\n")-heroes) {
		t.Errorf("got %q from two of each of %q", got, once)
	}
}

func TestAVersion1BoardKnowsTheCopiesOfItsRows(t *testing.T) {
	enterSeason(t)
	config := Config{Inputs: seasonFiles, Window: "1h", GroupBy: "table", Top: 3}
	want := mustRank(t, config)
	must(t, os.Mkdir("in", 0o700))
	for i, name := range seasonFiles {
		writeFile(t, "in", fmt.Sprint("copy", i), "\n"+readFile(t, name))
	}
	config.Inputs, config.Checkpoint = []string{"in"}, "wall"
	job := startFollowing(t, config)
	eventually(t, "the copies to be read", func() bool { return job.read.Load() == 150+298 })
	job.stop()
	job.shows(strings.Join(strings.Fields(want), " "))
}

func TestHistoriesAreATableOnATerminal(t *testing.T) {
	for want, config := range map[string]Config{
		"place  name  ":     {Inputs: []string{exampleHistory}},
		"name           ":   {Inputs: []string{exampleHistory}, Rules: "holdem", Columns: []string{"name", "pot"}},
		"rules   place  ":   {Inputs: []string{exampleHistory}, Rules: "auto"},
		"Amy\nBo: the [2nd": {Inputs: []string{exampleHistory}, Format: "names"},
		"Zed\ndev\n":        {Inputs: []string{"../docs/examples/hands.txt"}},
	} {
		config.Terminal = true
		if got := mustRank(t, config); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want it to begin with %q", got, want)
		}
	}
}
