//go:build !purego

package lockstep

import "github.com/showdown/showdown/codec/column"

func (f *Form) read(text []byte, at []int32, rows column.Selection, cells []column.Span) (done int) {
	if !column.HasVectors {
		return f.readByWords(text, at, rows, cells)
	}
	_, _ = at[rows[len(rows)-1]], cells[rows[len(rows)-1]] // the assembly does not check these bounds
	_ = text[:len(text)+Slack]
	if f.isNumber {
		return readNumbersByVectors(f, text, at, rows, cells)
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

// findLineFeedsByVectors looks at 64 bytes at a time, and so also finds line feeds just beyond the text.
//
//go:noescape
func findLineFeedsByVectors(text []byte, start int, offsets []int32) (count int)
