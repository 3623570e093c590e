package record

import "slices"

// Lists has, for each of a record's cells that is a list, its items as an array of JSON. For
// other cells it has nil, or is too short. The text of a cell alone cannot tell that it is a list.
type Lists [][]byte

// With adds the list of a cell that follows those of the others.
func (l Lists) With(cell int, array []byte) Lists {
	for len(l) < cell {
		l = append(l, nil)
	}
	return append(l, array)
}

// AddWithLists is AddCells for a format that has lists.
func (b *Builder) AddWithLists(name, hole, board []byte, cells [][]byte, lists Lists) error {
	b.values.lists = lists
	err := b.AddCells(name, hole, board, cells)
	b.values.lists = nil
	return err
}

// Tests reports whether --where names one of Inputs.
func (l *Layout) Tests(input int) bool {
	return slices.Contains(l.question.filtered, Field{Input, input})
}
