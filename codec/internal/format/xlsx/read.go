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

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/value"
)

func open(_ context.Context, r io.Reader, layout *record.Layout, memory int) (record.Splitter, error) {
	file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil, refuse("a workbook must be read from a plain file, not a pipe or a compressed one")
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	book, err := openWorkbook(file, size, memory)
	if err != nil {
		return nil, err
	}
	return book.chooseSheets(layout)
}

// decodeRows takes the XML of some rows, the count of those above them, and the merger as it is there.
func (s *sheet) decodeRows(b *record.Builder, rows []byte, count int64, merged merger) {
	match := s.match
	if b.Layout.AllInputs {
		match.Types = make([]value.Type, len(match.Inputs)-len(b.Layout.Inputs))
	}
	b.Use(&match)
	columns := append([]int{match.Name, match.Hand, match.Board}, match.Inputs...)
	width := 1 + slices.Max(columns)
	var cells []*cell
	for decoder := xml.NewDecoder(bytes.NewReader(rows)); !b.Stopped(); {
		var r row
		if err := nextElement(decoder, "row", &r); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			b.Fail(damaged(s.name.part, err))
			return
		}
		count++
		cells = r.byColumn(cells[:0])
		merged.enter(r.Number, func() []*cell { return cells })
		if merged.clearCovered(cells); s.isEmpty(cells, columns) {
			continue
		}
		cells = merged.fill(cells, width)
		if err := s.addRow(b, cells, columns, match.Types); err != nil {
			if b.Layout.Sheet == allSheets {
				err = s.name.explain(err)
			}
			b.Reject(cmp.Or(r.Number, count), err, []byte(strings.Join(s.labels(cells), "\t")))
		}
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

// addRow takes the columns of the name, the hand, the board and the match's inputs. It
// sets the types of the last so many.
func (s *sheet) addRow(b *record.Builder, cells []*cell, columns []int, types []value.Type) error {
	texts := make([][]byte, len(columns))
	for i, column := range columns {
		c := cellAt(cells, column)
		if i == 2 && c == cellAt(cells, columns[1]) { // a hand that is merged over the board has all the cards
			c = nil
		}
		text, kind, err := s.read(c)
		if err != nil {
			return err
		}
		texts[i] = text
		if typed := i - (len(columns) - len(types)); typed >= 0 {
			types[typed] = kind
		}
	}
	return b.AddCells(texts[0], texts[1], texts[2], texts[3:])
}

func cellAt(cells []*cell, column int) *cell {
	if column < 0 || column >= len(cells) {
		return nil
	}
	return cells[column]
}
