package csv

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/showdown/showdown/codec/record"
)

// maxCells is the width of a spreadsheet.
const maxCells = 16384

var (
	errOpenQuote  = errors.New("a quote is never closed")
	errAfterQuote = errors.New("text follows a closing quote: is a quote missing, or not doubled?")
	errTooWide    = errors.New("the row has more cells than the limit of 16384")
)

// A row is cells that refer to the text they were read from, or to copies.
type row struct {
	dialect
	cells [][]byte
	// lines is how many the row spans.
	lines int64
}

// read takes the first row of text, and returns its length. Even after an error,
// the next row begins there.
func (r *row) read(text []byte) (length int, err error) {
	r.cells, r.lines = r.cells[:0], 1
	for at := 0; ; at++ {
		for at < len(text) && text[at] == ' ' {
			at++
		}
		var cell []byte
		if at < len(text) && text[at] == '"' && r.quotes != record.NoQuotes {
			var quoteErr error
			cell, at, quoteErr = r.readQuoted(text, at)
			err = cmp.Or(err, quoteErr)
		} else {
			end := r.cellEnd(text, at)
			cell, at = trimEnd(text[at:end]), end
		}
		if len(r.cells) < maxCells {
			r.cells = append(r.cells, cell)
		} else if err == nil {
			err = errTooWide
		}
		if at == len(text) || text[at] == '\n' {
			return min(at+1, len(text)), err
		}
	}
}

// cellEnd finds the next separator or line feed, eight bytes at a time while it can.
func (r *row) cellEnd(text []byte, at int) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(text); at += 8 {
		word := binary.LittleEndian.Uint64(text[at:])
		a, b := word^uint64(r.separator)*ones, word^'\n'*ones
		if zeros := ((a-ones)&^a | (b-ones)&^b) & tops; zeros != 0 {
			return at + bits.TrailingZeros64(zeros)/8
		}
	}
	for at < len(text) && text[at] != r.separator && text[at] != '\n' {
		at++
	}
	return at
}

func lineEnd(text []byte, at int) int {
	return at + len(bytes.TrimSuffix(text[at:][:lineLength(text[at:])], []byte{'\n'}))
}

func trimEnd(cell []byte) []byte {
	for len(cell) > 0 && (cell[len(cell)-1] == ' ' || cell[len(cell)-1] == '\r') {
		cell = cell[:len(cell)-1]
	}
	return cell
}

func (r *row) readQuoted(text []byte, open int) (cell []byte, end int, err error) {
	closing, escaped := r.closingQuote(text, open)
	if closing < 0 {
		return nil, lineEnd(text, open), errOpenQuote // the rows below are not lost with it
	}
	cell, end = text[open+1:closing], r.cellEnd(text, closing+1)
	breaks := bytes.Count(cell, []byte{'\n'})
	r.lines += int64(breaks)
	if len(trimEnd(text[closing+1:end])) > 0 {
		if breaks > 0 || bytes.IndexByte(cell, r.separator) >= 0 || bytes.HasSuffix(cell, []byte{'\\'}) {
			return nil, end, errAfterQuote
		}
		return trimEnd(text[open:end]), end, nil // as in: "Big" Al
	}
	cell = unquote(cell, escaped)
	if breaks > 0 {
		cell = bytes.ReplaceAll(cell, []byte("\r\n"), []byte("\n"))
	}
	return cell, end, nil
}

// width counts the cells up to the last that is not empty.
func (r *row) width() int {
	width := len(r.cells)
	for width > 0 && len(bytes.TrimSpace(r.cells[width-1])) == 0 {
		width--
	}
	return width
}

// cell returns nothing for a cell that the row lacks.
func (r *row) cell(i int) []byte {
	if i < 0 || i >= len(r.cells) {
		return nil
	}
	return r.cells[i]
}
