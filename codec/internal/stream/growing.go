package stream

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	"golang.org/x/text/encoding"
)

// Rest returns the text that Next has left at the end of a Growing stream.
func (s *Stream) Rest() []byte { return s.ahead }

// Attempt calls read with the stream ending after length bytes of its Rest. If that
// reports failure, the stream is put back as it was.
func (s *Stream) Attempt(length int, read func() bool) bool {
	before := *s
	s.ahead, s.Growing, s.Tentative = bytes.Clone(before.ahead[:length]), false, true
	succeeded := read()
	if succeeded {
		before.ahead, before.At = before.ahead[length-len(s.ahead):], s.At
	}
	*s = before
	return succeeded
}

// GoOn lets the stream of a pipe read past a pause. It reports false at any other end.
func (s *Stream) GoOn() bool {
	if !s.paused {
		return false
	}
	s.ended, s.paused = false, false
	return true
}

// NewPiped is New for text that comes slowly. The stream seems to end at each pause, until [Stream.GoOn].
func NewPiped(ctx context.Context, r io.Reader, fallback encoding.Encoding, size int) (*Stream, error) {
	s, err := begin(r, fallback, size, len(byteOrderMark))
	if err != nil {
		return nil, err
	}
	s.text, s.Growing = newPausingReader(ctx, s.text), !s.ended
	err = s.readHead()
	s.Binary = describeBinary(s.ahead[:min(signatureSize, len(s.ahead))])
	return s, err
}

var errPaused = errors.New("there is no more text for now")

// maxDelay is how long text that has come may wait for more to fill its chunk.
const maxDelay = 100 * time.Millisecond

// A pausingReader returns errPaused once the first bytes since the last pause have waited long enough.
type pausingReader struct {
	pieces chan []byte
	err    error // set before pieces is closed
	unread []byte
	due    <-chan time.Time
}

func newPausingReader(ctx context.Context, r io.Reader) *pausingReader {
	p := &pausingReader{pieces: make(chan []byte)}
	go func() {
		defer close(p.pieces)
		// A piece is used up before the next is received, so two buffers are enough.
		buffer, other := make([]byte, 64<<10), make([]byte, 64<<10)
		for ; p.err == nil; buffer, other = other, buffer {
			var n int
			n, p.err = r.Read(buffer)
			select {
			case p.pieces <- buffer[:n]:
			case <-ctx.Done():
				p.err = context.Cause(ctx)
			}
		}
	}()
	return p
}

func (p *pausingReader) Read(to []byte) (int, error) {
	if len(p.unread) == 0 {
		select {
		case <-p.due:
			p.due = nil
			return 0, errPaused
		case piece, open := <-p.pieces:
			if p.unread = piece; !open {
				return 0, p.err
			}
		}
	}
	if p.due == nil {
		p.due = time.After(maxDelay)
	}
	n := copy(to, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}
