// Package recordtest helps the formats' tests see what a decoder found.
package recordtest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/engine"
)

// Layout returns a layout that carries the columns.
func Layout(t testing.TB, rules string, columns ...string) *record.Layout {
	t.Helper()
	ruleSet, err := engine.Lookup(rules)
	if err != nil {
		t.Fatal(err)
	}
	layout, err := record.NewLayout(ruleSet, record.Request{Columns: columns})
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

// DealLayout returns a layout for a report, or else one that judges each deal by its own game.
func DealLayout(t testing.TB, request record.Request) *record.Layout {
	t.Helper()
	layout, err := record.NewLayout(nil, request)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

// Transcript lists, in order, each record as its fields apart by |, and each
// note as "POSITION: REASON". It fails the test if a record is unfit to sort.
func Transcript(t testing.TB, layout *record.Layout, decode func(*record.Builder)) []string {
	t.Helper()
	lines, _ := transcribe(t, layout, decode)
	return lines
}

func transcribe(t testing.TB, layout *record.Layout, decode func(*record.Builder)) (lines []string, err error) {
	t.Helper()
	seen := 0
	err = record.NewBuilder(layout).Build(decode, func(batch *record.Batch) error {
		notes := batch.Notes
		for i := 0; ; i++ {
			for ; len(notes) > 0 && notes[0].After == seen; notes = notes[1:] {
				if notes[0].Kind != record.Lacking { // which is about a chunk, not the input
					lines = append(lines, fmt.Sprintf("%d: %s", notes[0].Position, notes[0].Reason))
				}
			}
			if i == len(batch.Records) {
				return nil
			}
			r := batch.Records[i]
			fields := strings.Split(string(r.Fields), string(rune(record.Separator)))
			if len(fields) != 1+len(layout.Carried) || fields[0] == "" || bytes.IndexByte(r.Fields, 0) >= 0 || r.Class == 0 {
				t.Fatalf("malformed record %q of class %d", r.Fields, r.Class)
			}
			lines = append(lines, string(record.Unpack([]byte(strings.Join(fields, "|")))))
			seen++
		}
	})
	return lines, err
}

// Opener is the function with which a format begins to read.
type Opener func(*stream.Stream, *record.Layout) (record.Splitter, error)

// Read returns the transcript of a whole input, read in chunks of some size. A
// fault of the input as a whole is its last line.
func Read(t testing.TB, open Opener, layout *record.Layout, input string, chunkSize int) (lines []string) {
	t.Helper()
	text, err := stream.New(strings.NewReader(input), nil, chunkSize)
	if err != nil {
		t.Fatal(err)
	}
	splitter, err := open(text, layout)
	if errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return []string{err.Error()}
	}
	return ReadAll(t, splitter, layout)
}

// ReadAll is Read for an input that is open.
func ReadAll(t testing.TB, splitter record.Splitter, layout *record.Layout) (lines []string) {
	t.Helper()
	var err error
	for chunk := new(record.Chunk); err == nil; {
		if err = splitter.Next(chunk); err == nil {
			var more []string
			more, err = transcribe(t, layout, chunk.Decode)
			lines = append(lines, more...)
		}
	}
	if !errors.Is(err, io.EOF) {
		lines = append(lines, err.Error())
	}
	return lines
}

// Fuzz checks that a format survives any input, and finds the same in it
// wherever the chunks are cut.
func Fuzz(f *testing.F, open Opener, layout *record.Layout, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(seed, uint8(7))
	}
	f.Fuzz(func(t *testing.T, input string, chunkSize uint8) {
		whole := strings.Join(Read(t, open, layout, input, record.MaxSize), "\n")
		if cut := strings.Join(Read(t, open, layout, input, 1+int(chunkSize)), "\n"); cut != whole {
			t.Fatalf("in one chunk:\n%s\nin chunks of %d:\n%s", whole, 1+int(chunkSize), cut)
		}
	})
}
