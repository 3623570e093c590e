package column

import (
	"unicode"
	"unicode/utf8"
)

// IsClean reports whether a cell is valid UTF-8 with no control character, no U+FFFD, no byte-order mark, and no white space at either end.
func IsClean(cell []byte) bool {
	if IsPrintable(cell) {
		return len(cell) == 0 || cell[0] != ' ' && cell[len(cell)-1] != ' '
	}
	for at := 0; at < len(cell); {
		char, size := utf8.DecodeRune(cell[at:])
		isAtEnd := at == 0 || at+size == len(cell)
		if char == utf8.RuneError || char == '\uFEFF' || unicode.IsControl(char) || isAtEnd && unicode.IsSpace(char) {
			return false
		}
		at += size
	}
	return true
}

// CountClean counts the first cells for as long as each is clean.
func (c Cells) CountClean() (count int) {
	for ; ; count++ {
		count += countSurelyClean(&Cells{c.Data, c.Spans[count:]})
		if count == len(c.Spans) || !IsClean(c.At(count)) {
			return count
		}
	}
}
