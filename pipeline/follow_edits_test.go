package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/showdown/showdown/pipeline/internal/disk"
)

// endsWith waits for the job to fail, with a message that has all the parts.
func (j *liveJob) endsWith(parts ...string) {
	j.t.Helper()
	eventually(j.t, "the end of the job", j.hasEnded)
	for _, part := range parts {
		if j.err == nil || !strings.Contains(j.err.Error(), part) {
			j.t.Errorf("the job ended with %v, which lacks %q", j.err, part)
		}
	}
}

func (j *liveJob) reads(records int) {
	j.t.Helper()
	j.comesTo(&j.read, records, "records")
}

func (j *liveJob) setsAside(files int) {
	j.t.Helper()
	j.comesTo(&j.aside, files, "files that are set aside")
}

func (j *liveJob) comesTo(count *atomic.Int64, want int, noun string) {
	j.t.Helper()
	eventually(j.t, fmt.Sprint(want, " ", noun), func() bool {
		if j.hasEnded() {
			j.t.Fatalf("the job ended with %v", j.err)
		}
		return count.Load() == int64(want)
	})
}

// followsTheEdit waits until a job that has met an edit shows the batch ranking of its files as they now are.
func (j *liveJob) followsTheEdit(log *logBuffer, config Config) {
	j.t.Helper()
	eventually(j.t, "a restart", func() bool { return log.has("has been edited, so all files are read again") || j.hasEnded() })
	config.Top, config.Checkpoint = 20, ""
	ranking, batch, err := rankToString(config)
	must(j.t, err)
	j.reads(int(batch.Read))
	j.shows(strings.Join(strings.Fields(ranking), " "))
}

func (j *liveJob) hasEnded() bool {
	select {
	case <-j.ended:
		return true
	default:
		return false
	}
}

// tableOf has amy's four kings in the middle of some rows of no worth.
func tableOf(rows int) string {
	var text strings.Builder
	text.WriteString("name,hand,id\n")
	for i := range rows {
		if i == rows/2 {
			text.WriteString("amy,KKKK3,a\n")
		} else {
			fmt.Fprintf(&text, "p%06d,23457,%d\n", i, i)
		}
	}
	return text.String()
}

func saveByRename(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.Rename(writeFile(t, t.TempDir(), "new", text), path))
}

// age makes a file look as if it had rested, so that a job that starts need not wait for that.
func age(t *testing.T, path string, by time.Duration) {
	t.Helper()
	must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-by)))
}

var corrections = map[string]func(text string) string{
	"same size": func(text string) string { return strings.Replace(text, "KKKK3", "KKQ43", 1) },
	"longer":    func(text string) string { return strings.Replace(text, "amy", "amelia", 1) },
	"and grown": func(text string) string { return strings.Replace(text, "KKKK3", "KKQ43", 1) + "bo,AAKKQ,b\n" },
	"removed":   func(text string) string { return strings.Replace(text, "amy,KKKK3,a\n", "", 1) },
	"truncated": func(text string) string { return strings.Split(text, "amy")[0] },
}

func TestACorrectionWhileTheFollowerIsDownIsFollowed(t *testing.T) {
	t.Parallel()
	for name, correct := range corrections {
		for _, rows := range []int{2, 30, 3000} {
			for question, config := range map[string]Config{"plain": {}, "distinct": {Distinct: []string{"id"}}, "filtered": {AtLeast: "four-of-a-kind"}} {
				t.Run(fmt.Sprint(name, " of ", rows, ", ", question), func(t *testing.T) {
					t.Parallel()
					path := writeFile(t, t.TempDir(), "a.csv", tableOf(rows))
					var log logBuffer
					config.Inputs, config.Checkpoint, config.Logger = []string{path}, t.TempDir(), log.warnings()
					job := startFollowing(t, config)
					job.reads(rows)
					job.stop()
					saveByRename(t, path, correct(tableOf(rows)))
					age(t, path, time.Minute)
					if job = startFollowing(t, config); question == "filtered" && rows < 3000 { // Nothing that was read shows that it is the same file.
						job.endsWith(path, "if it is a new file", "--checkpoint")
					} else {
						job.followsTheEdit(&log, config)
					}
				})
			}
		}
	}
}

