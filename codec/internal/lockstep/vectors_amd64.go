//go:build !purego

package lockstep

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
)

func (w *Window) read(f *Form, rows column.Selection, cells []column.Span) (done int) {
	text, at := w.Text, w.At
	if !column.HasVectors {
		return w.readPlainly(f, rows, cells)
	}
	_, _ = at[rows[len(rows)-1]], cells[rows[len(rows)-1]] // the assembly does not check these bounds
	_ = text[:len(text)+Slack]
	switch {
	case f.isNumber:
		return readNumbersByVectors(f, text, at, rows, cells)
	case f.hasEscapes:
		room := slices.Grow(w.Unescaped, WindowSize)
		done, length := readEscapedByVectors(f, text, at, rows, cells, room)
		if w.Unescaped = room[:length]; done < len(rows) {
			done += w.readEscapedOneByOne(f, rows[done:], cells)
		}
		return done
	}
	return readTextsByVectors(f, text, at, rows, cells)
}

func findLineFeeds(text []byte, start int, offsets []int32) int {
	if !column.HasVectors {
		return findLineFeedsOneByOne(text, start, offsets)
	}
	_ = text[:len(text)+Slack]
	count := findLineFeedsByVectors(text, start, offsets)
	for count > 0 && int(offsets[count-1]) >= len(text) {
		count--
	}
	return count
}

// readTextsByVectors and readNumbersByVectors are readByWords with AVX2. There must be a row.
//
//go:noescape
func readTextsByVectors(f *Form, text []byte, at []int32, rows column.Selection, cells []column.Span) (done int)

//go:noescape
func readNumbersByVectors(f *Form, text []byte, at []int32, rows column.Selection, cells []column.Span) (done int)

// readEscapedByVectors is readEscapedOneByOne, but stops at a surrogate, or near the end of the capacity
// of unescaped. It also returns the new length of unescaped.
//
//go:noescape
func readEscapedByVectors(f *Form, text []byte, at []int32, rows column.Selection, cells []column.Span, unescaped []byte) (done, length int)

// findLineFeedsByVectors looks at 64 bytes at a time, and so also finds line feeds just beyond the text.
//
//go:noescape
func findLineFeedsByVectors(text []byte, start int, offsets []int32) (count int)
