package pipeline

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/disk"
)

// A dealer makes files of hands, in which no name comes twice.
type dealer struct {
	t      *testing.T
	random *rand.Rand
	dealt  int
}

// file returns a table in the format that an extension tells. Each has one of the best hands, so the board shows whether it was read.
func (d *dealer) file(extension string) string {
	var text strings.Builder
	text.WriteString("name,hand,table,time\n")
	for i := range 1500 {
		hand := []byte("AAAAK")
		for at := 0; i > 0 && at < len(hand); at++ {
			hand[at] = "23456789TJQ"[2*at+d.random.IntN(3)]
		}
		d.dealt++
		fmt.Fprintf(&text, "p%d,%s,t%d,2026-03-01T1%d:00:00Z\n", d.dealt, hand, d.random.IntN(3), d.random.IntN(2))
	}
	if extension == ".zip" {
		return zipped(d.t, map[string]string{"a.csv": text.String()})
	}
	dir := d.t.TempDir()
	path := filepath.Join(dir, "out"+extension)
	_, err := Rank(d.t.Context(), Config{Inputs: []string{writeFile(d.t, dir, "in.csv", text.String())}, Output: path, Columns: strings.Fields("name hand table time")})
	must(d.t, err)
	return readFile(d.t, path)
}

// strays returns files that are no input, and files that are damaged after their first records.
func (d *dealer) strays() map[string]string {
	noise := make([]byte, 5000)
	for i := range noise {
		noise[i] = byte(d.random.Uint32())
	}
	files := map[string]string{
		"notes.txt": "Ask about the chairs\nand the rake\n\nand more\n", "todo": "call back", "Thumbs.db": "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00" + string(noise),
		"logo.png": "\x89PNG\r\n\x1a\n\x00", "noise.bin": string(noise), "settings.json": `{"volume": 3}`, "prices.csv": "drink,price\ntea,2\n", "text.parquet": "name,hand\n", "text.zip": "hello\n",
		"text.csv.gz": "\x1f\x8b?", "line.txt": strings.Repeat("x", 2<<20),
		"array.json": "[" + strings.ReplaceAll(d.file(".jsonl"), "\n", ",\n") + `{"name": oops}]`,
	}
	for _, extension := range []string{".csv.gz", ".jsonl.zst", ".parquet", ".xlsx", ".zip"} {
		whole := d.file(extension)
		files["cut"+extension] = whole[:len(whole)*(60+d.random.IntN(39))/100]
		changed := []byte(d.file(extension))
		changed[len(changed)*(50+d.random.IntN(20))/100] ^= 0x55
		files["changed"+extension] = string(changed)
	}
	return files
}

func TestABoardAmongStrayFilesEqualsTheBatchOfTheGoodFiles(t *testing.T) {
	t.Parallel()
	for seed, question := range []Config{
		{Top: 40},
		{Top: 15, Window: "1h", GroupBy: "table", Rules: "suitless"},
		{Top: 20, GroupBy: "table,time", Distinct: []string{"name"}},
	} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			d, dir, good := &dealer{t: t, random: rand.New(rand.NewPCG(uint64(seed), 29))}, t.TempDir(), t.TempDir()
			strays := d.strays()
			var first, later []func()
			for _, name := range slices.Sorted(maps.Keys(strays)) {
				first = append(first, func() { writeFile(t, dir, name, strays[name]) })
			}
			for _, extension := range []string{".csv", ".jsonl", ".csv.gz", ".jsonl.zst", ".parquet", ".xlsx", ".zip"} {
				whole, stalled := d.file(extension), d.file(extension)
				writeFile(t, good, "whole"+extension, whole)
				writeFile(t, good, "stalled"+extension, stalled)
				path, cut := filepath.Join(dir, "stalled"+extension), 100+d.random.IntN(len(stalled)-100)
				first = append(first, func() { writeFile(t, dir, "whole"+extension, whole) }, func() { appendTo(t, path, stalled[:cut]) })
				later = append(later, func() { appendTo(t, path, stalled[cut:]) })
			}
			member := d.file(".csv")
			writeFile(t, good, "member.csv", member)
			mixed := zipped(t, map[string]string{"README.md": "Hands of March\n", "a.csv": member})
			first = append(first, func() { writeFile(t, dir, "mixed.zip", mixed) })
			mended := d.file(".csv.gz")
			writeFile(t, good, "mended.csv.gz", mended)
			later = append(later, func() { saveByRename(t, filepath.Join(dir, "changed.csv.gz"), mended) }, func() { must(t, os.Remove(filepath.Join(dir, "notes.txt"))) })

			var log logBuffer
			question.Format, question.Inputs = "csv", []string{good}
			want, batch, err := rankToString(question)
			must(t, err)
			question.Inputs, question.Checkpoint, question.Logger = []string{dir}, t.TempDir(), log.warnings()
			question.resize = func(b *budget.Budget) { b.ChunkSize = 4 << 10 }

			// Some files are there before the job is planned.
			var job *liveJob
			d.random.Shuffle(len(first), func(i, j int) { first[i], first[j] = first[j], first[i] })
			for i, drop := range first {
				if i == len(first)/2 {
					job = startFollowing(t, question)
				}
				drop()
				time.Sleep(time.Duration(d.random.IntN(40)) * time.Millisecond)
			}
			const stalledBinaries, badMembers = 5, 1
			job.setsAside(len(strays) + stalledBinaries + badMembers)
			if seed == 1 {
				job.stop()
				job = startFollowing(t, question)
			}
			for _, change := range later {
				change()
			}
			job.reads(int(batch.Read))
			job.shows(strings.Join(strings.Fields(want), " "))
			job.setsAside(len(strays) + badMembers - 2)
			if summary := job.stop(); summary.Read != batch.Read || summary.Rejected != 0 {
				t.Errorf("got %+v, want %d good records", summary, batch.Read)
			}
			for name := range strays {
				if !log.has("set aside until it changes: " + filepath.Join(dir, name)) {
					t.Errorf("the log does not name %s", name)
				}
			}
		})
	}
}

