package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

// isDocument reports whether text begins as an array of objects does, or with
// objects that are not one to a line. A first line that is merely bad does neither.
func isDocument(head []byte) bool {
	line, rest, _ := bytes.Cut(head, []byte{'\n'})
	if gjson.ValidBytes(line) {
		return line[0] == '[' && !bytes.HasPrefix(bytes.TrimSpace(rest), []byte{'{'})
	}
	if inside, isArray := bytes.CutPrefix(head, []byte{'['}); isArray {
		inside = skipComments(inside)
		return len(inside) == 0 || inside[0] == '{' || inside[0] == ']'
	}
	values := json.NewDecoder(bytes.NewReader(head))
	err := values.Decode(new(json.RawMessage))
	if err == nil && values.InputOffset() <= int64(len(line)) {
		err = values.Decode(new(json.RawMessage)) // the line holds more
	}
	return bytes.HasPrefix(head, []byte{'{'}) && (err == nil || errors.Is(err, io.ErrUnexpectedEOF) && len(bytes.TrimSpace(rest)) > 0)
}

// skipComments also skips white space. A comment that has no line feed yet is left.
func skipComments(text []byte) []byte {
	for {
		text = bytes.TrimLeft(text, " \t\r\n\uFEFF")
		if len(text) == 0 || text[0] != '#' {
			return text
		}
		_, rest, whole := bytes.Cut(text, []byte{'\n'})
		if !whole {
			return text
		}
		text = rest
	}
}

// A documentSplitter reads objects wherever their lines break, in arrays or not.
type documentSplitter struct {
	*stream.Stream
	ownKeys []bool
	isArray bool
}

// nextValue finds the next object, or whatever stands in its place. The end is 0
// if the text ends first.
func nextValue(text []byte, from int) (start, end int) {
	rest := skipComments(text[from:])
	for len(rest) > 0 && (rest[0] == ',' || rest[0] == '[' || rest[0] == ']') {
		rest = skipComments(rest[1:])
	}
	start = len(text) - len(rest)
	if len(rest) > 0 && rest[0] == '#' {
		return start, 0
	}
	depth := 0
	for at := start; at < len(text); at++ {
		switch text[at] {
		case '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '{':
			if depth == 0 && at > start {
				return start, at
			}
			depth++
		case '}':
			depth--
			if depth <= 0 {
				return start, at + 1
			}
		case ',', ']', '\n':
			if depth == 0 {
				return start, at
			}
		}
	}
	return start, 0
}

func wholeValues(text []byte) (whole int) {
	for {
		_, end := nextValue(text, whole)
		if end == 0 {
			return whole
		}
		whole = end
	}
}

func (s documentSplitter) Next(chunk *record.Chunk) error {
	data, line, err := s.Stream.Next(chunk.Data, wholeValues)
	if err != nil {
		return err
	}
	more, err := s.Peek(1)
	if err != nil {
		return err
	}
	// The last chunk holds all that follows the last value.
	unclosed := len(more) == 0 && !s.Growing && s.isArray && !closesArray(data[wholeValues(data):])
	chunk.Data = data
	chunk.Decode = func(b *record.Batcher) {
		s.decodeValues(b, data, line)
		if unclosed {
			b.Fail(record.Refuse("", "the JSON array is never closed: is the file cut short?"))
		}
	}
	return nil
}

func closesArray(tail []byte) bool {
	return bytes.LastIndexByte(tail, ']') > bytes.LastIndexByte(tail, '[')
}

func (s documentSplitter) decodeValues(b *record.Batcher, data []byte, line int64) {
	objects := NewObjects(b, s.ownKeys)
	defer objects.Close()
	for counted, from := 0, 0; !b.Stopped(); {
		start, end := nextValue(data, from)
		line += int64(bytes.Count(data[counted:start], []byte{'\n'}))
		if start == len(data) {
			break
		}
		// Brackets or quotes that do not match hide where the later objects begin.
		if end == 0 || data[start] == '{' && !tooDeep(data[start:end]) && !gjson.ValidBytes(data[start:end]) {
			objects.Flush()
			b.Fail(&record.Error{Line: line, Err: errors.New("the JSON object that begins here is malformed, or cut short")})
			return
		}
		objects.Add(line, data[start:end])
		counted, from = start, end
	}
}
