package parquet

import (
	"errors"
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// A rowReader makes records of the rows of one row group.
type rowReader struct {
	readers []*cellReader // for the fields, with nil for those that the file lacks
	cells   [][]byte
	types   []value.Type  // of the cells that the batch has
	inList  []*cellReader // the readers of the list that is unnested
}

var errUnevenLists = errors.New("its lists differ in length from those of the columns beside it")

// add adds the records of the next row.
func (r *rowReader) add(b *record.Batcher, row int64) error {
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

// supplyLists gives a column of the batch the arrays that a field reads.
func (r *rowReader) supplyLists(b *record.Batcher, index, field int) {
	shown, _ := b.Texts()
	lists := &column.Lists{Column: shown[index]}
	b.Supply(index, lists, func() int {
		lists.Arrays.Append(r.cells[field])
		return len(r.cells[field])
	})
}

func (r *rowReader) addRecord(b *record.Batcher, row int64) {
	if slices.ContainsFunc(r.cells, func(cell []byte) bool { return len(cell) > maxCell }) {
		b.Reject(row, record.ErrTooLong, quoteRow(r.cells))
		return
	}
	b.Add(record.Origin{Position: row}, r.cells[:len(r.types)], r.types)
}

// quoting is the [record.Wording] of rows, which have no text but their cells.
type quoting struct{}

func (quoting) Word(b *record.Batch, row int, _ record.Origin, reason error) ([]byte, error) {
	var cells [][]byte
	for i, c := range b.Columns {
		if c != nil {
			cells = append(cells, c.Text(column.Selection{row}).At(row))
		} else if !b.Request.Inputs[i-record.FirstInput].Extra {
			cells = append(cells, nil)
		}
	}
	return quoteRow(cells), reason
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
