package column

import (
	"iter"
	"slices"
)

// A Table is rows that own their cells, and so outlast the batches from which they came. The zero value is empty.
type Table struct {
	Rows    Selection // all of them
	Columns []Text
	size    int // of all cells
}

// AppendBatch copies the rows that are alive in a batch.
func (t *Table) AppendBatch(from *Batch) {
	t.addRows(len(from.Rows), len(from.Columns))
	for i, column := range from.Columns {
		t.size += t.Columns[i].appendRows(column.Text(from.Rows).Cells(from.Rows), from.Rows)
	}
}

// AppendTable copies some consecutive rows of another table.
func (t *Table) AppendTable(from *Table, rows Selection) {
	t.addRows(len(rows), len(from.Columns))
	t.size += from.Size(rows)
	for i := range from.Columns {
		t.Columns[i].appendRange(&from.Columns[i], rows[0], len(rows))
	}
}

func (t *Table) addRows(count, width int) {
	if t.Columns == nil {
		t.Columns = make([]Text, width)
	}
	rows := t.Rows
	for range count {
		rows = append(rows, len(rows))
	}
	t.Rows = rows
}

// appendRows copies some cells into a column that has no chunk, and returns their total length. Cells that repeat stay shared.
func (t *Text) appendRows(from Cells, rows Selection) (size int) {
	own, spans := slices.Grow(t.own, 1), t.Spare(t.Len(), len(rows))
	for i := 0; i < len(rows); {
		source, copied, first := from.Spans[rows[i]], Null, i
		if source != Null {
			own = AppendShort(own, from.Data[source.Start:source.End])
			copied = SpanOf(len(own)-int(source.End-source.Start), len(own))
		}
		for spans[i], i = copied, i+1; i < len(rows) && from.Spans[rows[i]] == source; i++ {
			spans[i] = copied
		}
		size += (i - first) * Length(copied)
	}
	t.Extend(t.Len(), len(rows))
	t.own, t.doubtful = own, true
	return size
}

// appendRange is appendRows from a column of a table, whose cells lie in order, and so are copied in one piece.
func (t *Text) appendRange(from *Text, first, count int) {
	source := from.spans[first : first+count]
	start, end := int32(len(from.own)), int32(0)
	if at := slices.IndexFunc(source, func(s Span) bool { return s != Null }); at >= 0 {
		start = source[at].Start
	}
	shift, spans := int32(len(t.own))-start, t.Spare(t.Len(), count)
	for i, s := range source {
		if s != Null {
			s, end = Span{s.Start + shift, s.End + shift}, s.End
		}
		spans[i] = s
	}
	t.Extend(t.Len(), count)
	t.own, t.doubtful = append(slices.Grow(t.own, 1), from.own[start:max(start, end)]...), true
}

// Size returns the total length of the cells of some rows.
func (t *Table) Size(rows Selection) (size int) {
	if len(rows) == len(t.Rows) {
		return t.size
	}
	for i := range t.Columns {
		size += t.Columns[i].Size(rows)
	}
	return size
}

// Reset empties the table, and keeps its memory.
func (t *Table) Reset() {
	t.Rows, t.size = t.Rows[:0], 0
	for i := range t.Columns {
		t.Columns[i].Reset()
	}
}

// EachRow yields the number and the cells of each row. The slice of cells is used again for the next row.
func (t *Table) EachRow() iter.Seq2[int, [][]byte] {
	return func(yield func(int, [][]byte) bool) {
		cells := make([][]byte, len(t.Columns))
		for _, row := range t.Rows {
			for i := range cells {
				cells[i] = t.Columns[i].At(row)
			}
			if !yield(row, cells) {
				return
			}
		}
	}
}
