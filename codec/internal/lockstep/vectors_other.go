//go:build !amd64 || purego

package lockstep

import "github.com/showdown/showdown/codec/column"

func (f *Form) read(text []byte, at []int32, rows column.Selection, cells []column.Span) (done int) {
	return f.readByWords(text, at, rows, cells)
}

func findLineFeeds(text []byte, start int, offsets []int32) int {
	return findLineFeedsOneByOne(text, start, offsets)
}
