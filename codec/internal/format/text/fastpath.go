package text

import (
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/marks"
	"github.com/showdown/showdown/codec/record"
)

// addFastLines adds some lines, for as long as each is a name and cards made of
// clean words, and counts them. Any other line is left to addLine.
func addFastLines(b *record.Batcher, cursor *marks.Cursor, position int64) int64 {
	text, start, breaks := cursor.Ahead()
	columns, origins := b.Texts()
	above, base, room := b.Len(), b.OffsetOf(text), min(b.Room(), len(breaks)/2)
	names, hands := columns[record.Name].Spare(above, room), columns[record.Hand].Spare(above, room)
	boards := columns[record.Board].Spare(above, room)[:0]
	count, next, used := findLines(text, start, breaks, base, names, hands, &boards)

	if !cursor.IsASCII() {
		clean := count
		for _, cells := range [][]column.Span{names, hands, boards} {
			if cells = cells[:min(clean, len(cells))]; len(cells) > 0 {
				if good := (column.Cells{Data: b.Chunk(), Spans: cells}).CountClean(); good < len(cells) {
					clean = good
				}
			}
		}
		if clean < count {
			boards = boards[:0]
			count, next, used = findLines(text, start, breaks, base, names[:clean], hands, &boards)
		}
	}
	// A line's name stands for the line, which Word can find from there.
	copy(origins.Spare(above, count), names)
	origins.Extend(above, count)
	columns[record.Name].Extend(above, count)
	columns[record.Hand].Extend(above, count)
	if len(boards) > 0 {
		columns[record.Board].Extend(above, len(boards))
	}
	cursor.MoveTo(next, breaks[used:])
	b.AddRows(position, count, next-start)
	return int64(count)
}

// findLines sets the spans of as many lines as there is room for. The text begins at the offset base of
// its chunk. It returns the number of lines, the start of the next, and how many breaks it has used.
// Inlined, it would run out of registers.
//
//go:noinline
func findLines(text []byte, start int, breaks []uint16, base int, names, hands []column.Span, boards *[]column.Span) (count, next, used int) {
	for hands = hands[:len(names)]; count < len(names) && used+1 < len(breaks); count++ {
		gap, end := int(breaks[used]), int(breaks[used+1])
		if text[gap] != ' ' && text[gap] != '\t' || gap == start || end == gap+1 {
			break
		}
		names[count], hands[count] = column.SpanOf(base+start, base+gap), column.SpanOf(base+gap+1, base+end)
		last := used + 1
		if text[end] != '\n' {
			bar := end
			if text[bar] == '|' {
				last++
				end = int(breaks[last])
			}
			board := column.SpanOf(base+min(bar+1, end), base+end)
			if text[end] == '\r' {
				last, end = last+1, end+1
			}
			if text[end] != '\n' {
				break
			}
			if board.End > board.Start {
				known := len(*boards)
				*boards = (*boards)[:count+1]
				for skipped := known; skipped < count; skipped++ {
					(*boards)[skipped] = column.Span{}
				}
				(*boards)[count] = board
			}
		}
		start, used = end+1, last+1
	}
	return count, start, used
}
