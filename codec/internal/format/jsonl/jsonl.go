// Package jsonl reads and writes JSON Lines. It also reads arrays of objects, indented
// objects, and the objects in messages.
//
// lines.go and document.go find the objects, and object.go and decoder.go give them to package nested.
// Objects that are like an earlier one are not parsed: template.go learns their text, window.go holds some
// of them, match.go finds their values with the help of scan.go and unescape.go, and run.go adds their records.
package jsonl

import (
	"bytes"
	"encoding/json"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

// Format is JSON Lines.
var Format = format.Format{
	Name: "jsonl", Extensions: []string{".jsonl", ".ndjson", ".json"},
	Traits:   format.Splittable | format.Nested | format.MessageIn | format.MessageOut,
	ReadText: open, NewEncoder: newEncoder,
	Finished: func(rest []byte) int { return bytes.LastIndexByte(rest, '}') + 1 },
}

// Begins reports whether the first line of a text looks like an object. No hand ends with a brace.
func Begins(head []byte) bool {
	line, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte{'\n'})
	return bytes.HasPrefix(line, []byte(`{"`)) && bytes.HasSuffix(bytes.TrimSpace(line), []byte("}"))
}

// BeginsWhole reports whether a text begins with an object or an array that is closed, and so needs no line feed to show that it is whole.
func BeginsWhole(head []byte) bool {
	head = skipComments(head)
	return len(head) > 0 && (head[0] == '{' || head[0] == '[') && json.NewDecoder(bytes.NewReader(head)).Decode(new(json.RawMessage)) == nil
}

func open(s *stream.Stream, request *record.Request) (record.Splitter, error) {
	const headSize = 64 << 10
	head, err := s.Peek(headSize)
	head = skipComments(head)
	ownKeys := findOwnKeys(request, head)
	if err != nil || !isDocument(head) {
		return lineSplitter{s, ownKeys}, err
	}
	s.Sequential = true
	return documentSplitter{s, ownKeys, head[0] == '['}, nil
}
