package location

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"go.uber.org/goleak"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/s3/s3test"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A fixture lets the suite use one scheme.
type fixture struct {
	// address returns one at which nothing is yet. What is written there can then be read there.
	address func(t *testing.T) string
	// inPlace means that readers see output before it is committed.
	inPlace bool
	// pack, if not nil, turns what was written into the address that is read.
	pack func(t *testing.T, written string) string
}

func (f fixture) readable(t *testing.T, written string) string {
	if f.pack == nil {
		return written
	}
	return f.pack(t, written)
}

var fixtures = map[string]fixture{
	"file": {address: func(t *testing.T) string { return filepath.Join(t.TempDir(), "hands") }},
	"s3":   {address: func(t *testing.T) string { return s3test.Start(t).NewBucket().Address("a b+c/hands") }},
	"stdio": {inPlace: true, address: func(t *testing.T) string {
		stdin, stdout := os.Stdin, os.Stdout
		t.Cleanup(func() { os.Stdin, os.Stdout = stdin, stdout })
		written, err := os.Create(filepath.Join(t.TempDir(), "pipe"))
		must(t, err)
		read, err := os.Open(written.Name())
		must(t, err)
		t.Cleanup(func() { must(t, errors.Join(read.Close(), written.Close())) })
		os.Stdin, os.Stdout = read, written
		return Stdio
	}},
	"kafka": {inPlace: true, address: func(t *testing.T) string {
		cluster, err := kfake.NewCluster(kfake.NumBrokers(1))
		must(t, err)
		t.Cleanup(cluster.Close)
		return "kafka://" + cluster.ListenAddrs()[0] + "/hands"
	}},
}

func TestEverySchemeConforms(t *testing.T) {
	for _, s := range schemes {
		f, found := fixtures[s.name]
		if !found {
			t.Fatalf("the scheme %s has no fixture", s.name)
		}
		for name, check := range map[string]func(*testing.T, fixture, string){
			"rows come back": rowsComeBack, "reading resumes": readingResumes, "reading stops": readingStops,
			"missing input": missingInput, "an abort keeps the old": abortKeepsTheOld,
		} {
			t.Run(s.name+"/"+name, func(t *testing.T) {
				address := f.address(t)
				if schemeOf(address) != s {
					t.Fatalf("%s belongs to the scheme %s", address, schemeOf(address).name)
				}
				check(t, f, address)
			})
		}
	}
}

// An archive is never an output, so it passes the checks of reading.
func TestEveryArchiveConforms(t *testing.T) {
	for _, archive := range archiveNames {
		f := fixtures["file"]
		f.pack = func(t *testing.T, written string) string {
			return pack(t, filepath.Join(t.TempDir(), archive), os.DirFS(filepath.Dir(written)))
		}
		for name, check := range map[string]func(*testing.T, fixture, string){
			"rows come back": rowsComeBack, "reading resumes": readingResumes, "reading stops": readingStops, "missing input": missingInput,
		} {
			t.Run(archive+"/"+name, func(t *testing.T) { check(t, f, f.address(t)) })
		}
	}
}

func testEnv() *Env {
	env := &Env{FS: disk.System{}, Memory: 10 << 20, Kafka: KafkaOptions{CreateTopic: true}}
	env.Kafka.Timeout = time.Second
	return env
}

// lineForm writes each record's one field as a line.
var lineForm = sink.Form{Columns: make([]key.Column, 1), Format: codec.Output{Format: "names", Columns: make([]column.Heading, 1)}}

// publish writes each line as a row, and then ends with failure.
func publish(t *testing.T, address, lines string, failure error) error {
	output, err := OpenOutput(t.Context(), testEnv(), address)
	must(t, err)
	defer output.Close()
	var records []key.Record
	for line := range strings.Lines(lines) {
		records = append(records, key.Record{Fields: []byte(strings.TrimSuffix(line, "\n"))})
	}
	return output.Publish(t.Context(), func(open sink.Opener) error { return errors.Join(open.WriteAll(lineForm, records), failure) })
}

