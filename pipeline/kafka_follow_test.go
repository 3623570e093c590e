package pipeline

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestKafkaFollow(t *testing.T) {
	t.Parallel()
	topic := newTopic(t, 1)
	topic.produce(messages(0, "a 2479Q", "b 22479", "c 2479J"))
	config := topic.config()
	config.Follow, config.Top, config.Interval = true, 2, 20*time.Millisecond
	config.Output = filepath.Join(t.TempDir(), "board")
	toTopic := config
	boards := topic.sibling(1)
	toTopic.Output, toTopic.Format = boards.url, "names"

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 2)
	for _, config := range []Config{config, toTopic} {
		go func() {
			_, err := Rank(ctx, config)
			ended <- err
		}()
	}
	shows := func(want string) func() bool {
		return func() bool {
			board, _ := os.ReadFile(config.Output)
			records := boards.readBack()
			return string(board) == want && len(records) >= 2 &&
				string(records[len(records)-2].Value)+"\n"+string(records[len(records)-1].Value)+"\n" == want
		}
	}
	eventually(t, "the first board", shows("b\na\n"))
	_, err := topic.admin.CreatePartitions(t.Context(), 1, topic.name)
	must(t, err)
	topic.awaitPartitions(2)
	topic.produce(messages(1, "d A2345"))
	eventually(t, "the new partition", shows("d\nb\n"))
	stop()
	for range 2 {
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("stopped with %v", err)
		}
	}
	records := boards.readBack()
	wholeRanking(t, records[len(records)-2:])
}

// followUntil follows a topic until a condition holds, and then stops the job.
func followUntil(t *testing.T, config Config, what string, holds func() bool) {
	t.Helper()
	config.Follow, config.Top, config.Sink = true, 1, WriterSink(io.Discard)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 1)
	go func() {
		_, err := Rank(ctx, config)
		ended <- err
	}()
	eventually(t, what, func() bool { return len(ended) > 0 || holds() })
	stop()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Fatalf("stopped with %v", err)
	}
}

func TestKafkaFollowCompressesRejectsAndWarnsOfAColumn(t *testing.T) {
	topic := newTopic(t, 1)
	topic.produce(messages(0, `{"name": "a", "hand": "A2345"}`, `{"name": "bad", "hand": "A"}`))
	var log logBuffer
	config := topic.config()
	config.Format, config.Columns, config.Logger = "csv", []string{"name", "tabel"}, log.warnings()
	config.Rejects = filepath.Join(t.TempDir(), "rejects.gz")
	rejects := func() ([]byte, error) {
		packed, _ := os.ReadFile(config.Rejects)
		unpacked, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(unpacked)
	}
	followUntil(t, config, "the warning and the reject", func() bool {
		soFar, _ := rejects()
		return log.has("tabel") && bytes.Contains(soFar, []byte("bad"))
	})
	if _, err := rejects(); err != nil {
		t.Errorf("the rejects do not end as a gzip file does: %v", err)
	}
}

func TestKafkaFollowAppendsRejectsToStandardError(t *testing.T) {
	topic := newTopic(t, 1)
	topic.produce(messages(0, "bad"))
	file, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	must(t, err)
	defer file.Close()
	_, err = file.WriteString("earlier\n")
	must(t, err)
	stderr := os.Stderr
	os.Stderr = file
	defer func() { os.Stderr = stderr }()

	config := topic.config()
	config.Rejects = "/dev/stderr"
	followUntil(t, config, "the reject", func() bool { return strings.Contains(readFile(t, file.Name()), "bad") })
	if got := readFile(t, file.Name()); !strings.HasPrefix(got, "earlier\n{") {
		t.Errorf("got %q", got)
	}
}

func TestKafkaFollowRefusesABoardThatDoesNotFit(t *testing.T) {
	topic := newTopic(t, 1)
	topic.produce(messages(0, slices.Repeat([]string{`{"name": "a", "hand": "A2345", "note": "` + strings.Repeat("n", 500_000) + `"}`}, 40)...))
	config := topic.config()
	config.Follow, config.Top, config.Memory = true, 100, 64*mib
	config.Format, config.Columns = "csv", []string{"name", "note"}
	if _, _, err := rankToString(config); err == nil || !strings.Contains(err.Error(), "raise --memory") {
		t.Errorf("got %v", err)
	}
}
