// Package ipoker reads the XML histories of the iPoker network: sessions, each of which
// describes its table once and then lists its games.
//
// Each game is parsed alone, so that a long session needs little memory and a bad game cannot spoil the next game.
package ipoker

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

const site = "ipoker"

// Format is the iPoker hand history.
var Format = format.Format{Name: site, Traits: format.History | format.Rewritten, Recognise: begins, ReadText: open}

var (
	sessionStart, sessionEnd = []byte("<session "), []byte("</session>")
	gameStart, gameEnd       = []byte("<game "), []byte("</game>")
)

func begins(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(head), []byte{'<'}) && bytes.Contains(head, []byte("<session sessioncode"))
}

type splitter struct {
	history.Splitter
	session []byte // This is the start of the latest session, up to its first game.
}

func open(s *stream.Stream, request *record.Request) (record.Splitter, error) {
	games := &splitter{Splitter: history.Splitter{Stream: s, Whole: wholeGames, OpenEnded: true}}
	return games, games.ChooseColumns(request)
}

func wholeGames(text []byte) int {
	if at := bytes.LastIndex(text, gameEnd); at >= 0 {
		return at + len(gameEnd)
	}
	return 0
}

func (s *splitter) Next(chunk *record.Chunk) error {
	session := s.session
	s.Decode = func(r *history.Recorder, text []byte, line int64) { decode(r, session, text, line) }
	err := s.Splitter.Next(chunk)
	if err == nil {
		s.noteSession(chunk.Data)
	}
	return err
}

func (s *splitter) noteSession(text []byte) {
	if at := bytes.LastIndex(text, sessionStart); at >= 0 {
		session, _, _ := bytes.Cut(text[at:], gameStart)
		s.session = bytes.Clone(session)
	}
}

// Resume reads up to the position, to learn which session that is in.
func (s *splitter) Resume(at record.Position) error {
	for s.At.Offset < at.Offset {
		left := int(min(at.Offset-s.At.Offset, record.MaxSize))
		text, err := s.Peek(left)
		if err != nil {
			return err
		}
		end := wholeGames(text)
		if end == 0 { // the position is in a game that had no end yet
			s.noteSession(text)
			break
		}
		s.noteSession(text[:end])
		s.Skip(end)
	}
	return s.Stream.Resume(at)
}

var (
	errStray   = errors.New("this belongs to no game: has the game lost its opening tag?")
	errNoGames = errors.New("the session is cut short before its first game")
)

func decode(r *history.Recorder, session, text []byte, line int64) {
	if r.Edges.InDeal && !bytes.HasPrefix(text, gameStart) && !bytes.HasPrefix(text, sessionStart) {
		rest := nextStart(text)
		text, line = text[rest:], line+int64(bytes.Count(text[:rest], []byte{'\n'}))
	}
	var table table
	tableErr := table.read(session)
	for len(text) > 0 && !r.Stopped() {
		element := text[:nextStart(text)]
		switch rest := text[len(element):]; {
		case bytes.HasPrefix(element, sessionStart):
			if tableErr = table.read(element); !bytes.HasPrefix(rest, gameStart) && !bytes.Contains(element, sessionEnd) {
				r.Add(errNoGames, line, element)
			}
		case bytes.HasPrefix(element, gameStart):
			fill := table.fillUnclosed
			if end := wholeGames(element); end > 0 {
				element, fill = element[:end], table.fill
			}
			r.Add(cmp.Or(tableErr, fill(&r.Deal, element)), line, element)
		case !isBetweenGames(element):
			r.Add(errStray, line, element)
		}
		text, line = text[len(element):], line+int64(bytes.Count(element, []byte{'\n'}))
	}
}

// nextStart returns the offset of the next session or game after the start of the text, or else the length of the text.
func nextStart(text []byte) int {
	for at := 1; ; at++ {
		next := bytes.IndexByte(text[at:], '<')
		if next < 0 {
			return len(text)
		}
		if at += next; bytes.HasPrefix(text[at:], gameStart) || bytes.HasPrefix(text[at:], sessionStart) {
			return at
		}
	}
}

func isBetweenGames(text []byte) bool {
	for text = stream.TrimLine(text); len(text) > 0; text = stream.TrimLine(stream.TrimLine(text)) {
		tag, rest, closed := bytes.Cut(text, []byte{'>'})
		if !closed || string(tag) != "</session" && !value.HasPrefix(tag, "<?xml") && string(tag) != "<root" && string(tag) != "</root" {
			return false
		}
		text = rest
	}
	return true
}
