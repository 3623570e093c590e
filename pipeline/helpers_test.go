package pipeline

import (
	"bytes"
	"context"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/budget"
)

// Every test doubles as a check that no goroutine outlives its job.
func TestMain(m *testing.M) {
	// The parallel tests mostly wait for files to rest, so more can run than there are cores. The command line may still say otherwise.
	_ = flag.Set("test.parallel", "24")
	goleak.VerifyTestMain(m)
}

const mib = 1 << 20

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Helper()
	Fatal(args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func named(name, content string) []Source {
	return []Source{ReaderSource(name, strings.NewReader(content))}
}

func rankToString(config Config) (string, Summary, error) { return dealsJob(Rank).toString(config) }

func (job dealsJob) toString(config Config) (string, Summary, error) {
	var out bytes.Buffer
	config.Sink = WriterSink(&out)
	summary, err := job(context.Background(), config)
	mustCarryItsField(err)
	return out.String(), summary, err
}

func mustRank(t failer, config Config) string {
	t.Helper()
	out, _, err := rankToString(config)
	must(t, err)
	return out
}

func generated(t failer, tournament Tournament) string {
	t.Helper()
	var out bytes.Buffer
	tournament.Sink = WriterSink(&out)
	must(t, Generate(context.Background(), tournament))
	return out.String()
}

func writeFile(t failer, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func readFile(t failer, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

// tiny makes a few hundred records spill, and merge in several passes.
func tiny(b *budget.Budget) {
	b.ChunkSize, b.RowsSize, b.BufferSize, b.BatchSize, b.BlockSize, b.FanIn = 1024, 2048, 8192, 8192, 256, 3
	b.BatchRows = 7
}

// A logBuffer keeps what a job logs.
type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logBuffer) warnings() zerolog.Logger { return zerolog.New(l).Level(zerolog.WarnLevel) }

func (l *logBuffer) has(text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(l.text.String(), text)
}
