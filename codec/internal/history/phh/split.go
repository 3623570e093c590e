// Package phh reads the Poker Hand History format: a deal as TOML in a .phh
// file, or many as the tables of a .phhs file.
//
// Read split.go, read.go, fields.go, hand.go and boards.go in that order.
package phh

import (
	"bytes"
	"encoding/binary"
	"iter"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

const name = "phh"

// Format is the Poker Hand History format.
var Format = format.Format{
	Name: name, Extensions: []string{".phh", ".phhs"}, Traits: format.History | format.Splittable, ReadText: open,
}

// Each deal is parsed alone, so that a huge file needs little memory and a bad
// deal cannot spoil the next deal. A dotted key is a part of the deal above it.
var tableHeader = regexp.MustCompile(`^\[\s*([\w-]+|"[^"]*"|'[^']*')\s*\]\s*(#.*)?$`)

func isHeader(line []byte) bool {
	if len(line) == 0 || line[0]-'a' < 26 { // as most lines begin with a key
		return false
	}
	line = stream.TrimLine(line)
	return len(line) > 0 && line[0] == '[' && (isNumbered(line) || tableHeader.Match(line))
}

func isNumbered(line []byte) bool {
	return len(line) > 2 && line[0] == '[' && line[len(line)-1] == ']' && isDigits(string(line[1:len(line)-1]))
}

// headers yields the offset of each line that begins a deal. It passes over what looks like a header
// in a string of several lines, or as the last element of an array.
func headers(text []byte, hasLongStrings bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		end, open := 0, ""
		for line := range bytes.Lines(text) {
			end += len(line)
			if open == "" && isHeader(line) && !goesOnInArray(text[end:]) && !yield(end-len(line)) {
				return
			}
			if hasLongStrings {
				open = openString(line, open)
			}
		}
	}
}

// hasLongStrings may also be true for an empty string. Of three quotes in a row, two fill a
// half-word, and to look for that is four times as quick as [bytes.Contains] in text that is full of quotes.
func hasLongStrings(text []byte) bool {
	const ones, tops = 0x0001_0001_0001_0001, 0x8000_8000_8000_8000
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		if pairs := binary.LittleEndian.Uint64(rest) ^ ones*('\''<<8|'\''); (pairs-ones)&^pairs&tops != 0 {
			return true
		}
	}
	return bytes.Contains(rest, []byte("''")) || bytes.Contains(text, []byte(`"""`))
}

func goesOnInArray(text []byte) bool {
	next := firstLine(text)
	return len(next) > 0 && (next[0] == ']' || next[0] == ',')
}

// firstLine returns the first line that is neither blank nor a comment, or nil.
func firstLine(text []byte) []byte {
	for line := range bytes.Lines(text) {
		if line = stream.TrimLine(line); len(line) > 0 && line[0] != '#' {
			return line
		}
	}
	return nil
}

// openString returns the three quotes of a string that is open at the end of a line, given the quotes that were open at its start.
func openString(line []byte, open string) string {
	for at := 0; at < len(line) && (open != "" || line[at] != '#'); at++ {
		switch char := line[at]; {
		case open == "" && (char == '"' || char == '\''):
			if open = strings.Repeat(string(char), 3); !value.HasPrefix(line[at:], open) {
				open = open[:1]
			}
			at += len(open) - 1
		case open == "":
		case char == '\\' && open[0] == '"':
			at++
		case value.HasPrefix(line[at:], open):
			at, open = at+len(open)-1, ""
		}
	}
	if len(open) == 1 {
		return ""
	}
	return open
}

// wholeDeals ends at the last header that something follows, since only the next line shows that it is a header.
func wholeDeals(text []byte) (end int) {
	text = text[:stream.WholeLines(text)]
	from, long := 0, hasLongStrings(text)
	if !long {
		from = stream.WholeLines(text[:max(0, len(text)-16<<10)])
	}
	for _, from := range []int{from, 0} {
		for at := range headers(text[from:], long) {
			if _, after, _ := bytes.Cut(text[from+at:], []byte{'\n'}); firstLine(after) != nil {
				end = from + at
			}
		}
		if end > 0 {
			break
		}
	}
	return end
}

// open returns a splitter whose chunks end between deals.
func open(s *stream.Stream, request *record.Request) (record.Splitter, error) {
	path := strings.ToValidUTF8(s.Name, "?")
	deals := &history.Splitter{Stream: s, Whole: wholeDeals}
	single := strings.Contains(strings.ToLower(filepath.Base(path))+".", ".phh.")
	if single {
		deals.Whole = func([]byte) int { return 0 }
	}
	deals.Decode = func(recorder *history.Recorder, text []byte, line int64) {
		r := readers.Get().(*dealReader)
		defer readers.Put(r)
		r.path, r.recorder = path, recorder
		start := 0
		if !single {
			for end := range headers(text, hasLongStrings(text)) {
				if r.add(text[start:end], line); recorder.Stopped() {
					return
				}
				start, line = end, line+int64(bytes.Count(text[start:end], []byte{'\n'}))
			}
		}
		r.add(text[start:], line)
	}
	return deals, deals.ChooseColumns(request)
}
