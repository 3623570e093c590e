package lockstep

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/column"
)

// SetLines makes a record of each line from an offset on, until the window is full. It leaves out their line feeds.
func (w *Window) SetLines(text []byte, start int) {
	size := min(WindowSize, len(text)-start)
	ends := slices.Grow(w.At[:0], size+2*Slack)
	ends = ends[:findLineFeeds(text[:start+size], start, ends[:size+2*Slack])]
	if len(ends) == 0 { // one line is longer than a window
		ends = append(ends, int32(start+bytes.IndexByte(text[start:], '\n')))
	}
	lines, at := slices.Grow(w.Records[:0], len(ends))[:len(ends)], int32(start)
	for i, end := range ends {
		lines[i], ends[i], at = column.Span{Start: at, End: end}, at, end+1
	}
	w.Text, w.Records, w.At, w.columns = text, lines, ends, 0
}

// findLineFeedsOneByOne stores the offsets of the line feeds from start on, and returns their count.
func findLineFeedsOneByOne(text []byte, start int, offsets []int32) (count int) {
	for ; ; count++ {
		length := bytes.IndexByte(text[start:], '\n')
		if length < 0 {
			return count
		}
		offsets[count], start = int32(start+length), start+length+1
	}
}
