package column

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/showdown/showdown/codec/value"
)

// textOf takes "null" for a null cell.
func textOf(cells ...string) *Text {
	text := new(Text)
	for _, cell := range cells {
		if cell == "null" {
			text.Append(nil)
		} else {
			text.Append([]byte(cell))
		}
	}
	return text
}

// expect compares some cells of a column, apart by |. A null cell is "null".
func expect(t *testing.T, c Column, rows Selection, want string) {
	t.Helper()
	var cells []string
	for _, row := range rows {
		if cell := c.Text(rows).At(row); cell == nil {
			cells = append(cells, "null")
		} else {
			cells = append(cells, string(cell))
		}
	}
	if got := strings.Join(cells, "|"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func first(count int) Selection { return Selection{}.All(count) }

func TestNullIsNotEmpty(t *testing.T) {
	text := textOf("", "null", "a", "")
	text.Pad(5)
	expect(t, text, first(5), "|null|a||null")
	if size := text.Size(first(5)); size != 1 || text.Len() != 5 {
		t.Errorf("%d cells take %d bytes", text.Len(), size)
	}
	chunk := []byte("ab")
	text.SetChunk(chunk)
	for _, cell := range [][]byte{chunk[:0], chunk[2:], nil} {
		text.Append(cell)
	}
	expect(t, text, first(3), "||null")
}

func TestOnlyCellsOutsideTheChunkAreCopied(t *testing.T) {
	memory := []byte("ab,cd,ef")
	var text Text
	text.SetChunk(memory[2:6])
	for _, cell := range [][]byte{memory[3:5], memory[:2], memory[1:4], memory[4:7], memory[6:]} {
		text.Append(cell)
	}
	text.Spare(5, 1)[0] = SpanOf(2, 3)
	text.Extend(5, 1)
	copy(memory, "AB;CD;EF")
	expect(t, &text, first(6), "CD|ab|b,c|d,e|ef|D")
	if size := text.Size(first(6)); size != 13 {
		t.Errorf("the size is %d", size)
	}
	text.Spare(7, 1)[0] = SpanOf(0, 0)
	text.Extend(7, 1)
	cells := text.Cells(first(2))
	clear(memory)
	expect(t, &text, first(8), "CD|ab|b,c|d,e|ef|D|null|")
	if got := fmt.Sprintf("%q", [][]byte{cells.At(0), cells.At(1), cells.At(5), cells.At(6)}); got != `["CD" "ab" "D" ""]` {
		t.Errorf("in one slice, the cells are %s", got)
	}
}

func TestFillWorksOutEachCellOnce(t *testing.T) {
	var calls []int
	c := &Computed{Append: func(dst []byte, row int) []byte {
		calls = append(calls, row)
		return append(dst, strings.Repeat("x", row)...)
	}}
	expect(t, c, Selection{0, 3}, "|xxx")
	expect(t, c.Text(nil), first(4), "|null|null|xxx")
	expect(t, c, Selection{0, 1, 3, 4}, "|x|xxx|xxxx")
	c.Reset()
	expect(t, c, Selection{1}, "x")
	if !slices.Equal(calls, []int{0, 3, 1, 4, 1}) {
		t.Errorf("the calls were for the rows %v", calls)
	}
}

func TestClean(t *testing.T) {
	for cell, want := range map[string]bool{"": true, "null": true, "a b": true, " a": false, "a ": false, "é": true, "é\u00a0": false, "a\tb": false, "\x7f": false} {
		appended, filled := textOf("a"), textOf("null", "a")
		if !appended.Clean() || !filled.Clean() {
			t.Fatal("a letter is not clean")
		}
		appended.Append(textOf(cell).At(0))
		appended.Append([]byte("b"))
		filled.Fill(first(1), func(dst []byte, _ int) []byte { return append(dst, cell...) })
		for range 2 {
			if appended.Clean() != want || filled.Clean() != want {
				t.Errorf("%q: got %t when appended, and %t when filled in", cell, appended.Clean(), filled.Clean())
			}
		}
		if appended.Reset(); !appended.Clean() {
			t.Errorf("%q outlasts a reset", cell)
		}
	}
}

func TestRepeatedCellsStayShared(t *testing.T) {
	text := textOf("a", "a")
	text.Repeat(text.Len() + 1)
	text.Append([]byte("b"))
	text.Repeat(text.Len() + 1)
	expect(t, text, first(5), "a|a|a|b|b")
	if string(text.own) != "aab" {
		t.Errorf("the column holds %q", text.own)
	}
}

func TestCellsMayHaveTheirOwnTypes(t *testing.T) {
	text := textOf("a")
	text.AppendTyped([]byte("1"), value.Number)
	text.Append([]byte("b"))
	if got := []value.Type{text.TypeAt(0), text.TypeAt(1), text.TypeAt(2)}; !slices.Equal(got, []value.Type{value.Text, value.Number, value.Text}) {
		t.Errorf("got %v", got)
	}
}

func TestCoded(t *testing.T) {
	dictionary := textOf("a", "", "null")
	c := &Coded{Dictionary: dictionary, Codes: []uint32{2, 0, 1, 0}}
	expect(t, c, first(4), "null|a||a")
	if !c.Clean() || !c.Text(nil).Clean() {
		t.Error("clean entries give unclean cells")
	}
	c.Reset()
	c.Dictionary, c.Codes = textOf("b", " c"), []uint32{1, 0}
	expect(t, c, first(2), " c|b")
	if c.Clean() || c.Text(nil).Clean() {
		t.Error("an unclean entry gives clean cells")
	}
	expect(t, dictionary, first(3), "a||null")
}

func TestVector(t *testing.T) {
	numbers := &Vector[int64]{Kind: Integers}
	numbers.Append(-7, true)
	numbers.Append(1, false)
	numbers.Append(0, true)
	numbers.Append(2, false)
	expect(t, numbers, Selection{2, 3}, "0|null")
	expect(t, numbers, first(4), "-7|null|0|null")
	numbers.Reset()
	numbers.Append(5, true)
	expect(t, numbers, first(1), "5")
	if text := numbers.Text(first(1)); text.Len() != 1 || text.TypeAt(0) != value.Number {
		t.Errorf("got %d cells of type %d", text.Len(), text.TypeAt(0))
	}
	times := &Vector[time.Time]{Kind: Times}
	times.Append(time.UnixMilli(1500).In(time.FixedZone("", 3600)), true)
	expect(t, times, first(1), "1970-01-01T01:00:01.5+01:00")
}