func TestARunningFollowerFollowsACorrection(t *testing.T) {
	t.Parallel()
	overwrite := func(t *testing.T, path, text string) {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		must(t, err)
		_, err = file.WriteString(text)
		must(t, errors.Join(err, file.Close()))
	}
	withBackup := func(suffix string) func(*testing.T, string, string) {
		return func(t *testing.T, path, text string) {
			must(t, os.Rename(path, path+suffix))
			saveByRename(t, path, text)
		}
	}
	for name, edit := range map[string]struct {
		rows       int
		correction string
		save       func(t *testing.T, path, text string)
	}{
		"in-place":       {3000, "same size", overwrite},
		"large":          {300_000, "and grown", overwrite},
		"renamed":        {5, "longer", saveByRename},
		"only-row":       {1, "same size", saveByRename},
		"no-row-left":    {1, "removed", saveByRename},
		"no-row-alike":   {5, "removed", func(t *testing.T, path, text string) { saveByRename(t, path, strings.ReplaceAll(text, "p0", "P0")) }},
		"editors-backup": {1, "same size", withBackup("~")},
		"users-backup":   {5, "removed", withBackup(".1")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var log logBuffer
			path := writeFile(t, t.TempDir(), "a.csv", tableOf(edit.rows))
			config := Config{Inputs: []string{path}, Logger: log.warnings()}
			job := startFollowing(t, config)
			job.reads(edit.rows)
			if edit.save(t, path, corrections[edit.correction](tableOf(edit.rows))); name == "no-row-alike" || edit.rows == 1 { // It shares no record with the old file.
				job.endsWith(path, "if it is a new file")
			} else {
				job.followsTheEdit(&log, config)
			}
		})
	}
}

func TestACorrectionUnderAnotherNameIsFollowed(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]func(t *testing.T, path string){
		"moved aside meanwhile": func(t *testing.T, path string) {
			must(t, os.Rename(path, path+".aside"))
			saveByRename(t, path, corrections["longer"](tableOf(3000)))
			time.Sleep(time.Second)
			must(t, os.Remove(path+".aside"))
		},
		"saved as": func(t *testing.T, path string) {
			must(t, os.Remove(path))
			saveByRename(t, path+".csv", corrections["removed"](tableOf(3000)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			path := writeFile(t, dir, "a.csv", tableOf(3000))
			var log logBuffer
			config := Config{Inputs: []string{dir}, Logger: log.warnings()}
			job := startFollowing(t, config)
			job.reads(3000)
			edit(t, path)
			job.followsTheEdit(&log, config)
		})
	}
}

func TestACorrectedHistoryIsFollowed(t *testing.T) {
	t.Parallel()
	history := readFile(t, "../docs/examples/club/north.txt")
	for wrong, right := range map[string]string{"Amy": "Zed", "#2001": "#2009"} {
		path := writeFile(t, t.TempDir(), "a.txt", history)
		age(t, path, time.Minute)
		config := Config{Inputs: []string{path}, Format: "csv", Columns: []string{"name"}}
		ranking := mustRank(t, config)
		config.Checkpoint = t.TempDir()
		job := startFollowing(t, config)
		job.shows(strings.Join(strings.Fields(ranking), " "))
		job.stop()
		saveByRename(t, path, strings.ReplaceAll(history, wrong, right))
		age(t, path, time.Minute)
		var log logBuffer
		config.Logger = log.warnings()
		startFollowing(t, config).followsTheEdit(&log, config)
	}
}

