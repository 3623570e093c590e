// Package text reads the plain input format: NAME HAND on each line, with
// optional count lines. The fast path gives exactly what addLine gives.
package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"unicode"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
)

// Format is the plain text format.
var Format = format.Format{Name: "text", Traits: format.Counted | format.Splittable | format.MessageIn, ReadText: open}

type splitter struct {
	*stream.Stream
	lines *Lines
	// blockColumn is the index of the column [record.Block], or -1.
	blockColumn int
}

func open(s *stream.Stream, request *record.Request) (record.Splitter, error) {
	lines, err := NewLines(request)
	if err != nil {
		return nil, &record.Error{Err: err}
	}
	return splitter{s, lines, request.ExtraColumn(record.Block)}, nil
}

func (s splitter) Next(chunk *record.Chunk) error {
	data, line, err := s.Stream.Next(chunk.Data, stream.WholeLines)
	if err != nil {
		return err
	}
	block := s.At.Block
	if s.blockColumn >= 0 {
		block = s.countBlocks(data)
	}
	chunk.Data = data
	chunk.Decode = func(b *record.Batcher) {
		if s.blockColumn >= 0 {
			blocks := &column.Vector[int64]{Kind: column.Integers}
			b.Supply(s.blockColumn, blocks, func() int { blocks.Append(block, true); return 0 })
		}
		s.lines.decode(b, data, line, &block)
	}
	return nil
}

// countBlocks moves past a chunk's blocks, and returns the number of the one in
// which it begins. Records ahead of an input's first count are a block too.
func (s splitter) countBlocks(data []byte) (first int64) {
	first = s.At.Block
	for raw := range bytes.Lines(data) {
		switch line := stream.TrimLine(raw); {
		case len(line) == 0 || isComment(s.lines.rules, line):
			continue
		case isCount(raw, line):
			s.At.Block++
		case !s.At.InBlock:
			s.At.Block++
			first++
		}
		s.At.InBlock = true
	}
	return first
}

// Lines reads the lines of one input. It is safe for concurrent use.
type Lines struct {
	rules *engine.Rules
	match record.Match
}

// NewLines returns an error if the request needs a column, since a line has none.
func NewLines(request *record.Request) (*Lines, error) {
	match, err := request.MatchBare()
	if err != nil {
		return nil, err
	}
	return &Lines{request.Rules, match}, nil
}

// DecodeMessages reads lines that each end with a line feed, and have [stream.Slack] after them. It takes the position of the first.
func (l *Lines) DecodeMessages(b *record.Batcher, data []byte, position int64) {
	l.decode(b, data, position, new(int64))
}

// decode takes the position of the first line, and the number of the block, which count lines raise.
func (l *Lines) decode(b *record.Batcher, data []byte, position int64, block *int64) {
	b.Use(&l.match, l)
	cursor := &b.Cursor
	for cursor.Reset(data); cursor.More() && !b.Stopped(); {
		lines := addFastLines(b, cursor, position)
		if lines == 0 {
			rest := cursor.Rest()
			length := bytes.IndexByte(rest, '\n') + 1
			l.addLine(b, rest[:length], position, block)
			cursor.Skip(length)
			lines = 1
		}
		position += lines
	}
}

// addLine is the definition of the format.
func (l *Lines) addLine(b *record.Batcher, raw []byte, position int64, block *int64) {
	line := stream.TrimLine(raw)
	name, hand := cutName(line)
	switch {
	case len(line) == 0 || isComment(l.rules, line):
	case isCount(raw, line):
		count, _ := strconv.ParseInt(string(line), 10, 64) // cannot overflow
		*block++
		b.Note(record.Note{Kind: record.Counted, Count: count}, position)
	case hand == nil:
		err := cmp.Or(record.CheckEncoding("line", line), hint(b.Request, errors.New("expected a name and a hand"), line))
		b.Reject(position, err, bytes.TrimRight(raw, "\r\n"))
	default:
		hole, board, _ := bytes.Cut(hand, []byte{'|'})
		b.Add(record.Origin{Position: position, Text: raw}, [][]byte{name, hole, board}, nil)
	}
}

// Word implements [record.Wording].
func (l *Lines) Word(b *record.Batch, _ int, origin record.Origin, reason error) ([]byte, error) {
	raw, _, _ := bytes.Cut(origin.Text[:cap(origin.Text)], []byte{'\n'}) // the fast path gives only the start of a line in the chunk
	text, line := bytes.TrimRight(raw, "\r"), stream.TrimLine(raw)
	if isComment(l.rules, line) { // the fast path does not look
		return nil, nil
	}
	name, hand := cutName(line)
	if last := bytes.LastIndexByte(hand, ' '); last > 0 && bytes.IndexByte(line, '\t') < 0 {
		if _, otherwise := l.rules.Score(hand[last:], nil); otherwise == nil {
			return text, fmt.Errorf("%w: a name with spaces needs a tab before its hand", reason)
		}
	}
	return text, hint(b.Request, reason, name)
}

// cutName returns no hand if the line is one word.
func cutName(line []byte) (name, hand []byte) {
	gap := bytes.IndexByte(line, '\t')
	if gap < 0 {
		gap = bytes.IndexByte(line, ' ')
	}
	if gap < 0 {
		gap = bytes.IndexFunc(line, unicode.IsSpace)
	}
	if gap < 0 {
		return line, nil
	}
	return bytes.TrimSpace(line[:gap]), bytes.TrimSpace(line[gap:])
}

// Begins reports whether the first line of some text is a record or a count.
func Begins(rules *engine.Rules, text []byte) bool {
	first, _, _ := bytes.Cut(text, []byte{'\n'})
	line := stream.TrimLine(first)
	return len(line) > 0 && (isCount(first, line) || isRecord(rules, line))
}

func isRecord(rules *engine.Rules, line []byte) bool {
	_, hand := cutName(line)
	_, err := rules.Score(record.SplitHand(hand, nil))
	return err == nil
}

func isComment(rules *engine.Rules, line []byte) bool {
	if line[0] != '#' {
		return false
	}
	_, hand := cutName(line)
	return record.IsComment(line, 1+min(1, len(hand))) && !isRecord(rules, line)
}

// hint points out a line that seems to be of another format.
func hint(request *record.Request, err error, start []byte) error {
	switch {
	case request.FromTopic && (bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("["))):
		return fmt.Errorf("%w: a message of JSON must be one object", err)
	case bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("[{")) || string(start) == "[":
		return option.Suggest(err, "InputFormat", ": for JSON, use --input-format jsonl")
	case bytes.ContainsAny(start, ",;") || bytes.EqualFold(start, []byte("name")):
		return option.Suggest(err, "InputFormat", ": for a table, use --input-format csv")
	}
	return err
}

func isCount(raw, line []byte) bool {
	if raw[0] == '\t' && len(line) >= 5 {
		return false // a hand of digits, whose name is missing
	}
	for _, char := range line {
		if char < '0' || char > '9' {
			return false
		}
	}
	return len(line) <= 18
}
