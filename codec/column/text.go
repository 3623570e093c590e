package column

import (
	"cmp"
	"slices"

	"github.com/showdown/showdown/codec/value"
)

// Text is a column of bytes. A cell that lies in the column's chunk stays there, and any
// other is copied. The zero value is an empty column with no chunk.
type Text struct {
	// Type says what the cells stand for. The zero value is taken for plain text.
	Type value.Type

	chunk, own []byte
	oldOwn     []byte       // takes turns with own, when Cells copies the cells
	spans      []Span       // as if the own bytes followed the chunk
	types      []value.Type // of the first cells, if a format gives each cell its own

	doubtful bool // some cell may not be clean
	checked  int  // the cells before this one are clean
}

// SetChunk empties the column, and names the bytes that its cells may refer to.
func (t *Text) SetChunk(chunk []byte) {
	t.Reset()
	t.chunk = chunk
}

// SetCells makes the column refer to some cells, which must stay as they are.
func (t *Text) SetCells(cells Cells) {
	if t.SetChunk(cells.Data); cells.Data == nil {
		t.chunk = []byte{} // or an empty cell would pass for null
	}
	t.spans, t.doubtful = cells.Spans, true
}

// Reset implements [Column]. It gives up memory that only a few huge cells have needed.
func (t *Text) Reset() {
	const usualCell = 64 // bytes
	if t.own == nil || len(t.spans) > 0 && cap(t.own) > max(16<<10, 4*len(t.own), usualCell*cap(t.spans)) {
		t.own, t.oldOwn = []byte{}, nil // not nil, or an empty cell would pass for null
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
	switch s, own := t.spans[row], int32(len(t.chunk)); {
	case s.End < 0:
		return nil
	case s.Start < own:
		return t.chunk[s.Start:s.End]
	default:
		return t.own[s.Start-own : s.End-own]
	}
}

// Cells returns the column as one slice of bytes, with a span for each row up to the last of these.
// It may change the column: if only some cells lie in the chunk, it copies those too, and lets go
// of the chunk. So call [Text.SetChunk] again before the next batch.
func (t *Text) Cells(rows Selection) Cells {
	if t.cover(rows); len(t.own) == 0 && t.chunk != nil {
		return Cells{t.chunk, t.spans}
	}
	if len(t.chunk) > 0 {
		t.leaveChunk(rows)
	}
	t.own = slices.Grow(t.own, ShortSize) // so that the last cell too can be copied by whole moves
	return Cells{t.own, t.spans}
}

// leaveChunk makes all cells the column's own.
func (t *Text) leaveChunk(rows Selection) {
	mixed, chunkEnd := *t, int32(len(t.chunk))
	if t.chunk = nil; !slices.ContainsFunc(t.spans, func(s Span) bool { return s.Start < chunkEnd }) { // no cell needs a copy
		for row, s := range t.spans {
			t.spans[row] = Span{s.Start - chunkEnd, s.End - chunkEnd}
		}
		return
	}
	t.own, t.oldOwn = slices.Grow(t.oldOwn[:0], len(t.own)+t.Size(rows)), t.own
	for row, s := range t.spans {
		if s != Null {
			t.spans[row] = t.claim(AppendShort(t.own, mixed.At(row)))
		}
	}
}

// TypeAt returns the type of a cell.
func (t *Text) TypeAt(row int) value.Type {
	if row < len(t.types) {
		return t.types[row]
	}
	return cmp.Or(t.Type, value.Text)
}

// IsMixed reports whether the format gives each cell its own type.
func (t *Text) IsMixed() bool { return len(t.types) > 0 }

// HasNulls reports whether any of the rows has no value.
func (t *Text) HasNulls(rows Selection) bool {
	t.cover(rows)
	return slices.ContainsFunc(rows, func(row int) bool { return t.spans[row].End < 0 })
}

// MayHave reports false only if no cell has that type.
func (t *Text) MayHave(cellType value.Type) bool {
	return cmp.Or(t.Type, value.Text) == cellType || slices.Contains(t.types, cellType)
}

// Spare returns the spans of count new rows, from that row on, for a loop to fill. They become cells through
// [Text.SetCells], or through [Text.Extend] if they lie in the chunk and are clean.
func (t *Text) Spare(row, count int) []Span {
	t.spans = slices.Grow(t.spans, max(0, row+count-len(t.spans)))
	return t.spans[row : row+count]
}

// Extend adds the first cells of the room from [Text.Spare], and makes null any rows that it skips.
func (t *Text) Extend(row, count int) {
	t.Pad(row)
	t.spans = t.spans[:row+count]
}

// AppendSpans adds cells that lie in the chunk, from that row on, and makes null any rows that it skips.
func (t *Text) AppendSpans(row int, spans []Span) {
	t.Pad(row)
	t.spans, t.doubtful = append(t.spans, spans...), true
}

// AppendMixed is AppendSpans for cells of which some lie in other bytes, and are copied. Their spans count as if those bytes followed the chunk.
func (t *Text) AppendMixed(row int, spans []Span, others []byte) {
	if t.AppendSpans(row, spans); len(others) == 0 {
		return
	}
	own, added, first := t.own, t.spans[row:][:len(spans)], int32(len(t.chunk))
	for i, s := range spans {
		if s.Start >= first {
			start := first + int32(len(own))
			own, added[i] = AppendShort(own, others[s.Start-first:s.End-first]), Span{start, start + s.End - s.Start}
		}
	}
	t.claim(own)
}

// Append adds a cell, which is null if it is nil.
func (t *Text) Append(cell []byte) {
	s, isInChunk := spanIn(t.chunk, cell)
	if cell == nil {
		s = Null
	} else if !isInChunk {
		s = t.claim(AppendShort(t.own, cell))
	}
	t.spans, t.doubtful = append(t.spans, s), true
}

// AppendSpelled adds the cell that a function appends for each of some values, and returns their total length.
func AppendSpelled[From any](t *Text, appendCell func(dst []byte, from *From) []byte, values []From) (size int) {
	own, spans := t.own, t.Spare(t.Len(), len(values))
	for i := range values {
		start := len(own)
		own = appendCell(own, &values[i])
		spans[i] = SpanOf(len(t.chunk)+start, len(t.chunk)+len(own))
	}
	t.spans, t.doubtful = t.spans[:len(t.spans)+len(values)], true
	return Length(t.claim(own))
}

func spanIn(chunk, cell []byte) (_ Span, isInChunk bool) {
	start := uintptr(pointerAt(cell, 0)) - uintptr(pointerAt(chunk, 0))
	return SpanOf(int(start), int(start)+len(cell)), start < uintptr(len(chunk)) && int(start)+len(cell) <= len(chunk)
}

// claim takes the column's own bytes with a new cell at their end.
func (t *Text) claim(grown []byte) Span {
	s := SpanOf(len(t.chunk)+len(t.own), len(t.chunk)+len(grown))
	if t.own = grown; grown == nil {
		t.own = []byte{}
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
func (t *Text) Repeat(count int) { t.fillUp(t.spans[len(t.spans)-1], count) }

// Pad adds null cells until there are count cells.
func (t *Text) Pad(count int) {
	if len(t.spans) < count {
		t.fillUp(Null, count)
	}
}

// cover pads the column so that it has a cell for each of the rows.
func (t *Text) cover(rows Selection) {
	if len(rows) > 0 {
		t.Pad(rows[len(rows)-1] + 1)
	}
}

func (t *Text) fillUp(s Span, count int) {
	spans := t.spans
	for len(spans) < count {
		spans = append(spans, s)
	}
	t.spans = spans
}

// Fill works out the cells of those rows that have none yet.
func (t *Text) Fill(rows Selection, appendCell func(dst []byte, row int) []byte) *Text {
	t.cover(rows)
	for _, row := range rows {
		if t.spans[row] == Null {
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
		size += Length(t.spans[row])
	}
	return size
}

// Clean implements [Column]. It looks at each cell only once, and may change the column as [Text.Cells] does.
func (t *Text) Clean() bool {
	if !t.doubtful {
		return true
	}
	cells := t.Cells(nil)
	t.checked += Cells{cells.Data, cells.Spans[t.checked:]}.CountClean()
	return t.checked == len(t.spans)
}
