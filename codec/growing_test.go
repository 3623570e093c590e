package codec

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/record"
)

// A client asks every input for the same columns.
type client struct{ request *record.Request }

func (c client) Request(string, bool) *record.Request { return c.request }

func (client) Judge(chunk *Chunk) (hasAny, allGood bool) {
	lines, hasAny, err := transcribe(chunk)
	return hasAny, err == nil && !slices.ContainsFunc(lines, isReject)
}

var batchers = sync.Pool{New: func() any { return new(record.Batcher) }}

var isReject = regexp.MustCompile(`^\d+: `).MatchString

// transcribe returns the records and rejects of a chunk. For hasAny, a note of any kind counts too.
func transcribe(chunk *Chunk) (lines []string, hasAny bool, err error) {
	batcher := batchers.Get().(*record.Batcher)
	defer batchers.Put(batcher)
	err = chunk.Decode(batcher, func(batch *record.Batch) error {
		hasAny = hasAny || len(batch.Rows)+len(batch.Notes) > 0
		batch.Notes = slices.DeleteFunc(batch.Notes, func(note record.Note) bool { return note.Kind != record.Rejected })
		lines = recordtest.AppendTranscript(lines, batch)
		return nil
	})
	return lines, hasAny, err
}

// readOn returns the records and rejects of an input from a position, and moves that on.
func readOn(t *testing.T, request *record.Request, name string, content io.Reader, growth Growth, at *record.Position) (found []string) {
	t.Helper()
	c, err := New(Options{}, client{request})
	if err != nil {
		t.Fatal(err)
	}
	r, err := c.NewReader(t.Context(), Input{Name: name, Reader: content, ChunkSize: 8 << 10, From: *at, Growth: growth})
	for chunk := new(Chunk); err == nil; {
		if err = r.Next(chunk); err != nil {
			break
		}
		var lines []string
		lines, _, err = transcribe(chunk)
		found, *at = append(found, lines...), r.Position()
	}
	if !errors.Is(err, io.EOF) {
		t.Fatalf("%s: %v", name, err)
	}
	slices.Sort(found)
	return found
}

func growingSamples(t *testing.T) map[string][]byte {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte("name,hand\r\né,AsKs|QdJd9c\r\nbo,2c2d|QdJd9c8h7h\r\n"))
	samples := map[string][]byte{
		"a.txt":        []byte("amy AsKs|QdJd9c8h\nbad\nbo 2c2d|QdJd9c8h7h"),
		"a.csv":        []byte("name,hand,board,note\r\namy,AsKs,QdJd9c8h,\"two\nlines\"\r\nbo,2c2d,QdJd9c8h7h,\r\n"),
		"utf16.csv":    utf16,
		"a.jsonl":      []byte(`{"name":"amy","hand":"AsKs|QdJd9c","in":{"a":1}}` + "\n" + `{"name":"bo","hand":"2c2d|QdJd9c"}`),
		"alone.jsonl":  []byte(`{"name":"amy","in":{"a":1},"hand":"AsKs|QdJd9c"}`),
		"alone.txt":    []byte(`{"name":"amy","hand":"AsKs|QdJd9c"}`),
		"a-line.json":  []byte(`[{"name":"amy","hand":"AsKs|QdJd9c"},{"name":"bo","hand":"2c2d|QdJd9c"}]`),
		"a-block.json": []byte("{\n \"name\": \"amy\",\n \"hand\": \"AsKs|QdJd9c\"\n}"),
		"array.json":   []byte("[\n {\"name\": \"amy\",\n \"hand\": \"AsKs|QdJd9c\"},\n {\"name\": \"bo\", \"hand\": \"2c2d|QdJd9c\"}\n]\n"),
	}
	histories, _ := filepath.Glob("internal/history/testdata/*.golden")
	for _, golden := range append(histories, "../docs/examples/home-game.phhs") {
		text, err := os.ReadFile(strings.TrimSuffix(golden, ".golden"))
		if err != nil {
			t.Fatal(err)
		}
		samples[filepath.Base(strings.TrimSuffix(golden, ".golden"))] = text
	}
	return samples
}

func requestFor(name string) *record.Request {
	if strings.HasPrefix(name, "a") || name == "utf16.csv" {
		return recordtest.Request("holdem", "hand", "board")
	}
	return recordtest.Request("", "hand", "board", "won", "pot", "time")
}

func TestAFileThatGrowsGivesTheRecordsOfTheWhole(t *testing.T) {
	for name, text := range growingSamples(t) {
		request := requestFor(name)
		want := readOn(t, request, name, bytes.NewReader(text), Complete, new(record.Position))
		for _, step := range []int{1, 7, 300} {
			var at record.Position
			var got []string
			for end := 0; end < len(text); end += max(step, len(text)/1500) {
				got = append(got, readOn(t, request, name, bytes.NewReader(text[:end]), Growing, &at)...)
			}
			got = append(got, readOn(t, request, name, bytes.NewReader(text), Old, &at)...)
			if slices.Sort(got); !slices.Equal(got, want) || len(want) == 0 {
				t.Errorf("%s, by %d bytes:\ngot  %q\nwant %q", name, step, got, want)
			}
		}
	}
}

func TestALastRecordWaitsOnlyIfItCouldGoOn(t *testing.T) {
	samples := growingSamples(t)
	for name, taken := range map[string]Growth{
		"a.txt": Old, "a.jsonl": Growing, "alone.jsonl": Growing, "alone.txt": Growing, "a-line.json": Growing, "a-block.json": Growing,
		"deals.ohh": Growing, "pokerstars-badugi-final.txt": Growing, "home-game.phhs": Idle,
	} {
		request := requestFor(name)
		want := readOn(t, request, name, bytes.NewReader(samples[name]), Complete, new(record.Position))
		for growth := Growing; growth <= Old; growth++ {
			if got := readOn(t, request, name, bytes.NewReader(samples[name]), growth, new(record.Position)); slices.Equal(got, want) != (growth >= taken) {
				t.Errorf("%s, as growth %d: %d records of %d", name, growth, len(got), len(want))
			}
		}
	}
}

func TestASlowPipeGivesTheRecordsOfTheWhole(t *testing.T) {
	for name, text := range growingSamples(t) {
		request := requestFor(name)
		want := readOn(t, request, name, bytes.NewReader(text), Complete, new(record.Position))
		synctest.Test(t, func(t *testing.T) {
			from, to := io.Pipe()
			go func() {
				defer func() { _ = to.Close() }()
				for rest, random := text, rand.New(rand.NewPCG(1, 2)); len(rest) > 0; time.Sleep(time.Second) {
					n, _ := to.Write(rest[:min(len(rest), 1+random.IntN(len(text)/20))])
					rest = rest[n:]
				}
			}()
			if got := readOn(t, request, name, from, Piped, new(record.Position)); !slices.Equal(got, want) {
				t.Errorf("%s:\ngot  %q\nwant %q", name, got, want)
			}
		})
	}
}
