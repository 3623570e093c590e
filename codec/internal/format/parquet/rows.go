package parquet

import (
	"errors"
	"slices"

	"github.com/showdown/showdown/codec/internal/record"
)

// A rowReader makes records of the rows of one row group.
type rowReader struct {
	readers []*cellReader // for the fields, with nil for those that the file lacks
	cells   [][]byte
	lists   record.Lists
	columns [][][]byte    // for addFlat
	inList  []*cellReader // those of the list that is unnested
	inputs  int           // how many of the cells are those of the match
}

var errUnevenLists = errors.New("its lists differ in length from those of the columns beside it")

// add adds the records of the next row.
func (r *rowReader) add(b *record.Builder, row int64) error {
	if err := r.read(0); err != nil {
		return err
	}
	if len(r.inList) == 0 {
		r.addRecord(b, row)
		return nil
	}
	for first := true; ; first = false {
		goesOn, isElement, err := r.peekElement(first)
		if !goesOn || err != nil {
			return err
		}
		if err := r.read(1); err != nil {
			return err
		}
		if isElement {
			r.addRecord(b, row)
		}
	}
}

// peekElement looks at the next entry of the list. A row has at least one, which
// is no element if its list is empty or null.
func (r *rowReader) peekElement(first bool) (goesOn, isElement bool, err error) {
	for i, reader := range r.inList {
		repetition, definition, more, err := reader.peek()
		if err != nil {
			return false, false, reader.explain(err)
		}
		inRow, defined := first || more && repetition > 0, definition >= reader.elementDefinition
		if first && repetition > 0 || i > 0 && (inRow != goesOn || inRow && defined != isElement) {
			return false, false, reader.explain(errUnevenLists)
		}
		goesOn, isElement = inRow, defined
	}
	return goesOn, isElement, nil
}

func (r *rowReader) read(level uint32) (err error) {
	for i, reader := range r.readers {
		if reader == nil || reader.level != level {
			continue
		}
		if r.cells[i], err = reader.next(); err != nil {
			return reader.explain(err)
		}
	}
	return nil
}

func (r *rowReader) addRecord(b *record.Builder, row int64) {
	r.lists = r.lists[:0]
	for i := 3 + r.inputs; i < len(r.readers); i++ {
		if input := r.readers[i].itemsOf; input != nil {
			r.lists = r.lists.With(*input, r.cells[i])
		}
	}
	if err := addCells(b, r.cells[:3+r.inputs], r.lists); err != nil {
		b.Reject(row, err, quoteRow(r.cells))
	}
}

func addCells(b *record.Builder, cells [][]byte, lists record.Lists) error {
	isTooLong := func(cell []byte) bool { return len(cell) > maxCell }
	if slices.ContainsFunc(cells, isTooLong) || slices.ContainsFunc(lists, isTooLong) {
		return record.ErrTooLong
	}
	return b.AddWithLists(b.Keep(cells[0]), cells[1], cells[2], cells[3:], lists)
}

// quoteRow returns the cells apart by tabs, or at least as much as a rejection shows.
func quoteRow(cells [][]byte) (text []byte) {
	for _, cell := range cells {
		text = append(append(text, cell[:min(len(cell), 32<<10)]...), '\t')
	}
	return text[:len(text)-1]
}

// checkEnd fails if a column goes on after the last row.
func (r *rowReader) checkEnd() error {
	for _, reader := range r.readers {
		if reader == nil {
			continue
		}
		if _, _, more, err := reader.peek(); err != nil {
			return reader.explain(err)
		} else if more {
			return reader.explain(errTooManyValues)
		}
	}
	return nil
}
