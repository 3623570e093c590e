package value

import (
	"bytes"
	"encoding/hex"
	"slices"
	"unicode/utf8"
)

// AppendBytes appends bytes as they are if they are text, and otherwise as 0x and hexadecimal digits.
func AppendBytes(dst, data []byte) []byte {
	isControl := func(char rune) bool { return char < ' ' && char != '\t' && char != '\n' && char != '\r' }
	if utf8.Valid(data) && !bytes.ContainsFunc(data, isControl) {
		return append(dst, data...)
	}
	return hex.AppendEncode(append(dst, "0x"...), data)
}

// AppendQuoted appends valid UTF-8 as a string of JSON. Unlike json.Marshal it does not allocate.
func AppendQuoted(dst, text []byte) []byte {
	dst = append(dst, '"')
	for i, char := range text {
		switch {
		case char == '"' || char == '\\':
			dst = append(dst, '\\', char)
		case char == '\n':
			dst = append(dst, `\n`...)
		case char < ' ':
			// Room for the worst at once, or growing by steps would take several times that.
			dst = slices.Grow(dst, len(`\u0000`)*(len(text)-i))
			dst = hex.AppendEncode(append(dst, `\u00`...), text[i:i+1])
		default:
			dst = append(dst, char)
		}
	}
	return append(dst, '"')
}
