package phh

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/showdown/showdown/codec/column"
)

// A plainReader reads the small part of TOML that programs write: on each line a comment, or a
// key with a simple value or a list of simple values. It leaves all else to the TOML library, errors too.
type plainReader struct {
	keys, items []string
}

// read reports whether the body of a deal was plain. The strings of the hand are views of it.
func (r *plainReader) read(h *hand, body []byte) (ok bool) {
	r.keys = r.keys[:0]
	h.reset()
	for line := range bytes.Lines(body) {
		if end := len(line) - 1; line[end] == '\n' {
			if line = line[:end]; end > 0 && line[end-1] == '\r' {
				line = line[:end-1]
			}
		}
		if !column.IsPrintable(line) && (!utf8.Valid(line) || bytes.ContainsFunc(line, unicode.IsControl)) {
			return false
		}
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		key, value := cutKey(unsafe.String(&line[0], len(line)))
		if key == "" || slices.Contains(r.keys, key) || !r.readValue(value) || !h.set(key, field{r.items, value[0] == '['}) {
			return false
		}
		r.keys = append(r.keys, key)
	}
	return true
}

// cutKey returns no key unless a line begins with small letters or underscores, and an equals sign between spaces.
func cutKey(line string) (key, value string) {
	end := 0
	for end < len(line) && (line[end]-'a' < 26 || line[end] == '_') {
		end++
	}
	if value, found := strings.CutPrefix(line[end:], " = "); found {
		return line[:end], value
	}
	return "", ""
}

// readValue sets the items. Strings keep their quotes.
func (r *plainReader) readValue(value string) (ok bool) {
	r.items = r.items[:0]
	rest, isList := strings.CutPrefix(value, "[")
	if !isList {
		r.items = append(r.items, value)
		return value != "" && itemLength(value) == len(value)
	}
	for rest != "]" {
		length := itemLength(rest)
		if length == 0 {
			return false
		}
		r.items = append(r.items, rest[:length])
		if rest, ok = strings.CutPrefix(rest[length:], ", "); !ok {
			return rest == "]"
		}
	}
	return true
}

// itemLength returns 0 unless the text starts with a simple value.
func itemLength(text string) int {
	if isString(text) {
		end := 1 + strings.IndexByte(text[1:], text[0])
		if end == 0 || text[0] == '"' && strings.Contains(text[:end], `\`) {
			return 0
		}
		return end + 1
	}
	end := 0
	for end < len(text) && text[end] != ',' && text[end] != ']' {
		end++
	}
	if word := text[:end]; isNumber(word) || word == "true" || word == "false" || word == "inf" || isTimeOfDay(word) {
		return end
	}
	return 0
}

func isDigits(text string) bool {
	for _, char := range []byte(text) {
		if char-'0' > 9 {
			return false
		}
	}
	return text != "" && len(text) <= 18 // more could overflow
}

func isWhole(text string) bool { return isDigits(text) && (text[0] != '0' || len(text) == 1) }

func isNumber(text string) bool {
	if isWhole(text) {
		return true
	}
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	return isWhole(whole) && (!hasPoint || isDigits(fraction))
}

func isTimeOfDay(text string) bool {
	below := func(at int, limit string) bool { return isDigits(text[at:at+2]) && text[at:at+2] < limit }
	return len(text) == 8 && text[2] == ':' && text[5] == ':' && below(0, "24") && below(3, "60") && below(6, "60")
}
