package lockstep

import (
	"encoding/binary"
	"math/bits"

	"github.com/showdown/showdown/codec/column"
)

// The limits on the text around a cell, in bytes.
const (
	MaxLead   = vectorSize
	MaxCloser = 4
)

// A Form is one way to write a cell: a lead, the cell, and a closer.
type Form struct {
	lead                 [MaxLead]byte
	closer               [MaxCloser]byte
	leadSize, closerSize int
	stop                 byte
	isNumber, hasEscapes bool
}

// Text returns the form of a cell that has no control character, no double quote and no stop.
func Text(lead string, stop byte, closer string) Form {
	f := Form{leadSize: len(lead), closerSize: len(closer), stop: stop}
	copy(f.lead[:len(lead)], lead)
	copy(f.closer[:len(closer)], closer)
	return f
}

// Number returns the form of a number of JSON that has no sign, no exponent, and fewer than 32 characters.
func Number(lead, closer string) Form {
	f := Text(lead, 0, closer)
	f.isNumber = true
	return f
}

// readPlainly is the reading on any processor.
func (w *Window) readPlainly(f *Form, rows column.Selection, cells []column.Span) (done int) {
	if f.hasEscapes {
		return w.readEscapedOneByOne(f, rows, cells)
	}
	return f.readByWords(w.Text, w.At, rows, cells)
}

// readByWords reads the cells of the first rows, for as long as they have the form, and returns their number.
func (f *Form) readByWords(text []byte, at []int32, rows column.Selection, cells []column.Span) (done int) {
	lead, closer := string(f.lead[:f.leadSize]), string(f.closer[:f.closerSize])
	for i, row := range rows {
		start := int(at[row]) + len(lead)
		if start >= len(text) || !hasAt(text, int(at[row]), lead) {
			return i
		}
		end := f.cellEnd(text, start)
		if end < 0 || !hasAt(text, end, closer) {
			return i
		}
		cells[row], at[row] = column.SpanOf(start, end), int32(end+len(closer))
	}
	return len(rows)
}

// cellEnd returns -1 if no cell of the form starts there.
func (f *Form) cellEnd(text []byte, start int) (end int) {
	if f.isNumber {
		return numberEnd(text, start)
	}
	return plainEnd(text, start, f.stop)
}

// plainEnd finds the next control character, double quote or stop.
func plainEnd(text []byte, start int, stop byte) (end int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for end = start; ; end += 8 {
		// A byte that is too small borrows, and so may the bytes after it.
		word := binary.LittleEndian.Uint64(text[end : end+8])
		quotes, stops := word^'"'*ones, word^uint64(stop)*ones // which are now zeros
		if found := ((quotes - ones) | (stops - ones) | (word - ' '*ones)) &^ word & tops; found != 0 {
			return end + bits.TrailingZeros64(found)/8
		}
	}
}

func numberEnd(text []byte, start int) int {
	end, points := start, 0
	for ; text[end]-'0' <= 9 || text[end] == '.'; end++ {
		if text[end] == '.' {
			points++
		}
	}
	number := text[start:end]
	if len(number) == 0 || len(number) >= vectorSize || points > 1 || number[0] == '.' || number[len(number)-1] == '.' ||
		number[0] == '0' && len(number) > 1 && number[1] != '.' {
		return -1
	}
	return end
}
