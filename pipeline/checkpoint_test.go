package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
)

// interrupt leaves the checkpoint of a job that failed to save its second one.
func interrupt(t *testing.T, config Config) {
	t.Helper()
	config.fs, _ = failing(2, syscall.EIO, func(op, path string) bool {
		return op == "rename" && filepath.Base(path) == checkpoint.Progress
	})
	if _, err := Rank(t.Context(), config); !errors.Is(err, syscall.EIO) {
		t.Fatalf("the job was not interrupted: %v", err)
	}
}

func TestResumeInEitherPhase(t *testing.T) {
	for name, change := range map[string]func(*Config){
		"plain":           func(*Config) {},
		"top":             func(c *Config) { c.Top = 500 },
		"best per player": func(c *Config) { c.BestPerPlayer, c.GroupBy, c.resize = true, "category", tiny },
		"per block": func(c *Config) {
			c.PerBlock, c.Inputs, c.resize = true, []string{c.Inputs[0], writeFile(t, t.TempDir(), "copy", readFile(t, c.Inputs[0]))}, tiny
		},
		"utf-16": func(c *Config) { writeFile(t, "", c.Inputs[0], asUTF16(t, readFile(t, c.Inputs[0]))) },
	} {
		config, _, _ := resumable(t)
		change(&config)
		whole, err := Rank(t.Context(), config)
		must(t, err)
		want := readFile(t, config.Output)

		if name != "top" { // which spills nothing until the end
			interrupt(t, config)
			summary, err := Rank(t.Context(), config)
			if err != nil || summary.Resumed == 0 || summary.Read != whole.Read || readFile(t, config.Output) != want {
				t.Errorf("%s, while reading: %v, %+v", name, err, summary)
			}
		}
		writing := config
		writing.fs, _ = failing(1, syscall.EIO, func(op, path string) bool { return op == "rename" && path == config.Output })
		_, _ = Rank(t.Context(), writing)
		config.Workers, config.resize = 1, nil // these may change
		summary, err := Rank(t.Context(), config)
		if err != nil || summary.Resumed != whole.Read || summary.Rejected != whole.Rejected || readFile(t, config.Output) != want {
			t.Errorf("%s, while writing: %v, %+v", name, err, summary)
		}
		if left, _ := os.ReadDir(config.Checkpoint); len(left) > 0 {
			t.Errorf("%s: success left %v", name, left)
		}
	}
}

func TestCheckpointByTheClock(t *testing.T) {
	config, _, _ := resumable(t)
	config.resize = func(b *budget.Budget) { b.ChunkSize, b.CheckpointInterval = 512, time.Millisecond }
	config.InputFormat, config.Inputs = "text", config.Inputs[:1]
	ranking := mustRank(t, Config{Inputs: config.Inputs, Format: "csv", OnError: "skip"})
	stalled, reads := config, 0
	stalled.fs = faultyFS{fault: func(op, path string) error {
		if op != "read" || path != config.Inputs[0] {
			return nil
		}
		if reads++; reads < 5 {
			return nil
		}
		eventually(t, "a checkpoint of some records", func() bool {
			saved, _ := os.ReadFile(filepath.Join(config.Checkpoint, checkpoint.Progress))
			return bytes.Contains(saved, []byte("max_block"))
		})
		return syscall.EIO
	}}
	_, _ = Rank(t.Context(), stalled)
	if summary, err := Rank(t.Context(), config); err != nil || summary.Resumed == 0 || readFile(t, config.Output) != ranking {
		t.Errorf("%v, %+v", err, summary)
	}
}

