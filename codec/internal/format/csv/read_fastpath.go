package csv

import (
	"bytes"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/marks"
	"github.com/showdown/showdown/codec/record"
)

func (t *table) marks() marks.Set { return marks.Set{Lowest: ' ', Also: [2]byte{t.separator, '"'}} }

// addFastRows adds rows for as long as each is printable ASCII with a name, every
// cell and no quote, and counts them. Any other row is left to addRow.
func (t *table) addFastRows(b *record.Batcher, cursor *marks.Cursor, line int64) int64 {
	text, start, ahead := cursor.Ahead()
	columns, origins := b.Texts()
	above, base := b.Len(), b.OffsetOf(text)
	stride := t.width // the marks of a row
	if len(ahead) >= stride && text[ahead[stride-1]] == '\r' {
		stride++
	}
	lines, end := origins.Spare(above, min(b.Room(), len(ahead)/stride)), start
	for row := range lines {
		ends := ahead[row*stride:][:stride]
		if !t.isFastRow(text, end, ends) {
			lines = lines[:row]
			break
		}
		lines[row], end = column.SpanOf(base+end, base+int(ends[stride-1])), int(ends[stride-1])+1
	}
	hasSpaces := bytes.IndexByte(text[start:end], ' ') >= 0
	for i, at := range t.match.Columns {
		if at < 0 {
			continue
		}
		cells := columns[i].Spare(above, len(lines))
		for row, line := range lines {
			from, to := cellBounds(int(line.Start)-base, ahead[row*stride:], at)
			if hasSpaces {
				from, to = trimmed(text, from, to)
			}
			cells[row] = column.SpanOf(base+from, base+to)
		}
		columns[i].Extend(above, len(lines))
	}
	origins.Extend(above, len(lines))
	cursor.MoveTo(end, ahead[len(lines)*stride:])
	b.AddRows(line, len(lines), end-start)
	return int64(len(lines))
}

// isFastRow takes the start of a row and its marks: one for each cell, and one more if it should end with CR LF.
func (t *table) isFastRow(text []byte, start int, ends []uint16) bool {
	for _, mark := range ends[:t.width-1] {
		if text[mark] != t.separator {
			return false
		}
	}
	last, lineFeed := ends[t.width-1], ends[len(ends)-1]
	if text[lineFeed] != '\n' || len(ends) > t.width && (text[last] != '\r' || lineFeed != last+1) {
		return false
	}
	from, to := cellBounds(start, ends, t.match.Columns[record.Name])
	from, to = trimmed(text, from, to)
	return from < to
}

// cellBounds finds a cell in a row that begins at start, and whose cells end at ends.
func cellBounds(start int, ends []uint16, cell int) (from, to int) {
	if cell > 0 {
		start = int(ends[cell-1]) + 1
	}
	return start, int(ends[cell])
}

// trimmed leaves out the spaces around a cell, as row.read does.
func trimmed(text []byte, from, to int) (int, int) {
	for from < to && text[from] == ' ' {
		from++
	}
	for from < to && text[to-1] == ' ' {
		to--
	}
	return from, to
}
