//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// showdown returns the command, which TestMain has put on the path.
func showdown(t *testing.T, args ...string) *exec.Cmd {
	return exec.CommandContext(t.Context(), "showdown", args...)
}

func output(t *testing.T, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := showdown(t, args...)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("showdown %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return out
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func entries(t *testing.T, dir string) (names []string) {
	t.Helper()
	found, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range found {
		names = append(names, entry.Name())
	}
	return names
}

// startReading starts a ranking, and returns once it has read enough to spill
// and is waiting for more.
func startReading(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	command := showdown(t, append([]string{"rank", "--memory", "64MiB", "--workers", "2"}, args...)...)
	stdin, err := command.StdinPipe()
	must(t, err)
	must(t, command.Start())
	_, err = io.WriteString(stdin, strings.Repeat(strings.Repeat("x", 1000)+" AAKKQ\n", 30_000))
	must(t, err)
	return command
}

func TestKillLeavesNothingThatTheNextRunDoesNotRemove(t *testing.T) {
	scratch, out := t.TempDir(), t.TempDir()
	ranking := filepath.Join(out, "ranking.txt")
	must(t, os.WriteFile(ranking, []byte("old\n"), 0o600))
	command := startReading(t, "--tmp-dir", scratch, "-o", ranking)

	output(t, "rank", "-o", ranking, os.DevNull)
	if len(entries(t, out)) != 2 {
		t.Errorf("the draft of a running job was removed: %v", entries(t, out))
	}
	must(t, command.Process.Kill())
	_ = command.Wait()
	if left := entries(t, scratch); left != nil {
		t.Errorf("left in --tmp-dir: %v", left)
	}
	output(t, "rank", "-o", ranking, os.DevNull)
	if left := entries(t, out); len(left) != 1 {
		t.Errorf("left beside the output: %v", left)
	}
}

func TestSignalsStopCleanly(t *testing.T) {
	for signal, code := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		out := t.TempDir()
		command := startReading(t, "-o", filepath.Join(out, "ranking.txt"))
		must(t, command.Process.Signal(signal))
		_ = command.Wait()
		if got := command.ProcessState.ExitCode(); got != code || entries(t, out) != nil {
			t.Errorf("%v: exit %d, want %d; left %v", signal, got, code, entries(t, out))
		}
	}
}

// Three random hands take hours. The draft of the output shows that the job has begun.
func TestASignalStopsAnExactCount(t *testing.T) {
	out := t.TempDir()
	command := showdown(t, "equity", "--exact", "-o", filepath.Join(out, "equities.csv"), "random", "random", "random")
	must(t, command.Start())
	for deadline := time.Now().Add(time.Minute); entries(t, out) == nil && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	must(t, command.Process.Signal(syscall.SIGINT))
	_ = command.Wait()
	if got := command.ProcessState.ExitCode(); got != 130 || entries(t, out) != nil {
		t.Errorf("exit %d, and left %v", got, entries(t, out))
	}
}

func TestClosedPipeIsNoFailure(t *testing.T) {
	hands := filepath.Join(t.TempDir(), "hands.txt")
	output(t, "generate", "-n", "200000", "-o", hands)
	for _, args := range [][]string{{"rank", hands}, {"rank", "--format", "table", hands}, {"generate", "-n", "200000"}} {
		var stderr bytes.Buffer
		command := showdown(t, args...)
		command.Stderr = &stderr
		stdout, err := command.StdoutPipe()
		must(t, err)
		must(t, command.Start())
		_, err = bufio.NewReader(stdout).ReadString('\n')
		must(t, err)
		must(t, stdout.Close())
		if err := command.Wait(); err != nil || stderr.Len() > 0 {
			t.Errorf("%v: %v %s", args, err, &stderr)
		}
	}
}

func TestMetricsAndJSONLog(t *testing.T) {
	command := showdown(t, "rank", "--metrics-addr", "127.0.0.1:0", "--log-format", "json", "--log-level", "info")
	stdin, err := command.StdinPipe()
	must(t, err)
	stderr, err := command.StderrPipe()
	must(t, err)
	must(t, command.Start())
	var logged struct{ Address string }
	must(t, json.NewDecoder(stderr).Decode(&logged))
	_, err = io.WriteString(stdin, strings.Repeat("amy AAKKQ\n", 100_000))
	must(t, err)

	want := regexp.MustCompile(`(?s)showdown_kafka_lag 0.*showdown_phase\{phase="read"\} 1.*showdown_records_total [1-9]`)
	for tries := 0; ; tries++ {
		response, err := http.Get("http://" + logged.Address + "/metrics")
		must(t, err)
		page, err := io.ReadAll(response.Body)
		must(t, errors.Join(err, response.Body.Close()))
		if want.Match(page) {
			break
		} else if tries == 600 {
			t.Fatalf("the metrics are:\n%s", page)
		}
		time.Sleep(50 * time.Millisecond)
	}
	must(t, stdin.Close())
	must(t, command.Wait())
}

// A job that gives up by itself writes its summary. One that is cut off does not.
func TestOneSignalStopsAJobOnAStalledPipe(t *testing.T) {
	dir := t.TempDir()
	hands, summary, fifo := filepath.Join(dir, "hands.txt"), filepath.Join(dir, "summary"), filepath.Join(dir, "fifo")
	output(t, "generate", "-n", "200000", "-o", hands)
	must(t, syscall.Mkfifo(fifo, 0o600))
	for _, to := range []string{"-", "/dev/stdout", fifo} {
		command := showdown(t, "rank", "--summary", summary, "-o", to, hands)
		pipe, err := command.StdoutPipe()
		must(t, errors.Join(err, command.Start()))
		if to == fifo {
			pipe, err = os.Open(fifo)
			must(t, err)
		}
		_, err = io.ReadFull(pipe, make([]byte, 100)) // and no more, so that its write blocks
		must(t, errors.Join(err, command.Process.Signal(syscall.SIGTERM)))
		_ = command.Wait()
		_ = pipe.Close()
		written, _ := os.ReadFile(summary)
		if command.ProcessState.ExitCode() != 143 || !bytes.Contains(written, []byte(`"error": "interrupted"`)) {
			t.Errorf("-o %s: %v, %s", to, command.ProcessState, written)
		}
		_ = os.Remove(summary)
	}
}

func TestSecondSignalEndsAStalledJob(t *testing.T) {
	command := showdown(t, "generate", "-n", "1000000")
	stdout, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	_, err = io.ReadFull(stdout, make([]byte, 100)) // and no more, so that its write blocks
	must(t, err)
	must(t, command.Process.Signal(syscall.SIGINT))
	time.Sleep(100 * time.Millisecond)
	_ = command.Process.Signal(syscall.SIGINT)
	if _ = command.Wait(); command.ProcessState.ExitCode() != 130 {
		t.Errorf("got %v", command.ProcessState)
	}
}
