// Package table aligns rows for people to read. It spells out characters that would
// move the cursor.
//
// The first rows size the columns, and later ones can only widen them. So a later block needs
// nothing of the blocks before it but their widths, which are quick to find.
package table

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
)

// Format is the table format.
var Format = format.Format{Name: "table", Traits: format.Aligned, NewWriter: newWriter}

const (
	blockCells = 32 << 10
	// These bound the first rows, which size the columns. With more than 131 columns, fewer rows do.
	sizingRows, sizingBytes = format.MinBlockRows, 1 << 20
	// A longer value overflows its column instead of widening it.
	maxWidth = 60
)

var spaces = bytes.Repeat([]byte{' '}, maxWidth+2)

// display measures text the same way in every locale.
var display = runewidth.Condition{StrictEmojiNeutral: true}

type table struct {
	out      format.Output
	w        io.Writer
	sizing   int           // the most rows that size the columns
	progress chan progress // gets what follows from the last block that was started
}

// progress is what a block needs of the blocks before it.
type progress struct {
	widths  []int  // nil until the columns are sized
	waiting []cell // the header and all rows, until then
}

type cell struct {
	text  []byte
	width int32
	size  int32 // in bytes, before it was made visible
}

func newWriter(out format.Output, w io.Writer) *format.BlockWriter {
	blockRows := out.BlockRows(blockCells)
	t := &table{out: out, w: w, sizing: min(sizingRows, blockRows), progress: make(chan progress, 1)}
	var header []cell
	for _, label := range out.Labels() {
		header = append(header, visible(label))
	}
	t.progress <- progress{waiting: header}
	return &format.BlockWriter{MaxRows: blockRows, NewEncoder: func() format.BlockEncoder { return &encoder{table: t} }, Close: t.close}
}

// close writes a table that has too few rows to end the sizing.
func (t *table) close() error {
	e, waiting := encoder{table: t}, (<-t.progress).waiting
	if len(waiting) == 0 {
		return nil
	}
	e.encode(waiting, t.widest(waiting))
	return e.Write()
}

type encoder struct {
	*table
	cells []cell // of all rows of the block
	lines []byte
}

func (e *encoder) Start() func(*column.Batch) {
	before, after := e.progress, make(chan progress, 1)
	e.progress = after
	return func(block *column.Batch) {
		e.measure(block)
		cells, widest := e.cells, e.widest(e.cells)
		p := <-before
		if p.widths == nil {
			cells = append(p.waiting, cells...)
			sizing, isEnough := e.sizingCells(cells)
			if !isEnough {
				keepTexts(cells[len(p.waiting):])
				e.lines = e.lines[:0]
				after <- progress{waiting: cells}
				return
			}
			p.widths = e.widest(sizing)
		}
		for i := range widest {
			widest[i] = max(widest[i], p.widths[i])
		}
		after <- progress{widths: widest}
		e.encode(cells, slices.Clone(p.widths))
	}
}

func (e *encoder) measure(block *column.Batch) {
	e.cells = slices.Grow(e.cells[:0], len(block.Rows)*len(e.out.Columns))
	for texts := range block.EachRow() {
		for _, text := range texts {
			e.cells = append(e.cells, visible(text))
		}
	}
}

// sizingCells takes the header and the first rows, and returns the cells that size the columns. It reports false if more rows would too.
func (t *table) sizingCells(cells []cell) (_ []cell, isEnough bool) {
	rows, size := 0, 0 // the header is the row 0
	for row := range slices.Chunk(cells, len(t.out.Columns)) {
		for _, c := range row {
			size += int(c.size)
		}
		if rows == t.sizing || rows > 0 && size > sizingBytes {
			return cells[:(1+rows)*len(row)], true
		}
		rows++
	}
	return nil, false
}

// keepTexts makes some cells outlast their block.
func keepTexts(cells []cell) {
	for i := range cells {
		cells[i].text = bytes.Clone(cells[i].text)
	}
}

func (e *encoder) encode(cells []cell, widths []int) {
	e.lines = e.lines[:0]
	for row := range slices.Chunk(cells, len(widths)) {
		e.lines = e.appendLine(e.lines, row, widen(widths, row))
	}
}

func (t *table) widest(cells []cell) []int { return widen(make([]int, len(t.out.Columns)), cells) }

func widen(widths []int, cells []cell) []int {
	for ; len(cells) > 0; cells = cells[len(widths):] {
		for i := range widths {
			if width := int(cells[i].width); width <= maxWidth {
				widths[i] = max(widths[i], width)
			}
		}
	}
	return widths
}

func (e *encoder) appendLine(dst []byte, row []cell, widths []int) []byte {
	start := len(dst)
	for i, c := range row {
		padding := max(0, widths[i]-int(c.width))
		if e.out.Columns[i].IsNumber() {
			dst, padding = column.AppendShort(dst, spaces[:padding]), 0
		}
		dst = column.AppendShort(column.AppendShort(dst, c.text), spaces[:padding+2])
	}
	return append(dst[:start+len(bytes.TrimRight(dst[start:], " "))], '\n')
}

func (e *encoder) Write() error {
	_, err := e.w.Write(e.lines)
	return err
}

// visible spells out text that would move the cursor or reorder the line.
func visible(text []byte) cell {
	size := int32(len(text))
	if column.IsPrintable(text) {
		return cell{text, size, size}
	}
	if bytes.ContainsFunc(text, func(char rune) bool { return unicode.IsControl(char) || unicode.Is(unicode.Bidi_Control, char) }) {
		text = strconv.AppendQuote(nil, string(text))
	}
	return cell{text, int32(display.StringWidth(string(text))), size}
}