func TestABadRecordIsSkippedUnlessFailIsTyped(t *testing.T) {
	t.Parallel()
	path := writeFile(t, t.TempDir(), "a.csv", "name,hand\nbad,A\namy,AAKKQ\n")
	job := startFollowing(t, Config{Inputs: []string{path}})
	job.shows("amy")
	if summary := job.stop(); summary.Rejected != 1 || summary.SetAside != 0 {
		t.Errorf("got %+v", summary)
	}
	for name, text := range map[string]string{"a.csv": "name,hand\nbad,A\n", "notes.txt": "the chairs\n", "a.csv.gz": "\x1f\x8b?", "a.zip": "hello"} {
		dir := t.TempDir()
		age(t, writeFile(t, dir, name, text), time.Minute)
		startFollowing(t, Config{Inputs: []string{dir}, OnError: "fail"}).endsWith(name)
	}
}

func TestStrayFilesDoNotChooseTheRules(t *testing.T) {
	t.Parallel()
	const history = "../docs/examples/club/north.txt"
	for _, restarts := range []bool{false, true} {
		dir := t.TempDir()
		writeFile(t, dir, "bad.json", `{"name":"amy","hand":"A"}`+"\n")
		age(t, writeFile(t, dir, "notes.txt", "the chairs\n"), time.Minute)
		config := Config{Inputs: []string{history}, Format: "csv"}
		want := mustRank(t, config)
		config.Inputs, config.Checkpoint, config.Rejects = []string{dir}, t.TempDir(), filepath.Join(t.TempDir(), "rejects")
		job := startFollowing(t, config)
		job.reads(1)
		if restarts {
			job.stop()
		}
		writeFile(t, dir, "north.txt", readFile(t, history)+"\n\n")
		if restarts {
			job = startFollowing(t, config)
		}
		job.shows(strings.Join(strings.Fields(want), " "))
		job.setsAside(1)
		if summary := job.stop(); summary.Rejected != 1 || strings.Count(readFile(t, config.Rejects), "\n") != 1 {
			t.Errorf("got %+v, and the rejects %s", summary, readFile(t, config.Rejects))
		}
	}
}

func TestAHistoryAmongOtherHandsIsSetAside(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := writeFile(t, dir, "a.txt", "amy AAKKQ\n")
	job := startFollowing(t, Config{Inputs: []string{dir}})
	job.shows("amy")
	writeFile(t, dir, "north.txt", readFile(t, "../docs/examples/club/north.txt"))
	job.setsAside(1)
	appendTo(t, path, "bo KKKK3\n")
	job.shows("bo amy")
}

// A lockingFS refuses to open any CSV file while it is locked.
type lockingFS struct {
	disk.System
	locked *atomic.Bool
}

func (l lockingFS) OpenFile(name string, flag int, perm fs.FileMode) (disk.File, error) {
	if filepath.Ext(name) == ".csv" && l.locked.Load() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return l.System.OpenFile(name, flag, perm)
}

func TestALockedFileIsTriedAgainThoughItDoesNotChange(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	age(t, writeFile(t, dir, "a.csv", "name,hand\namy,AAKKQ\n"), time.Minute)
	var locked atomic.Bool
	locked.Store(true)
	job := startFollowing(t, Config{Inputs: []string{dir}, fs: lockingFS{locked: &locked}})
	job.setsAside(1)
	locked.Store(false)
	job.shows("amy")
	job.setsAside(0)
}
