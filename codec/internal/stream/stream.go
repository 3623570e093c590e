// Package stream turns a text input into UTF-8 and cuts it between records.
//
// Every chunk ends with a line feed, and has [Slack] spare bytes behind it.
package stream

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/showdown/showdown/codec/internal/marks"
	"github.com/showdown/showdown/codec/record"
)

// Slack is the capacity that every chunk has beyond its end, so that a parser
// can load whole words near it.
const Slack = marks.Slack

const byteOrderMark = "\uFEFF"

// HeadSize is how much of the text New has read when it returns.
const HeadSize = 4 << 10

// Stream yields chunks of text in which every line ends with a line feed.
type Stream struct {
	Name string
	At   record.Position
	// Binary, if not nil, says what the input is in place of text.
	Binary error
	// Sequential is set by a format that can find this text's records only from its start.
	Sequential bool
	// Growing means that the text may go on beyond its end. Next then yields only whole records.
	Growing bool
	// Tentative means that the text ends only for an [Stream.Attempt].
	Tentative bool
	// MaxRecord is the limit on a record in bytes, and ErrTooLong the error beyond it. A format may change both.
	MaxRecord  int
	ErrTooLong error

	text        io.Reader
	seeker      io.Seeker // nil unless offsets in the text are offsets in the input
	size        int
	ahead       []byte // read but not yet yielded
	ended       bool
	paused      bool // it has ended only for now
	bareReturns bool // lines end with a bare carriage return, as old Mac programs save them
}

// New reads from r in chunks of about size bytes. The fallback is for text with no byte-order mark, and is nil for UTF-8.
func New(r io.Reader, fallback encoding.Encoding, size int) (*Stream, error) {
	s, err := begin(r, fallback, size, signatureSize)
	if err != nil {
		return nil, err
	}
	return s, s.readHead()
}

// begin waits for the first bytes, and tells from them how the text is encoded.
func begin(r io.Reader, fallback encoding.Encoding, size, first int) (*Stream, error) {
	s := &Stream{text: r, size: min(size, record.MaxSize), MaxRecord: record.MaxSize, ErrTooLong: record.ErrTooLong}
	head, err := s.Peek(first)
	if err != nil {
		return nil, err
	}
	s.Binary = describeBinary(head)
	// UTF-8 is read straight into the chunks, which also keeps it seekable.
	if fallback == nil && !bytes.HasPrefix(head, []byte("\xff\xfe")) && !bytes.HasPrefix(head, []byte("\xfe\xff")) {
		s.seeker, _ = r.(io.Seeker)
		if bytes.HasPrefix(head, []byte(byteOrderMark)) {
			s.Skip(len(byteOrderMark))
		}
	} else {
		if fallback == nil {
			fallback = encoding.Nop
		}
		s.text = transform.NewReader(io.MultiReader(bytes.NewReader(head), r), unicode.BOMOverride(fallback.NewDecoder()))
		s.ahead, s.ended = nil, false
	}
	return s, nil
}

func (s *Stream) readHead() error {
	head, err := s.Peek(HeadSize)
	if lines := bytes.TrimRight(head, "\r\n"); bytes.ContainsRune(lines, '\r') && !bytes.ContainsRune(lines, '\n') {
		s.bareReturns = true
		returnsToLineFeeds(head)
	}
	return err
}

// Peek returns the next size bytes, or all that are left, and keeps its place.
func (s *Stream) Peek(size int) (text []byte, err error) {
	s.ahead, err = s.fill(s.ahead, size)
	return s.ahead[:min(size, len(s.ahead))], err
}

// Blank reports whether a new stream holds nothing but white space.
func (s *Stream) Blank() bool { return s.ended && len(bytes.TrimSpace(s.ahead)) == 0 }

// AtEnd reports whether Next has yielded the last of the text.
func (s *Stream) AtEnd() bool { return s.ended && !s.Growing && len(s.ahead) == 0 }

