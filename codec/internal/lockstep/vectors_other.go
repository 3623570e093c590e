//go:build !amd64 || purego

package lockstep

import "github.com/showdown/showdown/codec/column"

func (w *Window) read(f *Form, rows column.Selection, cells []column.Span) (done int) {
	return w.readPlainly(f, rows, cells)
}

func findLineFeeds(text []byte, start int, offsets []int32) int {
	return findLineFeedsOneByOne(text, start, offsets)
}
