// Package table aligns rows for people to read. It spells out characters that would
// move the cursor.
//
// The first rows size the columns, and later ones can only widen them. So a block needs
// nothing of those before it but their widths, which are quick to find.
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
	// The first block has at least these, unless its rows have more than 131 columns.
	sizingRows  = format.MinBlockRows
	sizingBytes = format.BlockBytes
	// A longer value overflows its column instead of widening it.
	maxWidth = 60
)

var spaces = bytes.Repeat([]byte{' '}, maxWidth+2)

// display measures text the same way in every locale.
var display = runewidth.Condition{StrictEmojiNeutral: true}

type table struct {
	out    format.Output
	w      io.Writer
	widths chan []int // gets those at the end of the last block that was started
	begun  bool       // the first block is started
}

func newWriter(out format.Output, w io.Writer) *format.BlockWriter {
	t := &table{out: out, w: w, widths: make(chan []int, 1)}
	t.widths <- make([]int, len(out.Columns))
	return &format.BlockWriter{
		MaxRows: out.BlockRows(blockCells), NewEncoder: func() format.BlockEncoder { return &encoder{table: t} }, Close: func() error { return nil },
	}
}

type encoder struct {
	*table
	cells []cell // of all rows of the block
	lines []byte
}

type cell struct {
	text  []byte
	width int
}

func (e *encoder) Start() func(*column.Batch) {
	before, after, isFirst := e.widths, make(chan []int, 1), !e.begun
	e.widths, e.begun = after, true
	return func(block *column.Batch) {
		sizing := e.measure(block, isFirst)
		widest := widen(make([]int, len(e.out.Columns)), e.cells)
		widths := <-before
		for i := range widest {
			widest[i] = max(widest[i], widths[i])
		}
		after <- widest
		widths = widen(slices.Clone(widths), e.cells[:sizing])
		e.lines = e.lines[:0]
		for row := range slices.Chunk(e.cells, len(widths)) {
			e.lines = e.appendLine(e.lines, row, widen(widths, row))
		}
	}
}

// measure returns how many of the cells size the columns.
func (e *encoder) measure(block *column.Batch, isFirst bool) (sizing int) {
	e.cells = slices.Grow(e.cells[:0], (1+len(block.Rows))*len(e.out.Columns))
	size := 0
	if isFirst {
		for _, label := range e.out.Labels() {
			e.cells, size = append(e.cells, visible(label)), size+len(label)
		}
		sizing = len(e.cells)
	}
	for row, texts := range block.EachRow() {
		sizes := isFirst && row < sizingRows && (row == 0 || size <= sizingBytes)
		for _, text := range texts {
			e.cells, size = append(e.cells, visible(text)), size+len(text)
		}
		if sizes {
			sizing = len(e.cells)
		}
	}
	return sizing
}

func widen(widths []int, cells []cell) []int {
	for ; len(cells) > 0; cells = cells[len(widths):] {
		for i := range widths {
			if width := cells[i].width; width <= maxWidth {
				widths[i] = max(widths[i], width)
			}
		}
	}
	return widths
}

func (e *encoder) appendLine(dst []byte, row []cell, widths []int) []byte {
	start := len(dst)
	for i, c := range row {
		padding := max(0, widths[i]-c.width)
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
	if column.IsPrintable(text) {
		return cell{text, len(text)}
	}
	if bytes.ContainsFunc(text, func(char rune) bool { return unicode.IsControl(char) || unicode.Is(unicode.Bidi_Control, char) }) {
		text = strconv.AppendQuote(nil, string(text))
	}
	return cell{text, display.StringWidth(string(text))}
}
