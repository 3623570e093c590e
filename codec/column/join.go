package column

import (
	"bytes"
	"slices"
)

// AppendJoined appends, for each row, its cells with a separator between them and an end behind them.
func AppendJoined(dst []byte, columns []*Text, rows Selection, separator, end byte) []byte {
	return appendJoined(dst, columns, rows, separator, end, nil)
}

// Join makes the cells of some rows from the cells of other columns, with a separator between them. The column must have no chunk.
func (t *Text) Join(columns []*Text, rows Selection, separator byte) *Text {
	t.cover(rows)
	t.own, t.doubtful, t.checked = appendJoined(t.own, columns, rows, separator, separator, t.spans), true, 0
	return t
}

// appendJoined also notes where each row lies, unless joined is nil.
func appendJoined(dst []byte, columns []*Text, rows Selection, separator, end byte, joined []Span) []byte {
	all := append(make([]Cells, 0, 16), columns[0].Cells(rows))
	for _, t := range columns[1:] {
		all = append(all, t.Cells(rows))
	}
	for {
		length, done := joinByMoves(dst, all, rows, joined, separator, end)
		if dst, rows = dst[:length], rows[done:]; len(rows) == 0 {
			return dst
		}
		for i := range all {
			dst = append(AppendShort(dst, all[i].At(rows[0])), separator)
		}
		if dst[len(dst)-1] = end; joined != nil {
			joined[rows[0]] = SpanOf(length, len(dst)-1)
		}
		rows = rows[1:]
	}
}

// Cut undoes one step of [Text.Join]. It returns, in the memory of firsts, the span of each cell up to its
// first separator. What follows that separator is left in c. No cell may be null.
func (c *Cells) Cut(firsts []Span, separator byte) []Span {
	firsts = slices.Grow(firsts[:0], len(c.Spans))[:len(c.Spans)]
	for row := cutByVectors(c, firsts, separator); row < len(firsts); row++ {
		rest := &c.Spans[row]
		firsts[row] = *rest
		if length := bytes.IndexByte(c.At(row), separator); length >= 0 {
			firsts[row].End = rest.Start + int32(length)
		}
		rest.Start = min(firsts[row].End+1, rest.End)
	}
	return firsts
}
