//go:build unix

package pipeline

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/budget"
)

func TestLinksNeitherDoubleNorStopAJob(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "day1"), 0o700))
	file := writeFile(t, dir, "day1/a.txt", "amy A2345\n")
	writeFile(t, dir, "day1/copy.txt", "amy A2345\n")
	must(t, errors.Join(os.Symlink("day1", filepath.Join(dir, "latest")), os.Symlink(file, filepath.Join(dir, "soft")),
		os.Link(file, filepath.Join(dir, "hard")), os.Symlink("gone", filepath.Join(dir, "dangling")), os.Symlink("loop", filepath.Join(dir, "loop"))))
	var log strings.Builder
	got := mustRank(t, Config{Inputs: []string{dir, file}, Logger: zerolog.New(&log)})
	if got != "amy\namy\n" || !strings.Contains(log.String(), "read once: 5,") || !strings.Contains(log.String(), "dangling is a link that leads nowhere") {
		t.Errorf("got %q; %s", got, &log)
	}
}

func TestInputCutDuringTheRunIsAnError(t *testing.T) {
	for _, name := range []string{"in.txt", "in.csv", "in.jsonl", "in.parquet"} {
		dir := t.TempDir()
		path := filepath.Join(dir, name)
		must(t, Generate(t.Context(), Tournament{Records: 3000, Output: path}))
		whole := readFile(t, path)
		if name == "in.txt" {
			_, whole, _ = strings.Cut(whole, "\n") // its count line would notice
			writeFile(t, "", path, whole)
		}
		cutting := faultyFS{fault: func(op, opened string) error {
			if op == "open" && opened == path {
				return os.Truncate(path, int64(strings.LastIndexByte(whole[:len(whole)/2], '\n')+1))
			}
			return nil
		}}
		wantInputError(t, Config{Inputs: []string{path}, Rules: "suitless", OnError: "skip", fs: cutting}, name+": it was cut shorter")
	}
}

func TestHistoryOnALaterStream(t *testing.T) {
	history := readFile(t, exampleHistory)
	got, summary, err := rankToString(Config{Sources: append(named("first", ""), named("second", history)...)})
	if err != nil || summary.Rules != "holdem" || !strings.HasPrefix(got, "Amy\n") {
		t.Errorf("after an empty stream: got %q under %s, %v", got, summary.Rules, err)
	}
	long := strings.Repeat("amy A2345\n", 50_000)
	wantInputError(t, Config{Sources: append(named("first", long), named("second", history)...)}, "second:1:", "--rules holdem")
}

func TestMissingKeyDoesNotDependOnOrder(t *testing.T) {
	plain, noted := strings.Repeat(`{"name":"amy","hand":"A2345"}`+"\n", 50_000), `{"name":"bo","hand":"A2345","note":"x"}`+"\n"
	config := Config{Columns: []string{"name", "note"}, Top: 1}
	for _, sources := range [][]Source{
		named("in.jsonl", plain+noted), named("in.jsonl", noted+plain), append(named("a.jsonl", plain), named("b.jsonl", noted)...),
	} {
		config.Sources = sources
		if got := mustRank(t, config); got != "name\tnote\namy\t\n" {
			t.Errorf("got %q", got)
		}
	}
	config.Sources, config.Columns = named("in.jsonl", plain+noted), []string{"note", "nota"}
	wantInputError(t, config, `in.jsonl: no column "nota" for --columns: the input has "name", "hand"`)
	wantInputError(t, Config{Sources: named("in.jsonl", noted), GroupBy: "nota", OnError: "skip"}, `no column "nota"`)
}

func TestCompressionAsToolsWriteIt(t *testing.T) {
	compressed := func(name string) string {
		path := filepath.Join(t.TempDir(), name)
		must(t, Generate(t.Context(), Tournament{Records: 20, Output: path}))
		return readFile(t, path)
	}
	gzipped, zeros := compressed("in.gz"), strings.Repeat("\x00", 100_000)
	skippable := "\x50\x2a\x4d\x18\x04\x00\x00\x00size" + compressed("in.zst")
	want := mustRank(t, Config{Sources: named("in", gzipped+gzipped)})
	for name, data := range map[string]string{"padded": gzipped + zeros + gzipped + zeros, "pzstd": skippable + skippable} {
		if got := mustRank(t, Config{Sources: named("in", data)}); got != want || strings.Count(got, "\n") != 40 {
			t.Errorf("%s: got %q", name, got)
		}
	}
	wantInputError(t, Config{Sources: named("in", gzipped+zeros+"more than zeros")}, "damaged")
}

func TestBinaryFilesAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n": "a PDF", "\xfd7zXZ\x00\x00": "xz data", "BZh91AY&SY\x00": "bzip2",
		"\xd0\xcf\x11\xe0\xa1\xb1": "an Excel 97", "SQLite format 3\x00": "an SQLite", "ORC\x11\x00": "an ORC",
	} {
		for _, name := range []string{"in", "in.csv", "in.jsonl"} {
			wantInputError(t, Config{Sources: named(name, content)}, name+": this is "+want)
		}
	}
	got, summary, err := rankToString(Config{Sources: append(named("a.png", "\x89PNG\r\n\x1a\n"), named("b", "ORC A2345\nJos\xe9 A2345\n")...), OnError: "skip"})
	if err != nil || got != "ORC\n" || summary.Rejected != 2 {
		t.Errorf("got %q, %+v, %v", got, summary, err)
	}
}

func TestCommentsInText(t *testing.T) {
	const text = "# exported 2026-03-01\n#nightly\n2\n#1fan A2345\n##\namy 2479Q\n"
	if got := mustRank(t, Config{Sources: named("in", text), PerBlock: true, Columns: []string{"block", "name"}}); got != "block\tname\n1\t#1fan\n1\tamy\n" {
		t.Errorf("got %q", got)
	}
	wantInputError(t, Config{Sources: named("in", "#1fan ?AKQJ\n")}, "in:1: ")
	wantInputError(t, Config{Sources: named("in", "#1fan A234\n")}, "in:1: a suitless hand has 5 cards")
}

func TestCountIgnoresWhatShapesTheOutput(t *testing.T) {
	const table = "deal,name,hand,board\n1,amy,AsKs,QdJd9c2c3c\n2,bo,2s2d,QdJd9c2c3c\n"
	want, err := Count(t.Context(), Config{Rules: "holdem", Sources: named("in.csv", table)})
	must(t, err)
	for _, group := range []string{"deal", "hand", "board", "absent"} {
		got, err := Count(t.Context(), Config{Rules: "holdem", Sources: named("in.csv", table), GroupBy: group, BestPerPlayer: true, WithTies: true})
		if err != nil || fmt.Sprint(got.Counts) != fmt.Sprint(want.Counts) {
			t.Errorf("by %s: got %v, %v", group, got.Counts, err)
		}
	}
}

func TestShowdownsAreNotTested(t *testing.T) {
	got, err := Count(t.Context(), Config{Sources: named("in", repeatedHistory(t, 200))})
	if err != nil || !got.Showdowns || got.P != 1 || got.DegreesOfFreedom != 0 || got.Ranked != 800 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestClosedOutputIsNoErrorInTheSummary(t *testing.T) {
	reader, writer, err := os.Pipe()
	must(t, errors.Join(err, reader.Close()))
	defer writer.Close()
	summary := filepath.Join(t.TempDir(), "summary")
	_, err = Rank(t.Context(), Config{Sources: named("in", "amy A2345"), Sink: WriterSink(writer), Summary: summary})
	if text := readFile(t, summary); !errors.Is(err, ErrOutputClosed) || strings.Contains(text, "error") || !strings.Contains(text, `"read": 1`) {
		t.Errorf("%v: %s", err, text)
	}
}

// BenchmarkSmallFiles ranks a folder of files that each hold one record.
func BenchmarkSmallFiles(b *testing.B) {
	const files = 20_000
	dir := b.TempDir()
	for i := range files {
		writeFile(b, dir, fmt.Sprint(i, ".txt"), "amy A2345\n")
	}
	for b.Loop() {
		_, err := Rank(b.Context(), Config{Inputs: []string{dir}, Memory: budget.MinMemory, Sink: WriterSink(io.Discard)})
		must(b, err)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*files), "ns/file")
}
