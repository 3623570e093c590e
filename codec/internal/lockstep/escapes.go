package lockstep

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/column"
)

// Escaped returns the form of the contents of a string of JSON. It reads them as [Window.ReadString] does.
func Escaped(lead, closer string) Form {
	f := Text(lead, '\\', closer)
	f.hasEscapes = true
	return f
}

// readEscapedOneByOne is [Form.readByWords] for a form with escapes.
func (w *Window) readEscapedOneByOne(f *Form, rows column.Selection, cells []column.Span) (done int) {
	lead, closer := string(f.lead[:f.leadSize]), string(f.closer[:f.closerSize])
	for i, row := range rows {
		start := int(w.At[row]) + len(lead)
		if start >= len(w.Text) || !hasAt(w.Text, int(w.At[row]), lead) {
			return i
		}
		cell, end := w.ReadString(start)
		if end < 0 || !hasAt(w.Text, end, closer) {
			return i
		}
		cells[row], w.At[row] = cell, int32(end+len(closer))
	}
	return len(rows)
}

// ReadString takes the offset at which the contents of a string of JSON begin, and returns them and the offset of the closing quote.
// That is -1 if the string is not valid, or has half of a surrogate pair. Contents with escapes are unescaped into [Window.Unescaped].
func (w *Window) ReadString(start int) (contents column.Span, end int) {
	text, unescaped := w.Text, w.Unescaped
	for at := start; at > 0; unescaped, at = appendEscape(unescaped, text, end) {
		if end = plainEnd(text, at, '\\'); at == start && text[end] == '"' {
			return column.SpanOf(start, end), end
		}
		if unescaped = column.AppendShort(unescaped, text[at:end]); text[end] == '"' {
			contents, w.Unescaped = column.SpanOf(len(text)+len(w.Unescaped), len(text)+len(unescaped)), unescaped
			return contents, end
		}
	}
	return column.Null, -1
}

// appendEscape appends the character of the escape at an offset, and returns where the escape ends, or 0 if there is none.
func appendEscape(dst, text []byte, at int) (_ []byte, end int) {
	if text[at] == '\\' && escapes.letters[text[at+1]] != 0 {
		return append(dst, escapes.letters[text[at+1]]), at + 2
	}
	code, end := codeAt(text, at), at+codeSize
	if utf16.IsSurrogate(code) {
		if code, end = utf16.DecodeRune(code, codeAt(text, end)), end+codeSize; code == utf8.RuneError {
			return dst, 0
		}
	}
	if code < 0 {
		return dst, 0
	}
	return utf8.AppendRune(dst, code), end
}

const codeSize = len(`\u0000`)

// codeAt returns a negative number unless the text has \u and four hexadecimal digits there.
func codeAt(text []byte, at int) rune {
	if at+codeSize > len(text) || string(text[at:at+2]) != `\u` {
		return -1
	}
	digit := func(i int) rune { return rune(escapes.digits[text[at+i]]) }
	return digit(2)<<12 | digit(3)<<8 | digit(4)<<4 | digit(5)
}

type escapeTables struct {
	letters [256]byte // maps the letter behind a backslash to its character, and any other byte to 0
	digits  [256]int8 // maps each byte that is no hexadecimal digit to -1
}

var escapes = func() escapeTables {
	tables := escapeTables{letters: [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}}
	for char := range tables.digits {
		tables.digits[char] = -1
	}
	for digit, char := range "0123456789abcdef" {
		tables.digits[char], tables.digits["0123456789ABCDEF"[digit]] = int8(digit), int8(digit)
	}
	return tables
}()