func TestCheckpointRefusals(t *testing.T) {
	for want, change := range map[string]func(*Config){
		`--top was not set, and is now "3"`: func(c *Config) { c.Top = 3 },
		`--format was "csv", and is now`:    func(c *Config) { c.Format = "tsv" },
		`b.csv.gz" is no longer an input`:   func(c *Config) { c.Inputs = c.Inputs[:1] },
		"in another order":                  func(c *Config) { c.Inputs = []string{c.Inputs[1], c.Inputs[0]} },
		`a.txt" has changed in size`:        func(c *Config) { writeFile(t, "", c.Inputs[0], "amy A2345") },
		`a.txt" has been modified`:          func(c *Config) { must(t, os.Chtimes(c.Inputs[0], time.Time{}, time.Unix(1, 0))) },
		"format version 99":                 func(c *Config) { writeFile(t, c.Checkpoint, checkpoint.Progress, `{"version":99}`) },
		"another job holds": func(c *Config) {
			folder, err := checkpoint.OpenFolder(faultyFS{}, c.Checkpoint)
			must(t, err)
			t.Cleanup(folder.Close)
		},
	} {
		config, _, _ := resumable(t)
		interrupt(t, config)
		change(&config)
		runs := readFile(t, filepath.Join(config.Checkpoint, checkpoint.Runs))
		if _, err := Rank(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if readFile(t, filepath.Join(config.Checkpoint, checkpoint.Runs)) != runs {
			t.Errorf("%s: the refusal changed the checkpoint", want)
		}
	}
}

func TestDamagedCheckpointIsRedone(t *testing.T) {
	for _, name := range []string{checkpoint.Runs, checkpoint.Rejects, checkpoint.Progress, checkpoint.Job} {
		for _, cut := range []bool{false, true} {
			config, ranking, rejects := resumable(t)
			interrupt(t, config)
			content := []byte(readFile(t, filepath.Join(config.Checkpoint, name)))
			if content[60] ^= 1; cut {
				content = content[:50]
			}
			writeFile(t, config.Checkpoint, name, string(content))
			var log strings.Builder
			config.Logger = zerolog.New(&log)
			summary, err := Rank(t.Context(), config)
			if err != nil || summary.Resumed != 0 || !strings.Contains(log.String(), "damaged") ||
				readFile(t, config.Output) != ranking || readFile(t, config.Rejects) != rejects {
				t.Errorf("%s, cut %v: %v, %+v, %s", name, cut, err, summary, &log)
			}
		}
	}
}

func TestKafkaResumeKeepsTheSnapshot(t *testing.T) {
	topic := newTopic(t, 1)
	topic.produce(messages(0, "a A2345"))
	config := topic.config()
	config.Checkpoint, config.Kafka.Group = t.TempDir(), topic.name
	failing := config
	failing.Sink = WriterSink(writerFunc(func([]byte) (int, error) { return 0, io.ErrShortWrite }))
	_, _ = Rank(context.Background(), failing)
	topic.produce(messages(0, "b A2345"))
	topic.wantNames(config, "a")
	topic.wantNames(config, "b")
}

// The folders in testdata were written by the first release of each format
// version, and must never be written again.
func TestCheckpointsOfEveryVersionResume(t *testing.T) {
	for _, c := range storedJobs {
		t.Run(c.name, func(t *testing.T) {
			config := c.enter(t)
			want := mustRank(t, config)
			// The wording of a reason may change between releases.
			rejects := func() string {
				return regexp.MustCompile(`"reason":.*"text"`).ReplaceAllString(readFile(t, config.Rejects), "")
			}
			wantRejects := rejects()
			config.Checkpoint = c.name
			got, summary, err := rankToString(config)
			if err != nil || summary.Resumed == 0 || summary.Resumed == summary.Read || got != want || rejects() != wantRejects {
				t.Errorf("%v, %+v", err, summary)
			}
		})
	}
}

type storedJob struct {
	name   string
	config Config
}

var storedJobs = []storedJob{
	{"by-class", Config{Inputs: []string{"hands.txt"}, Format: "csv"}},
	{"by-group", Config{Inputs: []string{"deals.csv"}, Rules: "holdem", GroupBy: "deal", Columns: []string{"deal", "name", "best", "note"}}},
	{"by-player", Config{Inputs: []string{"hands.txt"}, PerBlock: true, BestPerPlayer: true, Format: "jsonl"}},
	{"by-distinct", Config{
		Inputs: []string{"events.csv"}, Rules: "holdem", Where: []string{"seat < 2"}, Distinct: []string{"deal.id", "name"},
		Window: "1h", GroupBy: "table", TieBreak: []string{"time", "stake:desc"}, Columns: []string{"window", "place", "stake:number", "input.*"}, Format: "jsonl",
	}},
	{"by-player-and-tie", Config{Inputs: []string{"events.csv"}, Rules: "holdem", BestPerPlayer: true, TieBreak: []string{"table"}, Format: "csv"}},
}

// enter moves to a copy of the stored files, with the times they had.
func (s storedJob) enter(t *testing.T) Config {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/checkpoint-v1")))
	t.Chdir(dir)
	must(t, os.Chtimes(s.config.Inputs[0], time.Time{}, time.Unix(1e9, 0)))
	s.config.Rejects = "rejects.jsonl"
	return s.config
}

func TestNoCheckpointFollowsAFailedSpill(t *testing.T) {
	config, ranking, _ := resumable(t)
	config.resize = func(b *budget.Budget) { tiny(b); b.BufferSize, b.CheckpointInterval = 16<<10, time.Microsecond }
	for n := 1; n <= 8; n++ {
		faulty := config
		faulty.fs, _ = failing(n, syscall.EIO, func(op, path string) bool { return op == "write" && filepath.Base(path) == checkpoint.Runs })
		_, _ = Rank(t.Context(), faulty)
		if _, err := Rank(t.Context(), config); err != nil || readFile(t, config.Output) != ranking {
			t.Fatalf("after write %d failed: wrong ranking, or %v", n, err)
		}
	}
}

// The first release listed markers and duplicates as inputs, and read them.
func TestCheckpointThatListsWhatIsNowSkipped(t *testing.T) {
	for name, resumes := range map[string]bool{"_SUCCESS": true, "_temporary/early.txt": false, "z-link.txt": true} {
		config, _, _ := resumable(t)
		dir := t.TempDir()
		must(t, os.Mkdir(filepath.Join(dir, "_temporary"), 0o700))
		config.Inputs = []string{dir}
		first := writeFile(t, dir, "a.txt", generated(t, Tournament{Records: 2000}))
		switch name {
		case "z-link.txt":
			must(t, os.Link(first, filepath.Join(dir, name)))
		case "_SUCCESS":
			writeFile(t, dir, name, "")
		default:
			writeFile(t, dir, name, "early A2345\n")
		}
		want := mustRank(t, Config{Inputs: []string{first}, Format: "csv"})
		interrupt(t, config)
		_, content, _ := strings.Cut(readFile(t, filepath.Join(config.Checkpoint, checkpoint.Job)), `"content":`)
		content = strings.ReplaceAll(strings.TrimSuffix(content, "}\n"), `,"skipped":true`, "")
		checksum := crc32.Checksum([]byte(content), crc32.MakeTable(crc32.Castagnoli))
		writeFile(t, config.Checkpoint, checkpoint.Job, fmt.Sprintf(`{"version":1,"crc32c":%d,"content":%s}`+"\n", checksum, content))
		if summary, err := Rank(t.Context(), config); err != nil || summary.Resumed > 0 != resumes || readFile(t, config.Output) != want {
			t.Errorf("%s: %v, %+v", name, err, summary)
		}
	}
}
