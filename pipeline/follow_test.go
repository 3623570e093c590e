package pipeline

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/disk"
)

// A liveJob follows its inputs, and writes its boards to a file.
type liveJob struct {
	t       *testing.T
	board   string
	read    atomic.Int64
	aside   atomic.Int64
	cancel  func()
	ended   chan struct{}
	summary Summary
	err     error
}

func startFollowing(t *testing.T, config Config) *liveJob {
	j := &liveJob{t: t, board: filepath.Join(t.TempDir(), "board"), ended: make(chan struct{})}
	config.Follow, config.Interval, config.Output, config.Top = true, 10*time.Millisecond, j.board, cmp.Or(config.Top, 20)
	config.Progress = func(p Progress) { j.read.Store(p.Records); j.aside.Store(p.SetAside) }
	var ctx context.Context
	ctx, j.cancel = context.WithCancel(t.Context())
	go func() {
		defer close(j.ended)
		j.summary, j.err = Rank(ctx, config)
	}()
	t.Cleanup(func() { j.cancel(); <-j.ended })
	return j
}

// shows waits for a board of these lines.
func (j *liveJob) shows(want string) {
	j.t.Helper()
	var got string
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		text, err := os.ReadFile(j.board)
		if got = strings.Join(strings.Fields(string(text)), " "); err == nil && got == want {
			return
		}
	}
	j.cancel()
	<-j.ended
	j.t.Fatalf("the board is %q, not %q; %v", got, want, j.err)
}

func (j *liveJob) stop() Summary {
	j.t.Helper()
	j.cancel()
	if <-j.ended; !errors.Is(j.err, context.Canceled) {
		j.t.Fatalf("stopped with %v", j.err)
	}
	return j.summary
}

func appendTo(t *testing.T, path, text string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	must(t, err)
	_, err = file.WriteString(text)
	must(t, errors.Join(err, file.Close()))
}

// A rotatingFS rotates one file just before that is first opened.
type rotatingFS struct {
	disk.System
	path   string
	rotate func()
}

func (r rotatingFS) OpenFile(name string, flag int, perm fs.FileMode) (disk.File, error) {
	if name == r.path {
		r.rotate()
	}
	return r.System.OpenFile(name, flag, perm)
}

func TestFollowStartsWhileAFileIsRotated(t *testing.T) {
	const text = "name,hand,table,seat\na,AAKKQ,t,1\n"
	for rotation, rotate := range map[string]func(from, to string) error{
		"rename": os.Rename,
		"copy and empty": func(from, to string) error {
			return errors.Join(os.WriteFile(to, []byte(text), 0o600), os.Truncate(from, 0))
		},
	} {
		for sought, config := range map[string]Config{"rules": {}, "columns": {Rules: "suitless", GroupBy: "table,seat"}} {
			t.Run(rotation+" while looking for "+sought, func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				path := filepath.Join(dir, "a.csv")
				appendTo(t, path, text)
				config.Inputs, config.Format, config.Columns = []string{dir}, "csv", []string{"name"}
				config.fs = rotatingFS{path: path, rotate: sync.OnceFunc(func() {
					if err := rotate(path, filepath.Join(dir, "old.csv")); err != nil {
						t.Error(err)
					}
				})}
				job := startFollowing(t, config)
				job.shows("name a")
				job.stop()
			})
		}
	}
}