func TestADealThatIsCutBetweenItsPayoutsWaitsForHours(t *testing.T) {
	t.Parallel()
	history := readFile(t, "../docs/examples/club/north.txt")
	cut := strings.Index(history, "Amy collected $177")
	config := Config{Inputs: []string{"../docs/examples/club/north.txt"}, Format: "csv", Columns: []string{"name", "won"}}
	ranking := mustRank(t, config)
	path := writeFile(t, t.TempDir(), "a.txt", history[:cut])
	age(t, path, 2*time.Hour)
	var log logBuffer
	config.Inputs, config.Logger = []string{path}, log.warnings()
	job := startFollowing(t, config)
	eventually(t, "the warning", func() bool { return log.has("waits for more text") })
	job.shows("name,won")
	appendTo(t, path, history[cut:])
	job.shows(strings.Join(strings.Fields(ranking), " "))
	job.stop()
}

func TestMoreTextOnALineThatWasTakenIsACorrection(t *testing.T) {
	t.Parallel()
	for more, isCorrection := range map[string]bool{"2\n": true, "\r\nbo,AAKKJ,1\n": false} {
		path := writeFile(t, t.TempDir(), "a.csv", "name,hand,table\namy,AAKKQ,1")
		age(t, path, 2*time.Hour)
		config := Config{Inputs: []string{path}, Format: "csv", Columns: []string{"name", "table"}, Checkpoint: t.TempDir()}
		job := startFollowing(t, config)
		job.shows("name,table amy,1")
		job.stop()
		appendTo(t, path, more)
		age(t, path, time.Minute)
		if job = startFollowing(t, config); isCorrection {
			job.shows("name,table amy,12")
		} else {
			job.shows("name,table amy,1 bo,1")
		}
	}
}

func TestATableThatIsSavedAgainWithMoreRowsIsFollowed(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a.csv", "a.parquet", "a.xlsx", "a.csv.gz"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), name)
			save := func(text string) { // the best hand comes first, and the worst last
				_, err := Rank(t.Context(), Config{Inputs: []string{writeFile(t, t.TempDir(), "in.csv", text)}, Output: path, Columns: []string{"name", "hand", "id"}})
				must(t, err)
			}
			text := tableOf(500)
			save(text)
			config := Config{Inputs: []string{path}, Where: []string{`name != "p000001"`}, Distinct: []string{"id"}}
			job := startFollowing(t, config)
			job.reads(500)
			save(text + "bo,KKKKQ,b\nzed,23457,z\n")
			job.reads(1002)
			if job.stop(); !strings.HasPrefix(readFile(t, job.board), "bo\namy\np000000\np000002\n") {
				t.Errorf("got %s", readFile(t, job.board))
			}
		})
	}
}

func TestAMendedRecordCountsAndIsNoLongerListed(t *testing.T) {
	t.Parallel()
	for _, rows := range []int{4, 3000} {
		var log logBuffer
		path := writeFile(t, t.TempDir(), "a.csv", strings.Replace(tableOf(rows), "KKKK3", "KKKK", 1))
		config := Config{Inputs: []string{path}, Checkpoint: t.TempDir(), Rejects: filepath.Join(t.TempDir(), "rejects"), Logger: log.warnings()}
		job := startFollowing(t, config)
		job.reads(rows)
		job.stop()
		saveByRename(t, path, tableOf(rows))
		age(t, path, time.Minute)
		job = startFollowing(t, config)
		job.followsTheEdit(&log, Config{Inputs: config.Inputs})
		if summary := job.stop(); summary.Rejected != 0 || readFile(t, config.Rejects) != "" {
			t.Errorf("got %+v, and the rejects %s", summary, readFile(t, config.Rejects))
		}
		job = startFollowing(t, config)
		job.reads(rows)
		if summary := job.stop(); summary.Resumed != int64(rows) {
			t.Errorf("the checkpoint after the edit gave %+v", summary)
		}
	}
}

func TestAnArchiveThatIsMadeAgainIsFollowed(t *testing.T) {
	t.Parallel()
	var log logBuffer
	path := writeFile(t, t.TempDir(), "a.zip", zipped(t, map[string]string{"a.csv": tableOf(3)}))
	config := Config{Inputs: []string{path}, Logger: log.warnings()}
	job := startFollowing(t, config)
	job.reads(3)
	saveByRename(t, path, zipped(t, map[string]string{"a.csv": tableOf(5)}))
	job.followsTheEdit(&log, config)
}

