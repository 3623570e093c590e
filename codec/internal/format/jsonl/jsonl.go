// Package jsonl reads and writes JSON Lines. It also reads arrays of objects, indented
// objects, and the objects in messages.
//
// The strings of a parsed object are views of its chunk.
//
// lines.go and document.go find the objects. fields.go, shape.go, cells.go,
// object.go and elements.go make records of one. template_fastpath.go reads an object that is like the last,
// with the help of scan.go.
package jsonl

import (
	"bytes"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/stream"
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

func open(s *stream.Stream, layout *record.Layout) (record.Splitter, error) {
	const headSize = 64 << 10
	head, err := s.Peek(headSize)
	head = skipComments(head)
	ownKeys := findOwnKeys(layout, head)
	if err != nil || !isDocument(head) {
		return lineSplitter{s, ownKeys}, err
	}
	s.Sequential = true
	return documentSplitter{s, ownKeys, head[0] == '['}, nil
}
