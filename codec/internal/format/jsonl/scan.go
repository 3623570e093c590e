package jsonl

import (
	"encoding/binary"
	"math/bits"

	"github.com/tidwall/gjson"
)

// fastDepth is so far below nested.MaxDepth that a template need not add depths up.
const fastDepth = 8

// valueEnd returns where the value that starts at an offset ends. It returns 0 if that is not
// valid, or holds more than depth levels.
func valueEnd(text string, start, depth int) int {
	if start >= len(text) {
		return 0
	}
	end := start
	switch text[start] {
	case '{', '[':
		return containerEnd(text, start, depth)
	case '"':
		if end := plainStringEnd(text, start); end > 0 {
			return end
		}
		for end++; end < len(text) && text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		end = min(end+1, len(text))
	default:
		for end < len(text) && text[end]-'0' <= 9 {
			end++
		}
		digits := end - start
		for end < len(text) && text[end] > ' ' && text[end] != ',' && text[end] != ']' && text[end] != '}' {
			end++
		}
		if digits == end-start && (digits == 1 || digits > 1 && text[start] != '0') {
			return end
		}
	}
	if !gjson.Valid(text[start:end]) {
		return 0
	}
	return end
}

func containerEnd(text string, start, depth int) int {
	isObject, closer := text[start] == '{', text[start]+('}'-'{') // ] follows [ by as much
	at, next := skipSpace(text, start+1)
	for first := true; depth > 0 && (!first || next != closer); first = false {
		if isObject {
			if next != '"' {
				return 0
			}
			if at, next = afterValue(text, at, 0); next != ':' {
				return 0
			}
			at, _ = skipSpace(text, at+1)
		}
		if at, next = afterValue(text, at, depth-1); next != ',' {
			break
		}
		at, next = skipSpace(text, at+1)
	}
	if next != closer || depth == 0 {
		return 0
	}
	return at + 1
}

// afterValue is skipSpace from the end of a value. The character is 0 if there is no value.
func afterValue(text string, start, depth int) (at int, char byte) {
	if at = plainStringEnd(text, start); at == 0 {
		if at = valueEnd(text, start, depth); at == 0 {
			return 0, 0
		}
	}
	return skipSpace(text, at)
}

var isSpace = [256]bool{' ': true, '\t': true, '\r': true, '\n': true}

// skipSpace finds the next character that is not white space. That is 0 at the end.
func skipSpace(text string, from int) (at int, char byte) {
	for at = from; at < len(text); at++ {
		if char = text[at]; !isSpace[char] {
			return at, char
		}
	}
	return at, 0
}

// plainStringEnd is valueEnd for a string with no escape, and 0 for anything else.
func plainStringEnd(text string, start int) int {
	if start >= len(text) || text[start] != '"' {
		return 0
	}
	if end := plainEnd(text, start+1); end < len(text) && text[end] == '"' {
		return end + 1
	}
	return 0
}

// plainEnd finds the next quote, backslash or control character, or returns the length of the text.
func plainEnd(text string, at int) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for data := asBytes(text); at+8 <= len(data); at += 8 {
		// A byte that is too small borrows, and so may the bytes after it.
		word := binary.LittleEndian.Uint64(data[at:])
		quotes, backslashes := word^('"'*ones), word^('\\'*ones) // which are now zeros
		if found := ((quotes - ones) | (backslashes - ones) | (word - ' '*ones)) &^ word & tops; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(text) && text[at] >= ' ' && text[at] != '\\' && text[at] != '"' {
		at++
	}
	return at
}
