package csv

import (
	"bytes"
	"regexp"
)

var plainNumber = regexp.MustCompile(`^[+-](\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?$`)

var startsFormula = [256]bool{'=': true, '@': true, '\t': true, '\r': true, '+': true, '-': true}

// isFormula reports whether a spreadsheet would run the value.
func isFormula(value []byte) bool {
	return len(value) > 0 && startsFormula[value[0]] && !plainNumber.Match(value)
}

// guardPieces puts a ' before each formula that a spreadsheet would find inside a value if it
// split the file at another separator. Quotes are no help there: they are then in the middle of
// a cell, where they protect neither a separator nor a line break.
func (d delimiter) guardPieces(value []byte) []byte {
	var guarded []byte
	copied := 0
	for at, char := range value {
		if dividerBits[char] == 0 || char == '"' || char == byte(d) {
			continue
		}
		piece, _, _ := bytes.Cut(value[at+1:], []byte{char})
		// A spreadsheet drops the quotes that a piece begins with.
		if piece = bytes.TrimLeft(piece, `"`); isFormula(piece) && dividerBits[piece[0]] == 0 {
			guarded, copied = append(append(guarded, value[copied:at+1]...), '\''), at+1
		}
	}
	if guarded == nil {
		return value
	}
	return append(guarded, value[copied:]...)
}
