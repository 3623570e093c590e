package jsonl

import (
	"sync"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/lockstep"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/value"
)

// A window is the objects that wait to be read. Its rows are those objects, and then the elements of their lists.
type window struct {
	lockstep.Window
	size int // of the objects, in bytes

	// These have an entry for each object.
	positions []int64
	states    []state
	lists     []list // if there is --unnest

	tried    []*template // on this window, in order
	elements []element

	rows, round column.Selection // for matching
	owners      []int32          // the objects of a round
	run         run
	spans       []column.Span
}

// windows passes their memory on from chunk to chunk.
var windows = sync.Pool{New: func() any { return new(window) }}

// A state is what is known of an object: its kind, and the flag needsTypes.
type state uint8

const (
	unmatched state = 0
	maxTried        = 126
	blank           = maxTried + 1 // a line with no object
	// needsTypes is set if the text of the values is not enough, as for a list of cards or a name that is null.
	needsTypes = 128
)

// kind returns unmatched, blank, or the number, from 1, of the template that the object fits.
func (s state) kind() state { return s &^ needsTypes }

// A list has count elements from the row first on. It takes size bytes from the offset start on; the size is 0 until its end is found.
type list struct{ first, count, start, size int32 }

// An element belongs to an object, and knows the row of the next element of its list.
type element struct{ object, next int32 }

func (w *window) reset(text []byte) {
	w.Reset(text)
	clear(w.tried)
	w.size, w.positions, w.tried, w.elements = 0, w.positions[:0], w.tried[:0], w.elements[:0]
}

func (w *window) textOf(row int) []byte      { return w.Text[w.Records[row].Start:w.Records[row].End] }
func (w *window) elementAt(row int) *element { return &w.elements[row-len(w.positions)] }

func (w *window) objectOf(row int) int {
	if row < len(w.positions) {
		return row
	}
	return int(w.elementAt(row).object)
}

// valueAt tells the type of a cell by its first byte, or by the quote before it.
func (w *window) valueAt(cell column.Span) nested.Value {
	if cell == column.Null {
		return nested.Value{}
	}
	if own := int32(len(w.Text)); cell.Start >= own {
		return nested.Value{Text: w.Unescaped[cell.Start-own : cell.End-own], Type: value.Text}
	}
	found := nested.Value{Text: w.Text[cell.Start:cell.End], Type: value.Number}
	switch first := w.Text[cell.Start]; {
	case w.Text[cell.Start-1] == '"':
		found.Type = value.Text
	case first == 't' || first == 'f':
		found.Type = value.Bool
	case first == '[' || first == '{':
		found.Type = value.JSON
	}
	return found
}
