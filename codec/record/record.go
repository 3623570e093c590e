// Package record is what passes between a reader and a format: a [Request] for some columns, and the
// [Batch] of records that answers it.
//
// A record is a name, a hand, perhaps a board, and the other columns that were asked for. A format
// only finds them. It checks no hand and knows nothing of ranking, but it words the rejection of a
// record that a later stage finds bad.
//
// Read request.go and batch.go for the reader's side. Formats also need chunk.go, match.go and batcher.go.
package record

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/engine"
)

// The limits on input, in bytes.
const (
	MaxName = 1024
	MaxSize = 1 << 20
)

// ErrTooLong is the error for a record beyond MaxSize.
var ErrTooLong = errors.New("the record is longer than the limit of 1 MiB")

// Error is a fault of an input as a whole, past which it cannot be read. From a
// writer, it is a ranking that the format cannot hold.
type Error struct {
	Line int64 // 0 if the fault is in no one line
	Err  error
}

// Refuse returns an [*Error] about an option, which may be "".
func Refuse(name, format string, args ...any) error {
	return &Error{Err: option.Errorf(name, format, args...)}
}

func (e *Error) Error() string { return e.Err.Error() }

// Option returns the option that the fault is about, or "".
func (e *Error) Option() string { return option.Of(e.Err) }

// CheckEncoding refuses text that was not UTF-8, now or before an earlier conversion.
func CheckEncoding(what string, text []byte) error {
	if bytes.ContainsRune(text, utf8.RuneError) {
		return NotUTF8(what)
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return option.Errorf("Encoding", "the %s holds the control character U+0000: if the file is UTF-16, use --encoding utf-16le", what)
	}
	return nil
}

// CheckLabel refuses a column's name that no output could carry.
func CheckLabel(label string) error {
	if utf8.ValidString(label) {
		return nil
	}
	return NotUTF8(fmt.Sprintf("name of the column %.40q", label))
}

// NotUTF8 words the error for text in another encoding.
func NotUTF8(what string) error {
	return option.Errorf("Encoding", "the %s is not valid UTF-8: name the file's encoding with --encoding, such as windows-1252 or gbk", what)
}

// ExplainHand adds the flag that would help to the engine's error.
func ExplainHand(err error, hole, board []byte) error {
	if err := cmp.Or(CheckEncoding("hand", hole), CheckEncoding("board", board)); err != nil {
		return err
	}
	if errors.Is(err, engine.ErrSuited) {
		return option.Suggest(err, "Rules", ": choose a game with --rules, such as holdem, or pass --rules suitless to ignore them")
	}
	return err
}

// SplitHand returns the hole cards and the board. The board is the cell beside the
// hand or, if that is empty, what follows a | in the hand.
func SplitHand(hand, beside []byte) (hole, board []byte) {
	if board = Trim(beside); len(board) > 0 {
		return hand, board
	}
	hole, board, _ = bytes.Cut(hand, []byte{'|'})
	return hole, board
}

// Trim is [bytes.TrimSpace], without the call if both ends are printable ASCII.
func Trim(text []byte) []byte {
	if len(text) > 0 && text[0]-'!' < 94 && text[len(text)-1]-'!' < 94 {
		return text
	}
	return bytes.TrimSpace(text)
}

// IsComment reports whether a line that is no good record is a comment. A name or an id may
// begin with # too, so "#1fan A234" and "#N/A,#N/A", which have two fields, are bad records.
func IsComment(line []byte, fields int) bool {
	return len(line) > 0 && line[0] == '#' && (fields == 1 || line[1] == ' ' || line[1] == '#')
}

// QuoteAll lists names from an input safely, and at a length fit for a message.
func QuoteAll(names []string) string {
	const most = 30
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	if len(names) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// Fold returns a label as it is compared: case and surrounding spaces do not matter.
func Fold(label string) string { return strings.ToLower(strings.TrimSpace(label)) }
