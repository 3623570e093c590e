package terminal

import (
	"bytes"
	"io"
)

const clearScreen = "\x1b[H\x1b[2J"

// A Screen is a sink that shows only what was last committed.
type Screen struct {
	io.Writer
	terminal io.Writer
	frame    bytes.Buffer
}

// NewScreen returns a screen that redraws a terminal.
func NewScreen(terminal io.Writer) *Screen {
	s := &Screen{terminal: terminal}
	s.Writer = Escaping(&s.frame)
	return s
}

// Commit draws the frame in one write, so that it does not flicker.
func (s *Screen) Commit() error {
	defer s.frame.Reset()
	_, err := io.WriteString(s.terminal, clearScreen+s.frame.String())
	return err
}

// Abort drops the frame.
func (s *Screen) Abort() { s.frame.Reset() }
