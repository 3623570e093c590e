// Package terminal draws the progress bar and the live board, and escapes text for display.
//
// Text written through [Escaping] cannot move the cursor or reorder a line, whatever
// the input holds. A [Status] is safe for concurrent use.
package terminal

import (
	"fmt"
	"io"
	"os"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// Is reports whether a file is a terminal.
func Is(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// IsPipe reports whether a file is a pipe.
func IsPipe(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeNamedPipe != 0
}

// Escaping returns a writer that replaces control characters with \uXXXX, including
// the controls for bidirectional text. Tabs and line feeds pass unchanged.
func Escaping(w io.Writer) io.Writer { return &escaper{w: w} }

type escaper struct {
	w       io.Writer
	partial []byte // the start of a character that the next write ends
}

func (e *escaper) Write(p []byte) (int, error) {
	text := append(e.partial, p...)
	safe := make([]byte, 0, len(text))
	for utf8.FullRune(text) {
		char, size := utf8.DecodeRune(text)
		if unicode.IsControl(char) && char != '\t' && char != '\n' || unicode.Is(unicode.Bidi_Control, char) {
			safe = fmt.Appendf(safe, `\u%04x`, char)
		} else {
			safe = utf8.AppendRune(safe, char)
		}
		text = text[size:]
	}
	e.partial = text
	if _, err := e.w.Write(safe); err != nil {
		return 0, err
	}
	return len(p), nil
}
