//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

// A liveBoard is a process that follows its inputs and listens.
type liveBoard struct {
	t       *testing.T
	command *exec.Cmd
	url     string
	log     *bufio.Reader
}

func startBoard(t *testing.T, address string, args ...string) *liveBoard {
	t.Helper()
	b := &liveBoard{t: t, command: showdown(t, append([]string{"rank", "--follow", "--interval", "20ms", "--listen", address}, args...)...)}
	stderr, err := b.command.StderrPipe()
	must(t, errors.Join(err, b.command.Start()))
	t.Cleanup(b.kill)
	b.log = bufio.NewReader(stderr)
	line, _ := b.log.ReadString('\n')
	if _, b.url, _ = strings.Cut(strings.TrimSpace(line), "the board is at "); b.url == "" {
		t.Fatal(line)
	}
	return b
}

func (b *liveBoard) kill() {
	_ = b.command.Process.Kill()
	_ = b.command.Wait()
}

func (b *liveBoard) get(path string) (status int, body []byte) {
	b.t.Helper()
	reply, err := http.Get(b.url + path)
	if err != nil {
		_ = b.command.Process.Kill()
		said, _ := io.ReadAll(b.log)
		b.t.Fatalf("%v\n%s", err, said)
	}
	defer reply.Body.Close()
	body, err = io.ReadAll(reply.Body)
	must(b.t, err)
	return reply.StatusCode, body
}

func waitFor(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for", what)
		}
	}
}

// rowsAfter returns the board as JSON Lines, once it has read the given number of records.
func (b *liveBoard) rowsAfter(read int) (rows []string) {
	b.t.Helper()
	var board struct {
		Read int
		Rows []json.RawMessage
	}
	waitFor(b.t, fmt.Sprint(read, " records"), func() bool {
		_, body := b.get("board.json")
		must(b.t, json.Unmarshal(body, &board))
		return board.Read >= read
	})
	if board.Read != read {
		b.t.Fatalf("the board has read %d records of %d", board.Read, read)
	}
	for _, row := range board.Rows {
		rows = append(rows, string(row))
	}
	return rows
}

func appendTo(t *testing.T, path, text string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	must(t, err)
	_, err = file.WriteString(text)
	must(t, errors.Join(err, file.Close()))
}

func producerOf(t *testing.T, topic string) *kgo.Client {
	broker, name, _ := strings.Cut(strings.TrimPrefix(topic, "kafka://"), "/")
	producer, err := kgo.NewClient(kgo.SeedBrokers(broker), kgo.DefaultProduceTopic(name), kgo.RecordPartitioner(kgo.RoundRobinPartitioner()))
	must(t, err)
	t.Cleanup(producer.Close)
	return producer
}

// lastWindows keeps the rows of the given number of windows.
func lastWindows(rows []string, keep int) []string {
	for i := len(rows) - 1; i > 0; i-- {
		if window, _, _ := strings.Cut(rows[i], ","); strings.HasPrefix(window, `{"window"`) && !strings.HasPrefix(rows[i-1], window) {
			if keep--; keep == 0 {
				return rows[i:]
			}
		}
	}
	return rows
}

func TestKilledBoardsEqualTheBatchOfFilesAndKafka(t *testing.T) {
	t.Parallel()
	for seed, question := range [][]string{
		{"--window", "1h", "--group-by", "table", "--top", "3", "--distinct", "id", "--tie-break", "time"},
		{"--group-by", "table", "--top", "5", "--best-per-player", "--with-ties", "--where", `table != "t0"`},
		{"--window", "1h", "--top", "2000", "--at-least", "two-pair"},
	} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, dir, topic := rand.New(rand.NewPCG(uint64(seed), 1)), t.TempDir(), fillTopic(t, nil)
			producer := producerOf(t, topic)
			hands := strings.Fields(string(output(t, "generate", "-n", "500")))[1:]
			args := slices.Concat(question, []string{"--checkpoint", t.TempDir(), dir, topic})
			if slices.Contains(question, "--window") {
				args = append(args, "--keep", "4")
			}
			all, board := filepath.Join(t.TempDir(), "all.jsonl"), startBoard(t, "127.0.0.1:0", args...)
			var sent []string
			for round := range max(*kills, 4) {
				var text bytes.Buffer
				var messages []*kgo.Record
				for range 200 {
					at := time.Date(2026, 3, 1, round, -random.IntN(1+random.IntN(400)), 0, 0, time.UTC)
					line := fmt.Sprintf(`{"id":%d,"name":"p%d","hand":%q,"table":"t%d","time":%q}`+"\n",
						len(sent), random.IntN(30), hands[1+2*random.IntN(500)], random.IntN(4), at.Format(time.RFC3339))
					if random.IntN(4) == 0 && sent != nil {
						line = sent[random.IntN(len(sent))]
					}
					if sent = append(sent, line); random.IntN(2) == 0 {
						text.WriteString(line)
					} else {
						messages = append(messages, kgo.StringRecord(line))
					}
				}
				file := filepath.Join(dir, fmt.Sprint(random.IntN(3), ".jsonl"))
				appendTo(t, file, string(text.Next(random.IntN(text.Len()))))
				must(t, producer.ProduceSync(t.Context(), messages...).FirstErr())
				time.Sleep(time.Duration(random.IntN(1400)) * time.Millisecond) // a checkpoint takes a second
				board.kill()
				board = startBoard(t, "127.0.0.1:0", args...)
				appendTo(t, file, text.String())
				if random.IntN(2) == 0 {
					must(t, os.Rename(file, filepath.Join(dir, fmt.Sprint("old-", round, ".jsonl"))))
				}
				must(t, os.WriteFile(all, []byte(strings.Join(sent, "")), 0o600))
				want := lastWindows(strings.Fields(string(output(t, slices.Concat([]string{"rank", "--format", "jsonl", all}, question)...))), 4)
				if got := board.rowsAfter(len(sent)); !slices.Equal(got, want) || len(want) == 0 {
					t.Fatalf("round %d:\ngot  %s\nwant %s", round, got, want)
				}
			}
		})
	}
}

func TestHealthFollowsTheSources(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "share")
	must(t, os.Mkdir(dir, 0o700))
	appendTo(t, filepath.Join(dir, "a.txt"), "amy AAKKQ\n")
	board := startBoard(t, "127.0.0.1:0", "--top", "5", dir)
	board.rowsAfter(1)
	health := func(want int) func() bool {
		return func() bool { status, _ := board.get("healthz"); return status == want }
	}
	must(t, os.Rename(dir, dir+"-away"))
	waitFor(t, "ill health", health(http.StatusServiceUnavailable))
	appendTo(t, filepath.Join(dir+"-away", "a.txt"), "bo A2345\n")
	must(t, os.Rename(dir+"-away", dir))
	waitFor(t, "health", health(http.StatusOK))
	board.rowsAfter(2)
	waitFor(t, "metrics", func() bool {
		_, metrics := board.get("metrics")
		return bytes.Contains(metrics, []byte("showdown_records_total 2\n")) && bytes.Contains(metrics, []byte("showdown_kafka_lag"))
	})
}
