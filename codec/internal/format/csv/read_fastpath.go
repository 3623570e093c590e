package csv

import (
	"github.com/showdown/showdown/codec/internal/marks"
	"github.com/showdown/showdown/codec/record"
)

func (t *table) marks() marks.Set { return marks.Set{Lowest: ' ', Also: [2]byte{t.separator, '"'}} }

// addFastRows adds rows for as long as each is printable ASCII with a name, every
// cell and no quote, and counts them. Any other row is left to addRow.
func (t *table) addFastRows(b *record.Batcher, cursor *marks.Cursor, line int64) int64 {
	text, start, ahead := cursor.Ahead()
	columns, lines := b.Texts()
	for i, at := range t.match.Columns {
		if at >= 0 {
			columns[i].Pad(b.Len())
		}
	}
	base, first, rows := b.OffsetOf(text), start, 0
	for room := b.Room(); rows < room && len(ahead) >= t.width; rows++ {
		ends := ahead[:t.width]
		end, next := int(ends[t.width-1]), t.width
		if text[end] == '\r' {
			end, next = end+1, next+1
		}
		if text[end] != '\n' || !t.allSeparators(text, ends[:t.width-1]) {
			break
		}
		if from, to := fastCell(text, start, ends, t.match.Columns[record.Name]); from == to {
			break
		}
		for i, at := range t.match.Columns {
			if at >= 0 {
				from, to := fastCell(text, start, ends, at)
				columns[i].Refer(base+from, base+to)
			}
		}
		lines.Refer(base+start, base+end)
		start, ahead = end+1, ahead[next:]
	}
	cursor.MoveTo(start, ahead)
	b.AddRows(line, rows, start-first)
	return int64(rows)
}

func (t *table) allSeparators(text []byte, marks []uint16) bool {
	for _, mark := range marks {
		if text[mark] != t.separator {
			return false
		}
	}
	return true
}

// fastCell finds what row.cell returns, in a row that begins at start and whose cells end at ends.
func fastCell(text []byte, start int, ends []uint16, column int) (from, to int) {
	if from, to = start, int(ends[column]); column > 0 {
		from = int(ends[column-1]) + 1
	}
	for from < to && text[from] == ' ' {
		from++
	}
	for from < to && text[to-1] == ' ' {
		to--
	}
	return from, to
}