// Skip passes over bytes that Peek has returned.
func (s *Stream) Skip(size int) {
	s.pass(s.ahead[:size])
	s.ahead = s.ahead[size:]
}

// Next reads a chunk into the memory of buffer, or returns io.EOF. The function
// whole returns the length of the whole records at the start of some text.
func (s *Stream) Next(buffer []byte, whole func([]byte) int) (chunk []byte, firstLine int64, err error) {
	chunk, firstLine = append(buffer[:0], s.ahead...), s.At.Line+1
	end := 0
	for size := s.size; end == 0; size = min(2*size, s.MaxRecord+1) {
		if chunk, err = s.fill(chunk, size); err != nil {
			return nil, 0, err
		}
		if s.ended && len(chunk) < size {
			end = len(chunk)
			if s.Growing {
				end = whole(chunk)
			}
			break
		}
		if end = whole(chunk[:size]); end == 0 && size > s.MaxRecord {
			return nil, 0, &record.Error{Line: firstLine, Err: s.ErrTooLong}
		}
	}
	s.ahead = append(s.ahead[:0], chunk[end:]...)
	if end == 0 {
		return nil, 0, io.EOF
	}
	chunk = slices.Grow(chunk[:end], 1+Slack)
	s.pass(chunk)
	if chunk[end-1] != '\n' {
		chunk = append(chunk, '\n')
	}
	return chunk, firstLine, nil
}

// WholeLines is the argument of Next for formats with a record on each line.
func WholeLines(text []byte) int { return bytes.LastIndexByte(text, '\n') + 1 }

// TrimLine strips the spaces around a line, and the byte-order mark that it has
// where files were joined.
func TrimLine(line []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark)))
}

// Seekable reports whether the text is the bytes of a file, as they are.
func (s *Stream) Seekable() bool { return s.seeker != nil && !s.bareReturns }

// Position implements [record.Splitter].
func (s *Stream) Position() record.Position { return s.At }

// Resume implements [record.Splitter].
func (s *Stream) Resume(at record.Position) (err error) {
	gap := at.Offset - s.At.Offset
	if gap < 0 { // a file that has grown has turned out to have a header there
		return nil
	}
	if gap <= int64(len(s.ahead)) {
		s.ahead, s.At = s.ahead[gap:], at
		return nil
	}
	if s.seeker != nil {
		_, err = s.seeker.Seek(at.Offset, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, s.text, gap-int64(len(s.ahead)))
	}
	s.ahead, s.At = nil, at
	return err
}

func (s *Stream) pass(text []byte) {
	s.At.Offset += int64(len(text))
	s.At.Line += int64(bytes.Count(text, []byte{'\n'}))
}

// fill reads until text has size bytes or the input ends. It avoids
// io.ReadFull, which gives a short tail the same error as a cut gzip stream.
func (s *Stream) fill(text []byte, size int) ([]byte, error) {
	for len(text) < size && !s.ended {
		// Growing by steps keeps a small file from taking the memory of a whole chunk.
		end := min(size, max(HeadSize, cap(text)-1-Slack))
		if end <= len(text) {
			end = min(size, 8*len(text))
		}
		text = slices.Grow(text, end+1+Slack-len(text))
		n, err := s.text.Read(text[len(text):end])
		if s.bareReturns {
			returnsToLineFeeds(text[len(text):][:n])
		}
		text = text[:len(text)+n]
		s.paused = errors.Is(err, errPaused)
		s.ended = s.paused || errors.Is(err, io.EOF)
		if _, piped := s.text.(*pausingReader); piped && s.ended {
			s.Growing = s.paused
		}
		if err != nil && !s.ended {
			return text, err
		}
	}
	return text, nil
}

func returnsToLineFeeds(text []byte) {
	for i, char := range text {
		if char == '\r' {
			text[i] = '\n'
		}
	}
}
