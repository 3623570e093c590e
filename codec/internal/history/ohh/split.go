// Package ohh reads the Open Hand History format: a JSON object for each deal, one after another.
package ohh

import (
	"bytes"
	"errors"
	"regexp"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

const name = "ohh"

// Format is the Open Hand History format.
var Format = format.Format{
	Name: name, Extensions: []string{".ohh"}, Traits: format.History | format.Splittable | format.Disguised,
	Recognise: func(head []byte) bool { return bytes.Contains(head, key) && beginning.Match(head) },
	Finished:  func(rest []byte) int { return bytes.LastIndexByte(rest, '}') + 1 },
	ReadText: func(s *stream.Stream, request *record.Request) (record.Splitter, error) {
		deals := &history.Splitter{Stream: s, Whole: wholeDeals, Decode: decode}
		return deals, deals.ChooseColumns(request)
	},
}

var (
	key       = []byte(`"ohh"`)
	beginning = regexp.MustCompile(`^\s*\[?\s*\{\s*"ohh"\s*:\s*\{`)
)

// startBefore takes the offset of a key, and returns where its deal begins, or -1. In a string, the quotes would be escaped.
func startBefore(text []byte, at int) int {
	before := bytes.TrimRight(text[:at], " \t\r\n")
	if !bytes.HasSuffix(before, []byte{'{'}) {
		return -1
	}
	return len(before) - 1
}

func wholeDeals(text []byte) int {
	for at := len(text); ; {
		if at = bytes.LastIndex(text[:at], key); at < 0 {
			return 0
		}
		if start := startBefore(text, at); start >= 0 {
			return start
		}
	}
}

// nextDeal returns the start of the first deal that does not begin the text, or else the length of the text.
func nextDeal(text []byte) int {
	for at := 0; ; at++ {
		next := bytes.Index(text[at:], key)
		if next < 0 {
			return len(text)
		}
		if at += next; startBefore(text, at) > 0 {
			return startBefore(text, at)
		}
	}
}

var errStray = errors.New(`this is no deal: each is an object with the one key "ohh"`)

func decode(r *history.Recorder, text []byte, line int64) {
	for len(text) > 0 && !r.Stopped() {
		whole := text[:nextDeal(text)]
		// The deals may be the elements of an array.
		switch object := bytes.Trim(whole, "[], \t\r\n\uFEFF"); {
		case len(object) == 0:
		case !bytes.Contains(object, key):
			r.Add(errStray, line, whole)
		default:
			r.Add(fill(&r.Deal, object), line, object)
		}
		text, line = text[len(whole):], line+int64(bytes.Count(whole, []byte{'\n'}))
	}
}
