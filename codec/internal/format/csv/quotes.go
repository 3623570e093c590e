package csv

import (
	"bytes"
	"strings"

	"github.com/showdown/showdown/codec/record"
)

// A dialect is how the text of a table is divided into cells.
//
// A quote opens a cell only at its start. Anywhere else it is an ordinary character.
type dialect struct {
	separator byte
	quotes    record.Quotes
}

// openingQuote finds the next quote that starts a cell, or returns len(text).
func (d dialect) openingQuote(text []byte, at int) int {
	for ; d.quotes != record.NoQuotes; at++ {
		next := bytes.IndexByte(text[at:], '"')
		if next < 0 {
			break
		}
		at += next
		before := at - 1
		for before >= 0 && text[before] == ' ' {
			before--
		}
		if before < 0 || text[before] == d.separator || text[before] == '\n' {
			return at
		}
	}
	return len(text)
}

// closingQuote finds the end of a quoted cell, or returns -1 if the text ends
// first. It also says whether backslashes escape in that cell.
//
// Unless the user has chosen, they do only where the cell then ends properly on
// its own line, and would not otherwise. That is how Spark writes quotes.
func (d dialect) closingQuote(text []byte, open int) (closing int, escaped bool) {
	if d.quotes == record.BackslashQuotes {
		return escapedEnd(text, open), true
	}
	closing = doubledEnd(text, open)
	first := open + 1 + bytes.IndexByte(text[open+1:], '"')
	if d.quotes == record.DoubledQuotes || first == open || text[first-1] != '\\' {
		return closing, false
	}
	line := text[:lineEnd(text, open)]
	if other := escapedEnd(line, open); other > first && d.endsCell(line, other) && !d.endsCell(line, closing) {
		return other, true
	}
	return closing, false
}

// endsCell reports whether only spaces lie between a quote and the end of its cell.
func (d dialect) endsCell(line []byte, quote int) bool {
	if quote < 0 || quote >= len(line) {
		return false
	}
	rest := bytes.TrimLeft(line[quote+1:], " \r")
	return len(rest) == 0 || rest[0] == d.separator
}

// doubledEnd passes over quotes that are written twice.
func doubledEnd(text []byte, open int) int {
	for at := open + 1; ; at += 2 {
		next := bytes.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		at += next
		if at+1 == len(text) || text[at+1] != '"' {
			return at
		}
	}
}

// escapedEnd passes over each character that follows a backslash.
func escapedEnd(text []byte, open int) int {
	for at := open + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at
		}
	}
	return -1
}

func unquote(cell []byte, escaped bool) []byte {
	if !escaped {
		if bytes.IndexByte(cell, '"') < 0 {
			return cell
		}
		return bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
	}
	plain := make([]byte, 0, len(cell))
	for at := 0; at < len(cell); at++ {
		if cell[at] == '\\' && (cell[at+1] == '"' || cell[at+1] == '\\') { // a backslash is never last
			at++
		}
		plain = append(plain, cell[at])
	}
	return plain
}

// wholeRows returns the length of the whole rows that text begins with. It looks
// only at quotes, to keep this step, which cannot run in parallel, short.
func (d dialect) wholeRows(text []byte) (end int) {
	if from := d.outsideQuotes(text); from > 0 {
		end = d.wholeRowsFrom(text, from)
	}
	if end == 0 {
		end = d.wholeRowsFrom(text, 0)
	}
	return end
}

// outsideQuotes returns an offset in the last whole lines that lies in no quoted cell, whatever has come before, or else 0. A
// quote that stands alone behind an ordinary character opens no cell, and closes any that is open.
func (d dialect) outsideQuotes(text []byte) int {
	const near = 4 << 10
	for at := bytes.LastIndexByte(text, '\n') - 1; at > max(0, len(text)-near); at-- {
		if before := text[at-1]; text[at] == '"' && text[at+1] != '"' && before != d.separator && !strings.ContainsRune("\"\\ \n", rune(before)) {
			return at + 1
		}
	}
	return 0
}

// wholeRowsFrom takes an offset that lies in no quoted cell. It returns 0 if no row ends behind that.
func (d dialect) wholeRowsFrom(text []byte, at int) (end int) {
	for {
		open := d.openingQuote(text, at)
		if lineFeed := bytes.LastIndexByte(text[at:open], '\n'); lineFeed >= 0 {
			end = at + lineFeed + 1
		}
		if open == len(text) {
			return end
		}
		closing, _ := d.closingQuote(text, open)
		if closing < 0 {
			return end
		}
		at = closing + 1
	}
}