func TestFollowReadsARotatedFileOnce(t *testing.T) {
	t.Parallel()
	copyOf := func(t *testing.T, from, to string, compress bool) {
		var packed bytes.Buffer
		if packed.WriteString(readFile(t, from)); compress {
			packed.Reset()
			packer := gzip.NewWriter(&packed)
			_, err := io.WriteString(packer, readFile(t, from))
			must(t, errors.Join(err, packer.Close()))
		}
		must(t, os.WriteFile(to, packed.Bytes(), 0o600))
	}
	for name, rotate := range map[string]func(t *testing.T, path string){
		"rename": func(t *testing.T, path string) {
			_ = os.Rename(path+".1", path+".2")
			must(t, os.Rename(path, path+".1"))
		},
		"copy and empty": func(t *testing.T, path string) {
			_ = os.Rename(path+".1", path+".2")
			copyOf(t, path, path+".1", false)
			must(t, os.Truncate(path, 0))
		},
		"compress": func(t *testing.T, path string) {
			_ = os.Rename(path+".1.gz", path+".2.gz")
			copyOf(t, path, path+".1.gz", true)
			must(t, os.Remove(path))
		},
	} {
		for _, input := range []string{".", "a.csv", "*.csv"} {
			t.Run(name+" in "+input, func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				path := filepath.Join(dir, "a.csv")
				config := Config{Inputs: []string{filepath.Join(dir, input)}, Checkpoint: t.TempDir()}
				appendTo(t, path, "name,hand\na,AAKKQ\n")
				job := startFollowing(t, config)
				job.shows("a")
				appendTo(t, path, "b,AAKKQ\n")
				rotate(t, path)
				appendTo(t, path, "name,hand\nc,AAKKQ\n")
				job.shows("a b c")
				job.stop()

				appendTo(t, path, "d,AAKKQ\n")
				rotate(t, path)
				appendTo(t, path, "name,hand\ne,AAKKQ\n")
				job = startFollowing(t, config)
				job.shows("a b c d e")
				if summary := job.stop(); summary.Read != 5 || summary.Resumed != 3 {
					t.Errorf("got %+v", summary)
				}
			})
		}
	}
}

func TestFollowWaitsForHalfWrittenDealsInAFolderThatWasEmpty(t *testing.T) {
	dir, history := t.TempDir(), readFile(t, "../docs/examples/club/north.txt")
	config := Config{Inputs: []string{dir}, Format: "csv", Columns: []string{"name", "deal"}, Checkpoint: t.TempDir()}
	job := startFollowing(t, config)
	job.shows("name,deal")
	batch := func(text string) string {
		ranking := mustRank(t, Config{Inputs: []string{writeFile(t, t.TempDir(), "a.txt", text)}, Format: "csv", Columns: config.Columns})
		return strings.Join(strings.Fields(ranking), " ")
	}
	second := strings.LastIndex(history, "PokerStars Hand")
	cut := strings.LastIndex(history, "*** SUMMARY")
	appendTo(t, filepath.Join(dir, "north.txt"), history[:cut])
	job.shows(batch(history[:second]))
	appendTo(t, filepath.Join(dir, "north.txt"), history[cut:])
	job.shows(batch(history))
	job.stop()

	must(t, os.Remove(filepath.Join(dir, "north.txt")))
	startFollowing(t, config).shows(batch(history))
}

func TestFollowReadsAHistoryThatIsSavedAgain(t *testing.T) {
	session := readFile(t, "../codec/internal/history/testdata/ipoker.xml")
	path := writeFile(t, t.TempDir(), "a.xml", session)
	job := startFollowing(t, Config{Inputs: []string{path}})
	ranking, once, err := rankToString(Config{Inputs: []string{path}})
	must(t, err)
	want := strings.Join(strings.Fields(ranking), " ")
	job.shows(want)
	must(t, os.WriteFile(path, []byte(strings.Replace(session, "<general>", "<general> ", 1)), 0o600))
	job.reads(2 * int(once.Read))
	job.stop()
	job.shows(want)
}

