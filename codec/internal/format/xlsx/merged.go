package xlsx

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

// An area is the range of a merged cell. Rows count from 1, and columns from 0.
type area struct {
	top, bottom int32
	left, right int16
}

// areaMemory is twice the size of an area: their list grows by copying, and two sheets may be open at once.
const areaMemory = 24

var mergeCell = regexp.MustCompile(`<(?:\w+:)?mergeCell\s[^>]*?ref\s*=\s*["']\$?([A-Za-z]+)\$?(\d{1,7}):\$?([A-Za-z]+)\$?(\d{1,7})`)

// findAreas returns a sheet's merged areas, from the top down. They are listed after its rows,
// so this takes a pass of its own, which only unpacks the sheet.
func (w *workbook) findAreas(part string) (areas []area, err error) {
	content, _, err := w.open(part)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	tags, err := stream.New(content, nil, chunkSize)
	wholeTags := func(text []byte) int { return max(0, bytes.LastIndexByte(text, '<')) }
	for text := []byte(nil); err == nil; {
		if text, _, err = tags.Next(text, wholeTags); !bytes.Contains(text, []byte("mergeCell")) {
			continue
		}
		for _, found := range mergeCell.FindAllSubmatch(text, -1) {
			top, _ := strconv.Atoi(string(found[2])) // these are a few digits
			bottom, _ := strconv.Atoi(string(found[4]))
			areas = append(areas, area{int32(top), int32(bottom), int16(columnOf(string(found[1]))), int16(columnOf(string(found[3])))})
		}
		if need := w.stringsSize() + areaMemory*len(areas); need > w.memory {
			return nil, record.Refuse("Memory", "the workbook's merged cells do not fit: raise --memory to %dMiB or more, or unmerge them", 16*(need>>20+1))
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, damaged(part, err)
	}
	slices.SortFunc(areas, func(a, b area) int { return cmp.Compare(a.top, b.top) })
	return areas, nil
}

// A merger follows the merged cells down a sheet. A copy of it goes on by itself.
type merger struct {
	row   int32        // the number of the last row
	open  []mergedCell // the cells that reach that row; never changed in place
	below []area
}

// A mergedCell has the value of its top left cell, which is nil if that is left out.
type mergedCell struct {
	area
	value *cell
}

// enter moves on to a row of that number, or with 0 to the next. It asks for the row's
// cells only if a merged cell begins there.
func (m *merger) enter(number int64, cells func() []*cell) {
	m.row = int32(cmp.Or(number, int64(m.row)+1))
	hasEnded := func(c mergedCell) bool { return c.bottom < m.row }
	if (len(m.below) == 0 || m.below[0].top > m.row) && !slices.ContainsFunc(m.open, hasEnded) {
		return
	}
	m.open = slices.DeleteFunc(slices.Clone(m.open), hasEnded)
	var own []*cell
	for ; len(m.below) > 0 && m.below[0].top <= m.row; m.below = m.below[1:] {
		added := mergedCell{area: m.below[0]}
		if hasEnded(added) || len(m.open) == maxColumns { // more would overlap
			continue
		}
		if added.top == m.row && own == nil {
			own = cells()
		}
		if added.top == m.row && int(added.left) < len(own) && own[added.left] != nil {
			added.value = new(*own[added.left]) // a copy, which does not keep its row in memory
		}
		m.open = append(m.open, added)
	}
}

// clearCovered drops what the merged cells hide in the row. Some programs keep such values.
func (m *merger) clearCovered(cells []*cell) {
	for _, merged := range m.open {
		for column := int(merged.left); column <= int(merged.right) && column < len(cells); column++ {
			if merged.top < m.row || column > int(merged.left) {
				cells[column] = nil
			}
		}
	}
}

// fill gives the cells of the row the values of the merged cells that cover them, up to a width.
func (m *merger) fill(cells []*cell, width int) []*cell {
	for _, merged := range m.open {
		for column := int(merged.left); column <= int(merged.right) && column < width; column++ {
			cells = setCell(cells, column, merged.value)
		}
	}
	return cells
}

// fillDown is fill for a header, in which a label names only the first column that it spans.
func (m *merger) fillDown(cells []*cell) []*cell {
	m.clearCovered(cells)
	for _, merged := range m.open {
		if !merged.value.isBlank() {
			cells = setCell(cells, int(merged.left), merged.value)
		}
	}
	return cells
}

// bottomAt returns the last row of the cell that a column has in this row.
func (m *merger) bottomAt(column int) int32 {
	for _, merged := range m.open {
		if int(merged.left) == column {
			return merged.bottom
		}
	}
	return m.row
}

var rowNumber = regexp.MustCompile(`^[^>]*?\sr\s*=\s*["'](\d{1,7})`)

// pass moves on over the XML of rows, each of which begins with rowStart. This step cannot run in
// parallel, so it decodes a row only for a merged cell that goes on below them all.
func (m *merger) pass(rows, rowStart []byte) {
	if len(m.open)+len(m.below) == 0 {
		return
	}
	texts := bytes.Split(rows, rowStart)[1:]
	numbers, last := make([]int64, len(texts)), int64(m.row)
	for i, text := range texts {
		last++
		if found := rowNumber.FindSubmatch(text); found != nil {
			last, _ = strconv.ParseInt(string(found[1]), 10, 64) // it is a few digits
		}
		numbers[i] = last
	}
	for i, text := range texts {
		below := m.below
		m.enter(numbers[i], func() []*cell {
			for _, a := range below {
				if a.top > m.row {
					break
				}
				if int64(a.bottom) > last {
					var r row
					_ = nextElement(xml.NewDecoder(bytes.NewReader(slices.Concat(rowStart, text))), "row", &r) // the worker reports it
					return r.byColumn()
				}
			}
			return []*cell{}
		})
	}
}
