package xlsx

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

func open(_ context.Context, r io.Reader, request *record.Request, memory int) (record.Splitter, error) {
	file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil, record.Refuse("", "a workbook must be read from a plain file, not a pipe or a compressed one")
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	book, err := openWorkbook(file, size, memory)
	if err != nil {
		return nil, err
	}
	return book.chooseSheets(request)
}

// decodeRows takes the XML of some rows, the count of the rows above them, and the merger as it is there.
func (s *sheet) decodeRows(b *record.Batcher, rows []byte, count int64, merged merger) {
	columns := s.match.Columns
	width, texts, types := 1+slices.Max(columns), make([][]byte, len(columns)), make([]value.Type, len(columns))
	needed := slices.Clone(columns) // In these, a cell with an error is a fault.
	for i, input := range b.Inputs {
		if input.Incidental {
			needed[record.FirstInput+i] = record.Absent
		}
	}
	for decoder := xml.NewDecoder(bytes.NewReader(rows)); !b.Stopped(); {
		var r row
		if err := nextElement(decoder, "row", &r); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			b.Fail(damaged(s.name.part, err))
			return
		}
		count++
		cells := r.byColumn()
		merged.enter(r.Number, func() []*cell { return cells })
		if merged.clearCovered(cells); s.isEmpty(cells, needed) {
			continue
		}
		found, origin := &foundRow{s, merged.fill(cells, width)}, record.Origin{Position: cmp.Or(r.Number, count)}
		if err := found.readCells(texts, types, needed); err != nil {
			text, err := found.explain(b.Request, err)
			b.Reject(origin.Position, err, text)
			continue
		}
		b.Use(&s.match, found)
		b.Add(origin, texts, types)
	}
}

// isEmpty also holds where formulas are copied down that give "", or that fail in a column which is not read.
func (s *sheet) isEmpty(cells []*cell, read []int) bool {
	for column, c := range cells {
		if text, _, err := s.read(c); err == nil && len(bytes.TrimSpace(text)) > 0 || err != nil && slices.Contains(read, column) {
			return false
		}
	}
	return true
}

// A foundRow is a row with its merged cells filled in.
type foundRow struct {
	*sheet
	cells []*cell
}

// readCells sets the text and the type of each column of the match.
func (r *foundRow) readCells(texts [][]byte, types []value.Type, needed []int) (err error) {
	for i, column := range r.match.Columns {
		c := cellAt(r.cells, column)
		if i == record.Board && c == cellAt(r.cells, r.match.Columns[record.Hand]) { // a hand that is merged over the board has all the cards
			c = nil
		}
		if texts[i], types[i], err = r.read(c); err != nil && needed[i] == column {
			return err
		}
	}
	return nil
}

// Word implements [record.Wording].
func (r *foundRow) Word(b *record.Batch, _ int, _ record.Origin, reason error) ([]byte, error) {
	return r.explain(b.Request, reason)
}

func (r *foundRow) explain(request *record.Request, reason error) (text []byte, _ error) {
	if request.Sheet == allSheets {
		reason = r.name.explain(reason)
	}
	return []byte(strings.Join(r.labels(r.cells), "\t")), reason
}

func cellAt(cells []*cell, column int) *cell {
	if column < 0 || column >= len(cells) {
		return nil
	}
	return cells[column]
}
