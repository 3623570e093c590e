package text

import (
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/marks"
	"github.com/showdown/showdown/codec/record"
)

var wordBreaks = marks.Set{Lowest: '!', Also: [2]byte{'|'}}

// addFastLines adds some lines, for as long as each is a name and cards made of
// ASCII words, and counts them. Any other line is left to addLine.
func addFastLines(b *record.Batcher, cursor *marks.Cursor, position int64) int64 {
	text, start, breaks := cursor.Ahead()
	columns, lines := b.Texts()
	above, room := b.Len(), min(b.Room(), len(breaks)/2)
	names, hands, boards := columns[record.Name].Spare(above, room), columns[record.Hand].Spare(above, room), columns[record.Board].Spare(above, room)
	origins, base, first, found, hasBoard := lines.Spare(above, room), b.OffsetOf(text), start, 0, false
	for ; found < len(names) && len(breaks) > 1; found++ {
		gap, bar, last := int(breaks[0]), int(breaks[1]), 1
		if text[gap] != ' ' && text[gap] != '\t' || gap == start || bar == gap+1 {
			break
		}
		end, lineFeed := bar, bar
		if text[bar] != '\n' {
			if text[bar] == '|' {
				last, hasBoard = last+1, true
				end, lineFeed = int(breaks[last]), int(breaks[last])
			}
			if text[end] == '\r' {
				last, lineFeed = last+1, end+1
			}
			if text[lineFeed] != '\n' {
				break
			}
		}
		names[found], hands[found] = column.SpanOf(base+start, base+gap), column.SpanOf(base+gap+1, base+bar)
		boards[found], origins[found] = column.SpanOf(base+min(bar+1, end), base+end), column.SpanOf(base+start, base+lineFeed)
		start, breaks = lineFeed+1, breaks[last+1:]
	}
	columns[record.Name].Extend(above, found)
	columns[record.Hand].Extend(above, found)
	if lines.Extend(above, found); hasBoard {
		columns[record.Board].Extend(above, found)
	}
	cursor.MoveTo(start, breaks)
	b.AddRows(position, found, start-first)
	return int64(found)
}