// readFrom returns the text at an address, less the skipped lines. All lines are of one length.
func readFrom(ctx context.Context, address string, skip int64) (string, error) {
	in, err := OpenInputs(ctx, testEnv(), []string{address}, nil)
	if err != nil {
		return "", err
	}
	defer in.Close()
	if in.Count+len(in.Topics) != 1 {
		return "", fmt.Errorf("%d objects and %d topics", in.Count, len(in.Topics))
	}
	if len(in.Topics) == 1 {
		return readTopic(ctx, in, skip)
	}
	var text string
	err = in.Each(func(_ int, object Object) (err error) {
		text, err = readObject(ctx, object, skip*int64(len("row 00000\n")))
		return err
	})
	return text, err
}

func readObject(ctx context.Context, object Object, skip int64) (string, error) {
	var count atomic.Int64
	content, done, err := object.Open(ctx, 10<<20, &count)
	if err != nil {
		return "", err
	}
	defer done()
	file, seekable := content.(File)
	switch {
	case seekable == object.Stream:
		return "", fmt.Errorf("listed as a stream: %v; can seek: %v", object.Stream, seekable)
	case seekable:
		_, err = file.Seek(skip, io.SeekStart)
	default:
		_, err = io.CopyN(io.Discard, content, skip)
	}
	text, readErr := io.ReadAll(content)
	if err = errors.Join(err, readErr); err != nil || !seekable {
		return string(text), err
	}
	again, err := io.ReadAll(io.NewSectionReader(file, skip, object.Size-skip))
	if err == nil && !slices.Equal(again, text) {
		err = errors.New("a range of the listed size differs from what was read in order")
	}
	return string(text), err
}

func readTopic(ctx context.Context, in *Inputs, skip int64) (string, error) {
	snapshots, err := in.Snapshot(ctx)
	if err != nil {
		return "", err
	}
	snapshots[0].Advance(&kafka.Fetched{}, skip)
	var mu sync.Mutex
	var text strings.Builder
	err = in.Topics[0].Read(ctx, kafka.Reading{From: snapshots[0], Memory: 10 << 20, Handle: func(_ context.Context, m *kafka.Fetched) error {
		mu.Lock()
		defer mu.Unlock()
		return m.Each(func(message *kafka.Message) error {
			_, err := fmt.Fprintf(&text, "%s\n", message.Value)
			return err
		})
	}})
	return text.String(), err
}

func numberedRows(from, to int) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&text, "row %05d\n", i)
	}
	return text.String()
}

func wantRows(t *testing.T, address string, skip int64, want string) {
	t.Helper()
	if got, err := readFrom(t.Context(), address, skip); err != nil || got != want {
		t.Errorf("got %.40q (%d bytes), %v; want %.40q (%d bytes)", got, len(got), err, want, len(want))
	}
}

func rowsComeBack(t *testing.T, f fixture, address string) {
	must(t, publish(t, address, numberedRows(0, 90_000), nil))
	wantRows(t, f.readable(t, address), 0, numberedRows(0, 90_000))
}

func readingResumes(t *testing.T, f fixture, address string) {
	must(t, publish(t, address, numberedRows(0, 100), nil))
	wantRows(t, f.readable(t, address), 60, numberedRows(60, 100))
}

func readingStops(t *testing.T, f fixture, address string) {
	must(t, publish(t, address, numberedRows(0, 100), nil))
	cause := errors.New("stopped")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	if _, err := readFrom(ctx, f.readable(t, address), 0); !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
}

func missingInput(t *testing.T, f fixture, address string) {
	got, err := readFrom(t.Context(), f.readable(t, address), 0)
	_, isFault := errors.AsType[*fault.Input](err)
	if alwaysThere := address == Stdio; got != "" || alwaysThere && err != nil || !alwaysThere && !isFault {
		t.Errorf("got %q, %v", got, err)
	}
}

func abortKeepsTheOld(t *testing.T, f fixture, address string) {
	must(t, publish(t, address, numberedRows(0, 3), nil))
	if err := publish(t, address, numberedRows(3, 90_000), io.ErrNoProgress); !errors.Is(err, io.ErrNoProgress) {
		t.Fatalf("got %v", err)
	}
	got, err := readFrom(t.Context(), address, 0)
	if rest, kept := strings.CutPrefix(got, numberedRows(0, 3)); err != nil || !kept || rest != "" && !f.inPlace {
		t.Errorf("got %.60q, %v", got, err)
	}
}