// To read the files again would lose the records of one that is no longer among them.
func TestAnEditEndsABoardThatRestsOnAFileThatIsGone(t *testing.T) {
	t.Parallel()
	for want, edited := range map[string]string{"add --distinct": strings.Replace(tableOf(3), "\n", "\nbo,AAKKQ,b\n", 1), "cannot take them back": corrections["longer"](tableOf(3))} {
		for _, leave := range []func(string) error{os.Remove, func(path string) error { return os.Rename(path, path+".1") }} {
			dir := t.TempDir()
			path, gone := writeFile(t, dir, "a.csv", tableOf(3)), writeFile(t, dir, "b.csv", "name,hand\ncy,A2345\n")
			config := Config{Inputs: []string{filepath.Join(dir, "*.csv")}, Checkpoint: t.TempDir()}
			job := startFollowing(t, config)
			job.reads(4)
			job.stop()
			must(t, leave(gone))
			saveByRename(t, path, edited)
			age(t, path, time.Minute)
			startFollowing(t, config).endsWith(path, want)
		}
	}
}

func TestAFileThatWasEmptiedIsANewOne(t *testing.T) {
	t.Parallel()
	var log logBuffer
	path := writeFile(t, t.TempDir(), "a.csv", tableOf(1))
	job := startFollowing(t, Config{Inputs: []string{path}, Logger: log.warnings()})
	job.reads(1)
	must(t, os.Truncate(path, 0))
	time.Sleep(2 * time.Second)
	saveByRename(t, path, "name,hand,id\nbo,KKKKQ,b\n")
	job.shows("bo amy")
	if !log.has("is read as a new file") {
		t.Error("there was no warning")
	}
}

// A countingFS counts the bytes that are read.
type countingFS struct {
	disk.System
	bytes *atomic.Int64
}

type countingFile struct {
	disk.File
	bytes *atomic.Int64
}

func (c countingFS) OpenFile(name string, flag int, perm fs.FileMode) (disk.File, error) {
	file, err := c.System.OpenFile(name, flag, perm)
	if err != nil || filepath.Ext(name) != ".csv" {
		return file, err
	}
	return countingFile{file, c.bytes}, nil
}

func (c countingFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.File.ReadAt(p, offset)
	c.bytes.Add(int64(n))
	return n, err
}

func TestAGrowingFileIsNotReadWholeAtEachChange(t *testing.T) {
	t.Parallel()
	const rows, changes = 400, 10
	text := "name,hand,note\n" + strings.Repeat("amy,23457,"+strings.Repeat("n", 100_000)+"\n", rows)
	path := writeFile(t, t.TempDir(), "a.csv", text)
	var read atomic.Int64
	job := startFollowing(t, Config{Inputs: []string{path}, fs: countingFS{bytes: &read}})
	job.reads(rows)
	read.Store(0)
	for i := range changes {
		appendTo(t, path, "bo,AAKKQ,\n")
		job.reads(rows + i + 1)
	}
	if job.stop(); read.Load() == 0 || read.Load() > int64((changes-1)*len(text)) {
		t.Errorf("%d changes made it read %d bytes of a file of %d", changes, read.Load(), len(text))
	}
}

func TestFollowReadsAnArchiveThatComesLaterOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const old = "name,hand\namy,AAKKQ\n"
	path := writeFile(t, dir, "a.csv", old)
	config := Config{Inputs: []string{dir}, Checkpoint: t.TempDir()}
	job := startFollowing(t, config)
	job.shows("amy")

	late := writeFile(t, dir, "late.zip", zipped(t, map[string]string{"a.csv": old + "bo,AAKKJ\n", "b.csv": "name,hand\ncy,2479Q\n"}))
	must(t, os.Remove(path))
	job.shows("amy bo cy")
	job.stop()

	must(t, os.Rename(late, filepath.Join(dir, "renamed.zip")))
	writeFile(t, dir, "z.csv", "name,hand\ndi,2479J\n")
	job = startFollowing(t, config)
	job.shows("amy bo cy di")
	if read := job.stop().Read; read != 4 {
		t.Errorf("read %d", read)
	}
}
