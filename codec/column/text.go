package column

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/showdown/showdown/codec/value"
)

// Text is a column of bytes. A cell that lies in the column's chunk stays there, and any
// other is copied. The zero value is an empty column with no chunk.
type Text struct {
	// Type says what the cells stand for. The zero value is taken for plain text.
	Type value.Type

	chunk, own []byte
	spans      []span
	types      []value.Type // of the first cells, if a format gives each cell its own

	doubtful bool // some cell may not be clean
	checked  int  // the cells before this one are clean
}

// A span is where a cell lies in the chunk. For a cell in the column's own bytes, the start is complemented.
type span struct{ start, end int32 }

func (s span) length() int { return int(max(0, s.end-max(s.start, ^s.start))) }

var null = span{-1, -1}

// SetChunk empties the column, and names the bytes that its cells may refer to.
func (t *Text) SetChunk(chunk []byte) {
	t.Reset()
	t.chunk = chunk
}

// Reset implements [Column]. It gives up memory that only a few huge cells have needed.
func (t *Text) Reset() {
	if len(t.spans) > 0 && cap(t.own) > max(16<<10, 4*len(t.own)) {
		t.own = nil
	}
	t.own, t.spans, t.types, t.doubtful, t.checked = t.own[:0], t.spans[:0], t.types[:0], false, 0
}

// Text implements [Column].
func (t *Text) Text(Selection) *Text { return t }

// Len returns the number of cells, which may be less than the rows of its batch.
func (t *Text) Len() int { return len(t.spans) }

// At returns a cell, or nil if it is null. A column is null in the rows beyond its end.
func (t *Text) At(row int) []byte {
	if uint(row) >= uint(len(t.spans)) {
		return nil
	}
	switch s := t.spans[row]; {
	case s.start >= 0:
		return t.chunk[s.start:s.end]
	case s.end >= 0:
		return t.own[^s.start:s.end]
	}
	return nil
}

// TypeAt returns the type of a cell.
func (t *Text) TypeAt(row int) value.Type {
	if row < len(t.types) {
		return t.types[row]
	}
	return cmp.Or(t.Type, value.Text)
}

// Grow makes room for more cells.
func (t *Text) Grow(cells int) { t.spans = slices.Grow(t.spans, cells) }

// Refer adds the cell between two offsets of the chunk. The caller knows that it is clean.
func (t *Text) Refer(start, end int) { t.spans = append(t.spans, span{int32(start), int32(end)}) }

// Append adds a cell, which is null if it is nil.
func (t *Text) Append(cell []byte) {
	t.doubtful = true
	start := uintptr(unsafe.Pointer(unsafe.SliceData(cell))) - uintptr(unsafe.Pointer(unsafe.SliceData(t.chunk)))
	switch {
	case cell == nil:
		t.spans = append(t.spans, null)
	case start < uintptr(len(t.chunk)) && int(start)+len(cell) <= len(t.chunk):
		t.Refer(int(start), int(start)+len(cell))
	default:
		t.spans = append(t.spans, t.claim(AppendShort(t.own, cell)))
	}
}

// claim takes the column's own bytes with a new cell at their end.
func (t *Text) claim(grown []byte) span {
	s := span{^int32(len(t.own)), int32(len(grown))}
	if t.own = grown; grown == nil {
		t.own = []byte{} // or an empty cell would pass for null
	}
	return s
}

// AppendTyped adds a cell that has a type of its own, as a value of JSON does.
func (t *Text) AppendTyped(cell []byte, cellType value.Type) {
	for len(t.types) < len(t.spans) {
		t.types = append(t.types, value.Text)
	}
	t.types = append(t.types, cellType)
	t.Append(cell)
}

// Repeat adds the last cell again, without a copy, until there are count cells.
func (t *Text) Repeat(count int) { t.extend(t.spans[len(t.spans)-1], count) }

// Pad adds null cells until there are count cells.
func (t *Text) Pad(count int) {
	if len(t.spans) < count {
		t.extend(null, count)
	}
}

// cover pads the column so that it has a cell for each of the rows.
func (t *Text) cover(rows Selection) {
	if len(rows) > 0 {
		t.Pad(rows[len(rows)-1] + 1)
	}
}

func (t *Text) extend(s span, count int) {
	spans := t.spans
	for len(spans) < count {
		spans = append(spans, s)
	}
	t.spans = spans
}

// Repeats reports whether a cell is known to equal the one above it, because [Text.Repeat] added it.
func (t *Text) Repeats(row int) bool {
	return row > 0 && row < len(t.spans) && t.spans[row] == t.spans[row-1]
}

// AppendRows copies some cells of another column. Cells that repeat stay shared.
func (t *Text) AppendRows(from *Text, rows Selection) {
	from.cover(rows)
	own, spans := slices.Grow(t.own, 1), slices.Grow(t.spans, len(rows))
	for source, copied, i := null, null, 0; i < len(rows); i++ {
		if s := from.spans[rows[i]]; s != source {
			if source, copied = s, null; s != null {
				start := len(own)
				own = AppendShort(own, from.At(rows[i]))
				copied = span{^int32(start), int32(len(own))}
			}
		}
		spans = append(spans, copied)
	}
	t.own, t.spans, t.doubtful = own, spans, true
}

// appendRange is AppendRows for a column of a [Table], whose cells lie in order, and so are copied in one piece.
func (t *Text) appendRange(from *Text, first, count int) {
	source := from.spans[first : first+count]
	start, end := int32(len(from.own)), int32(0)
	if at := slices.IndexFunc(source, func(s span) bool { return s != null }); at >= 0 {
		start = ^source[at].start
	}
	shift, spans := int32(len(t.own))-start, slices.Grow(t.spans, count)
	for _, s := range source {
		if s != null {
			s, end = span{s.start - shift, s.end + shift}, s.end
		}
		spans = append(spans, s)
	}
	t.own, t.spans, t.doubtful = append(slices.Grow(t.own, 1), from.own[start:max(start, end)]...), spans, true
}

// Fill works out the cells of those rows that have none yet.
func (t *Text) Fill(rows Selection, appendCell func(dst []byte, row int) []byte) *Text {
	t.cover(rows)
	for _, row := range rows {
		if t.spans[row] == null {
			t.spans[row] = t.claim(appendCell(t.own, row))
		}
	}
	t.doubtful, t.checked = true, 0 // a cell that was checked as null may have text now
	return t
}

// Size returns the total length of some cells.
func (t *Text) Size(rows Selection) (size int) {
	for _, row := range rows {
		if row >= len(t.spans) {
			break
		}
		size += t.spans[row].length()
	}
	return size
}

// Lengths returns the bounds of the lengths of the first [Text.Len] cells.
func (t *Text) Lengths() (least, most int) {
	least = math.MaxInt
	for _, s := range t.spans {
		least, most = min(least, s.length()), max(most, s.length())
	}
	return least, most
}

// MayHold reports false only if no cell holds any of the bytes. One search of the whole column is
// far quicker than a search of each cell.
func (t *Text) MayHold(chars string) bool {
	for _, char := range []byte(chars) {
		if bytes.IndexByte(t.own, char) >= 0 || bytes.IndexByte(t.chunk, char) >= 0 {
			return true
		}
	}
	return false
}

// Clean implements [Column]. It looks at each cell only once.
func (t *Text) Clean() bool {
	for ; t.doubtful && t.checked < len(t.spans); t.checked++ {
		if cell := t.At(t.checked); len(cell) > 0 && (cell[0] == ' ' || cell[len(cell)-1] == ' ' || !IsPrintable(cell)) {
			return false
		}
	}
	return true
}
