// Package cardtable reads the input and prints the output of the deal and beat
// commands. Their rules are in the engine package.
//
// Input is read a word at a time, so line breaks matter only for error messages. Bad
// input is always reported as a [pipeline.InputError].
package cardtable

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/showdown/showdown/pipeline"
)

// faultf reports bad input, and leaves it to the caller to name the source. Line 0 is the input as a whole.
func faultf(line int64, format string, args ...any) error {
	return &pipeline.InputError{Position: line, Reason: fmt.Sprintf(format, args...)}
}

const maxLine = 1 << 20

// A wordReader reads text a word at a time, wherever its lines break. A failure to read looks like
// the end of the input, so err must be reported before any fault that such an end seems to be.
type wordReader struct {
	lines   *bufio.Scanner
	line    int64
	pending []string
	word    string // This is the word that next returned last.
	err     error
}

func newWordReader(r io.Reader) *wordReader {
	lines := bufio.NewScanner(transform.NewReader(r, textunicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLine)
	return &wordReader{lines: lines}
}

// next returns a word, or "" at the end of the input. It must not be called after that.
func (w *wordReader) next() string {
	w.word = ""
	for len(w.pending) == 0 {
		if !w.lines.Scan() {
			if w.err = w.lines.Err(); errors.Is(w.err, bufio.ErrTooLong) {
				w.err = faultf(w.line+1, "the line is longer than the limit of 1 MiB")
			}
			return ""
		}
		w.line++
		w.pending = strings.FieldsFunc(w.lines.Text(), func(char rune) bool {
			return unicode.IsSpace(char) || char == ',' || char == '\uFEFF'
		})
	}
	w.word, w.pending = w.pending[0], w.pending[1:]
	return w.word
}
