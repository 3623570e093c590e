package text

import (
	"github.com/showdown/showdown/codec/internal/marks"
	"github.com/showdown/showdown/codec/record"
)

var wordBreaks = marks.Set{Lowest: '!', Also: [2]byte{'|'}}

// addFastLines adds some lines, for as long as each is a name and cards made of
// ASCII words, and counts them. Any other line is left to addLine.
func addFastLines(b *record.Batcher, cursor *marks.Cursor, position int64) int64 {
	text, start, breaks := cursor.Ahead()
	columns, lines := b.Texts()
	names, hands, boards := columns[record.Name], columns[record.Hand], columns[record.Board]
	names.Pad(b.Len())
	hands.Pad(b.Len())
	base, first, above, found := b.OffsetOf(text), start, b.Len(), 0
	for room := b.Room(); found < room && len(breaks) > 1; found++ {
		gap, bar, last := int(breaks[0]), int(breaks[1]), 1
		if text[gap] != ' ' && text[gap] != '\t' || gap == start || bar == gap+1 {
			break
		}
		end, lineFeed := bar, bar
		if text[bar] != '\n' {
			if text[bar] == '|' {
				last++
				end, lineFeed = int(breaks[last]), int(breaks[last])
			}
			if text[end] == '\r' {
				last, lineFeed = last+1, end+1
			}
			if text[lineFeed] != '\n' {
				break
			}
		}
		names.Refer(base+start, base+gap)
		hands.Refer(base+gap+1, base+bar)
		if end > bar {
			boards.Pad(above + found)
			boards.Refer(base+bar+1, base+end)
		}
		lines.Refer(base+start, base+lineFeed)
		start, breaks = lineFeed+1, breaks[last+1:]
	}
	cursor.MoveTo(start, breaks)
	b.AddRows(position, found, start-first)
	return int64(found)
}
