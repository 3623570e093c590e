//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/showdown/showdown/pipeline"
)

var kills = flag.Int("kills", 9, "how many times the crash harness sends SIGKILL")

// crashLines are long enough to spill several times, and a few are bad.
func crashLines(t *testing.T) []string {
	lines := strings.Split(strings.TrimSpace(string(output(t, "generate", "-n", "300000"))), "\n")[1:]
	for i, line := range lines {
		name, _, _ := strings.Cut(line, " ")
		if lines[i] = strings.Repeat(name, 25) + line; i%9973 == 0 {
			lines[i] += "X"
		}
	}
	return lines
}

func fillTopic(t *testing.T, lines []string) (url string) {
	broker := os.Getenv("TEST_KAFKA")
	if broker == "" {
		fake, err := kfake.NewCluster(kfake.NumBrokers(1))
		must(t, err)
		t.Cleanup(fake.Close)
		broker = fake.ListenAddrs()[0]
	}
	topic := fmt.Sprint("crash-", time.Now().UnixNano())
	url = "kafka://" + broker + "/" + topic
	output(t, "generate", "-n", "0", "--create-topic", "-o", url)
	client, err := kgo.NewClient(kgo.SeedBrokers(broker), kgo.DefaultProduceTopic(topic))
	must(t, err)
	defer client.Close()
	var records []*kgo.Record
	for _, line := range lines {
		records = append(records, kgo.StringRecord(line))
	}
	must(t, client.ProduceSync(t.Context(), records...).FirstErr())
	return url
}

func TestKilledJobsResumeFromFilesAndKafka(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("the jobs are too slow under the race detector")
	}
	dir, lines := t.TempDir(), crashLines(t)
	text := []byte(strings.Join(lines, "\n"))
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = packer.Write(text)
	must(t, packer.Close())
	plain, gzipped := filepath.Join(dir, "in.txt"), filepath.Join(dir, "in.txt.gz")
	must(t, os.WriteFile(plain, text, 0o600))
	must(t, os.WriteFile(gzipped, packed.Bytes(), 0o600))

	random := rand.New(rand.NewPCG(1, 1))
	for _, input := range []string{plain, gzipped, fillTopic(t, lines)} {
		job := crashJob{t: t, input: input, dir: t.TempDir()}
		began := time.Now()
		job.run(time.Hour)
		whole, want := time.Since(began), job.take()

		job.checkpoint = filepath.Join(job.dir, "checkpoint")
		killed, resumed := 0, 0
		for killed < (*kills+2)/3 || resumed == 0 {
			// Each kill gives the next try longer, so that the job is sure to end.
			for patience := whole; !job.run(time.Duration(random.Int64N(int64(patience)))); patience += whole / 4 {
				killed++
				if got, err := os.ReadFile(filepath.Join(job.dir, "ranking")); err == nil && string(got) != want.ranking {
					t.Fatalf("%s: a kill left a wrong ranking", input)
				}
			}
			got := job.take()
			if got.summary.Resumed > 0 {
				resumed++
			}
			if got.ranking != want.ranking || !slices.Equal(got.rejects, want.rejects) || got.summary.Read != int64(len(lines)) {
				t.Fatalf("%s: wrong after %d kills: %+v", input, killed, got.summary)
			}
			if left := append(entries(t, job.checkpoint), entries(t, job.dir)...); len(left) != 1 || killed > 100**kills {
				t.Fatalf("%s: left %v after %d kills and %d resumptions", input, left, killed, resumed)
			}
		}
		t.Logf("%s: %d kills, %d jobs resumed", filepath.Base(input), killed, resumed)
	}
}

type crashJob struct {
	t                      *testing.T
	input, dir, checkpoint string
}

// run reports whether the job ended by itself before it was to be killed.
func (j crashJob) run(killAfter time.Duration) bool {
	var stderr bytes.Buffer
	command := showdown(j.t, "rank", "--memory", "64MiB", "--checkpoint", j.checkpoint, "--format", "csv",
		"-o", "ranking", "--rejects", "rejects", "--summary", "summary", j.input)
	command.Dir, command.Stderr = j.dir, &stderr
	must(j.t, command.Start())
	timer := time.AfterFunc(killAfter, func() { _ = command.Process.Kill() })
	defer timer.Stop()
	_ = command.Wait()
	if code := command.ProcessState.ExitCode(); code != -1 && code != exitRejected || strings.Contains(stderr.String(), "damaged") {
		j.t.Fatalf("exit %d: %s", code, &stderr)
	}
	return command.ProcessState.Exited()
}

type crashResult struct {
	ranking string
	rejects []string // sorted, since partitions are read in no fixed order
	summary pipeline.Summary
}

// take reads and removes a finished job's files.
func (j crashJob) take() (result crashResult) {
	take := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(j.dir, name))
		must(j.t, err)
		must(j.t, os.Remove(filepath.Join(j.dir, name)))
		return content
	}
	result.ranking = string(take("ranking"))
	result.rejects = slices.Sorted(strings.Lines(string(take("rejects"))))
	must(j.t, json.Unmarshal(take("summary"), &result.summary))
	return result
}
