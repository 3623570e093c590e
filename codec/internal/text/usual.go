package text

import (
	"github.com/showdown/showdown/codec/internal/marks"
	"github.com/showdown/showdown/codec/internal/record"
)

var wordBreaks = marks.Set{Lowest: '!', Also: [2]byte{'|'}}

// addUsualLines adds lines for as long as each is a good record made of ASCII
// words, and counts them. Any other line is left to addLine.
func addUsualLines(b *record.Builder, cursor *marks.Cursor) (lines int64) {
	text, start, breaks := cursor.Ahead()
	passed := 0
	for ; passed+1 < len(breaks); lines++ {
		gap, end, next := int(breaks[passed]), int(breaks[passed+1]), passed+2
		if text[gap] != ' ' && text[gap] != '\t' || uint(gap-start-1) >= record.MaxName {
			break
		}
		hole, board := text[gap+1:end], []byte(nil)
		if text[end] != '\n' {
			if text[end] == '|' {
				board, end, next = text[end+1:breaks[next]], int(breaks[next]), next+1
			}
			if text[end] == '\r' {
				end, next = end+1, next+1
			}
			if text[end] != '\n' {
				break
			}
		}
		if b.AddNamed(text[start:gap], hole, board, nil) != nil {
			break
		}
		start, passed = end+1, next
	}
	cursor.MoveTo(start, breaks[passed:])
	return lines
}
