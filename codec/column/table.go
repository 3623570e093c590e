package column

import "iter"

// A Table is rows that own their cells, and so outlast the batches from which they came. The zero value is empty.
type Table struct {
	Rows    Selection // all of them
	Columns []Text
}

// AppendBatch copies the rows that are alive in a batch.
func (t *Table) AppendBatch(from *Batch) {
	t.addRows(len(from.Rows), len(from.Columns))
	for i, column := range from.Columns {
		t.Columns[i].AppendRows(column.Text(from.Rows), from.Rows)
	}
}

// AppendTable copies some consecutive rows of another table.
func (t *Table) AppendTable(from *Table, rows Selection) {
	t.addRows(len(rows), len(from.Columns))
	for i := range from.Columns {
		t.Columns[i].appendRange(&from.Columns[i], rows[0], len(rows))
	}
}

func (t *Table) addRows(count, width int) {
	if t.Columns == nil {
		t.Columns = make([]Text, width)
	}
	for range count {
		t.Rows = append(t.Rows, len(t.Rows))
	}
}

// Size returns the total length of the cells of some rows.
func (t *Table) Size(rows Selection) (size int) {
	for i := range t.Columns {
		size += t.Columns[i].Size(rows)
	}
	return size
}

// Reset empties the table, and keeps its memory.
func (t *Table) Reset() {
	t.Rows = t.Rows[:0]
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