func TestFollowCountsLateRecordsAndListsEachRejectOnce(t *testing.T) {
	path := writeFile(t, t.TempDir(), "a.csv", "name,hand,time\na,AAKKQ,2026-03-01\nbad,A,2026-03-01\nb,AAKKQ,2026-03-02\nc,AAKKQ,2026-03-03\n")
	config := Config{Inputs: []string{path}, Window: "1d", Keep: 2, Format: "names", Checkpoint: t.TempDir(), Rejects: filepath.Join(t.TempDir(), "rejects")}
	job := startFollowing(t, config)
	job.shows("b c")
	job.stop()
	appendTo(t, path, "late,KKKK3,2026-03-01\nworse,A,2026-03-02\nd,A2345,2026-03-02\n")
	job = startFollowing(t, config)
	job.shows("d b c")
	if s := job.stop(); s.Read != 7 || s.Late != 1 || s.Ignored != 1 || s.Ranked != 4 || strings.Count(readFile(t, config.Rejects), "\n") != 2 {
		t.Errorf("got %+v and %s", s, readFile(t, config.Rejects))
	}
	config.Follow, config.Top, config.Keep = true, 20, 3
	if _, _, err := rankToString(config); err == nil || !strings.Contains(err.Error(), "--keep was") {
		t.Errorf("got %v", err)
	}
}

func TestSinceSlides(t *testing.T) {
	t.Parallel()
	line := func(name string, ago time.Duration) string {
		return fmt.Sprintf(`{"name":%q,"hand":"AAKKQ","at":%q}`+"\n", name, time.Now().Add(-ago).Format(time.RFC3339Nano))
	}
	path := writeFile(t, t.TempDir(), "a.jsonl", line("gone", 2*time.Hour)+line("stays", 0))
	job := startFollowing(t, Config{Inputs: []string{path}, TimeColumn: "at", Kafka: Kafka{Since: "1h"}})
	job.shows("stays")
	// This record is on the board for its last three seconds. No further input comes to push it off.
	appendTo(t, path, line("going", time.Hour-3*time.Second))
	job.shows("going stays")
	job.shows("stays")
}

func TestFollowShowsAPipeAsItComesAndEndsWithIt(t *testing.T) {
	from, to := io.Pipe()
	job := startFollowing(t, Config{Sources: []Source{ReaderSource("pipe", from)}})
	_, err := io.WriteString(to, "amy AAKKQ\nbo A23")
	must(t, err)
	job.shows("amy")
	_, err = io.WriteString(to, "45")
	must(t, errors.Join(err, to.Close()))
	if <-job.ended; job.err != nil {
		t.Fatal(job.err)
	}
	job.shows("bo amy")
}

var recordLive = flag.Bool("record-live", false, "write the fixture of a live checkpoint, if there is none")

// The fixture was saved after the first file, which is gone.
func TestALiveCheckpointOfVersion1Resumes(t *testing.T) {
	fixture, err := filepath.Abs("testdata/checkpoint-v1/live")
	must(t, err)
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("in", 0o700))
	config := Config{
		Inputs: []string{"in"}, Window: "1d", Keep: 2, GroupBy: "table", Distinct: []string{"id"}, TieBreak: []string{"time"},
		Format: "csv", Columns: []string{"table", "place", "name"}, Kafka: Kafka{Since: "36500d"}, Checkpoint: "saved", Rejects: "rejects",
	}
	const header = "name,hand,table,id,time\n"
	appendTo(t, "in/b.csv", header+"cy,AAKKQ,south,3,2026-03-02\n")
	if _, err := os.Stat(fixture); err != nil && *recordLive {
		appendTo(t, "in/a.csv", header+"amy,AAKKQ,north,1,2026-03-01\nbad,A,,,\nbo,A2345,north,2,2026-03-02\n")
		job := startFollowing(t, config)
		job.shows("table,place,name north,1,amy north,1,bo south,1,cy")
		job.stop()
		must(t, errors.Join(os.CopyFS(fixture, os.DirFS("saved")), os.RemoveAll("saved"), os.Remove("in/a.csv")))
	}
	must(t, os.CopyFS("saved", os.DirFS(fixture)))
	appendTo(t, "in/b.csv", "bo,2479Q,south,2,2026-03-02\ndi,KKKK3,south,4,2026-03-02\n")
	job := startFollowing(t, config)
	job.shows("table,place,name north,1,amy north,1,bo south,1,di south,2,cy")
	if s := job.stop(); s.Resumed != 4 || s.Read != 6 || !strings.Contains(readFile(t, "rejects"), "bad,A") {
		t.Errorf("got %+v", s)
	}
}

