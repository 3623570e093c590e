// Package recordtest shows the formats' tests what a format found. It stands in for the query, which they cannot import.
package recordtest

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
)

// Request asks for the columns that a transcript shows after the name. With no rules, it reads the showdowns of every game.
func Request(rules string, columns ...string) *record.Request {
	r := &record.Request{Zone: time.UTC, History: record.History{ByGame: rules == ""}}
	r.Rules, _ = engine.Lookup(rules)
	r.Missing = func(input int, _ []string) error { return fmt.Errorf("no column %q", r.Inputs[input].Name) }
	for _, name := range columns { // no format has an extra hand or board, so spell fills those in
		r.Inputs = append(r.Inputs, record.Input{Name: strings.TrimPrefix(name, "input."), Extra: name == "hand" || name == "board"})
	}
	return r
}

// AppendTranscript appends, in order, each good record as its cells apart by |, and each note or rejection as "POSITION: REASON".
func AppendTranscript(lines []string, b *record.Batch) []string {
	for row, notes := 0, b.Notes; ; row++ {
		for ; len(notes) > 0 && notes[0].After == row; notes = notes[1:] {
			if kind := notes[0].Kind; kind != record.Lacking && kind != record.UnknownLine { // which give no row, and take none away
				lines = append(lines, fmt.Sprint(notes[0].Position, ": ", notes[0].Reason))
			}
		}
		if row == len(b.Rows) {
			return lines
		}
		if line, err := spell(b, row); err == nil {
			lines = append(lines, line)
		} else if note, isRecord := b.Reject(row, err); isRecord {
			lines = append(lines, fmt.Sprint(note.Position, ": ", note.Reason))
		}
	}
}

func spell(b *record.Batch, row int) (string, error) {
	cell := func(i int) []byte {
		text := b.Columns[i].Text([]int{row}).At(row)
		if b.Columns[i].Clean() && !column.IsClean(text) {
			panic(fmt.Sprintf("the cell %q passes for clean", text))
		}
		return text
	}
	name := record.Trim(cell(record.Name))
	hole, board := record.SplitHand(cell(record.Hand), cell(record.Board))
	if len(name) == 0 && b.Request.History.Table != record.Audits {
		return "", errors.New("the name is empty")
	} else if rules := b.Request.Rules; rules != nil {
		hand, err := rules.Parse(hole, board)
		if err != nil {
			return "", record.ExplainHand(err, hole, board)
		}
		hole, board = hand.AppendHole(nil), hand.AppendBoard(nil)
	}
	line, cards := string(name), map[int][]byte{b.Request.ExtraColumn("hand"): hole, b.Request.ExtraColumn("board"): board}
	for i := record.FirstInput; i < len(b.Columns); i++ {
		if line += "|" + string(cards[i]); b.Columns[i] != nil {
			line += string(cell(i))
		}
	}
	return line, record.CheckEncoding("name", name)
}

// Decode returns the transcript of a chunk, in batches of maxRows rows or, for 0, of the usual size.
func Decode(request *record.Request, chunk *record.Chunk, maxRows int) (lines []string) {
	_ = (&record.Batcher{MaxRows: maxRows}).Run(request, chunk, func(b *record.Batch) error { lines = AppendTranscript(lines, b); return nil })
	return lines
}

// ReadAll is Decode for every chunk of an input, whose opening may have failed. A fault of the input as a whole is the last line.
func ReadAll(s record.Splitter, err error, request *record.Request, maxRows int) (lines []string) {
	for chunk, batcher := new(record.Chunk), (&record.Batcher{MaxRows: maxRows}); err == nil; {
		if err = s.Next(chunk); err == nil {
			err = batcher.Run(request, chunk, func(b *record.Batch) error { lines = AppendTranscript(lines, b); return nil })
		}
	}
	if errors.Is(err, io.EOF) {
		return lines
	}
	return append(lines, err.Error())
}

// Read is ReadAll for a text, in chunks of some size.
func Read(open func(*stream.Stream, *record.Request) (record.Splitter, error), request *record.Request, input string, chunkSize int) []string {
	text, _ := stream.New(strings.NewReader(input), nil, chunkSize) // a string cannot fail to be read
	s, err := open(text, request)
	return ReadAll(s, err, request, 0)
}

// Allocated is Read for a text in one chunk. It also returns how many bytes were allocated meanwhile.
func Allocated(open func(*stream.Stream, *record.Request) (record.Splitter, error), request *record.Request, input string) (lines []string, size uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	lines = Read(open, request, input, 2*len(input))
	runtime.ReadMemStats(&after)
	return lines, after.TotalAlloc - before.TotalAlloc
}

// Fuzz checks that a format survives any input, and finds the same in it wherever the chunks are cut.
func Fuzz(f *testing.F, open func(*stream.Stream, *record.Request) (record.Splitter, error), request *record.Request, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, uint8(7))
	}
	f.Fuzz(func(t *testing.T, input string, size uint8) {
		if whole, cut := Read(open, request, input, record.MaxSize), Read(open, request, input, 1+int(size)); !slices.Equal(cut, whole) {
			t.Fatalf("in one chunk:\n%q\nin chunks of %d:\n%q", whole, 1+int(size), cut)
		}
	})
}
