package jsonl

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/column"
)

// escaped maps the letter behind a backslash to its character, and any other byte to 0.
var escaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// appendUnescaped appends the contents of the string that starts at an offset, and returns where the string ends.
// The end is 0 if the string is not valid, or has half of a surrogate pair. Unlike gjson, it allocates nothing.
func appendUnescaped(dst []byte, text string, start int) (_ []byte, end int) {
	for at := start + 1; at < len(text); {
		plain := plainEnd(text, at)
		if dst, at = column.AppendShort(dst, asBytes(text)[at:plain]), plain; at == len(text) {
			break
		}
		switch char := text[at]; {
		case char == '"':
			return dst, at + 1
		case char < ' ' || at+1 == len(text):
			return dst, 0
		case escaped[text[at+1]] != 0:
			dst, at = append(dst, escaped[text[at+1]]), at+2
		default:
			code := codeAt(text, at)
			if at += codeSize; utf16.IsSurrogate(code) {
				if code, at = utf16.DecodeRune(code, codeAt(text, at)), at+codeSize; code == utf8.RuneError {
					return dst, 0
				}
			}
			if code < 0 {
				return dst, 0
			}
			dst = utf8.AppendRune(dst, code)
		}
	}
	return dst, 0
}

const codeSize = len(`\u0000`)

// hexDigits maps each byte that is no digit to -1.
var hexDigits = func() (digits [256]int8) {
	for char := range digits {
		digits[char] = -1
	}
	for digit, char := range "0123456789abcdef" {
		digits[char], digits["0123456789ABCDEF"[digit]] = int8(digit), int8(digit)
	}
	return digits
}()

// codeAt returns a negative number unless the text has \u and four hexadecimal digits there.
func codeAt(text string, at int) rune {
	if at+codeSize > len(text) || text[at:at+2] != `\u` {
		return -1
	}
	digit := func(i int) rune { return rune(hexDigits[text[at+i]]) }
	return digit(2)<<12 | digit(3)<<8 | digit(4)<<4 | digit(5)
}