func TestFollowKnowsAFileThatIsSlowlyCopiedOrSentAgain(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "p%03d 23457\n", i)
	}
	whole, pause := text.String(), func() { time.Sleep(600 * time.Millisecond) }
	for name, disturb := range map[string]func(t *testing.T, path string){
		"copied and emptied": func(t *testing.T, path string) {
			appendTo(t, path+".1", whole)
			pause()
			must(t, os.Truncate(path, 0))
		},
		"copied before its last line": func(t *testing.T, path string) {
			appendTo(t, path+".1", whole[:len(whole)-11])
			must(t, os.Truncate(path, 0))
		},
		"sent again": func(t *testing.T, path string) {
			must(t, os.Truncate(path, 110))
			pause()
			appendTo(t, path, whole[110:])
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			path := writeFile(t, dir, "a.txt", whole)
			job := startFollowing(t, Config{Inputs: []string{dir}, Where: []string{`name in ["p000", "p999", "new"]`}})
			job.shows("p000 p999")
			disturb(t, path)
			pause()
			appendTo(t, path, "new A2345\n")
			job.shows("new p000 p999")
			if read := job.stop().Read; read != 1001 {
				t.Errorf("read %d", read)
			}
		})
	}
}

func TestFollowWarnsAtOnce(t *testing.T) {
	t.Parallel()
	history := readFile(t, "../docs/examples/club/north.txt")
	for want, texts := range map[string][2]string{
		"deals of other games": {history, history + "\n"},
		"half written or bad":  {"amy AsKs|QdJd9c\n", "amy AsKs|QdJd9c\nbo As"},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			log, err := os.Create(filepath.Join(t.TempDir(), "log"))
			must(t, err)
			defer log.Close()
			job := startFollowing(t, Config{Inputs: []string{writeFile(t, dir, "a.txt", texts[0])}, Rules: "holdem", Logger: zerolog.New(log)})
			eventually(t, "a record", func() bool { return job.read.Load() > 0 })
			writeFile(t, dir, "a.txt", texts[1])
			eventually(t, "the warning", func() bool { return strings.Contains(readFile(t, log.Name()), want) })
		})
	}
}

func TestAStrayQuoteIsNoticedWhileItsFileGrows(t *testing.T) {
	t.Parallel()
	var log logBuffer
	path := writeFile(t, t.TempDir(), "a.csv", "name,hand\namy,AAKKQ\n\"bo,AAKKJ\n")
	startFollowing(t, Config{Inputs: []string{path}, Logger: log.warnings()})
	eventually(t, "the warning", func() bool {
		appendTo(t, path, "cy,2479Q\n")
		return log.has("a.csv:3: the last record is half written or bad")
	})
}

func TestFollowReadsAllOfAFileThatWasNoHistoryAtFirst(t *testing.T) {
	history := "\uFEFF" + readFile(t, "../docs/examples/club/north.txt")
	path := writeFile(t, t.TempDir(), "a.txt", history[:10])
	config := Config{Inputs: []string{path}, Rules: "auto", OnError: "skip"}
	must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*time.Hour)))
	job := startFollowing(t, config)
	job.setsAside(1)
	appendTo(t, path, history[10:])
	config.Format = "tsv"
	job.shows(strings.Join(strings.Fields(mustRank(t, config)), " "))
}

func TestAWrongClockDoesNotEmptyTheBoard(t *testing.T) {
	path := writeFile(t, t.TempDir(), "a.csv", "name,hand,time\na,AAKKQ,2026-03-01\nx,AAKKQ,2199-01-01\ny,AAKKQ,2199-01-02\nb,A2345,2026-03-01\n")
	startFollowing(t, Config{Inputs: []string{path}, Window: "1d", Keep: 1, Format: "names"}).shows("b a y")
}
