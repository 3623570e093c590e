package key

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine"
)

// A Column is one column of the output, and where in a record its values are.
type Column struct {
	column.Heading
	From Part
	// Index counts among the fields, or among the groups.
	Index int
	// Name is the column's name in the list of input.*.
	Name string
	// Show, if not nil, appends the text of a group that is stored in a form that sorts.
	Show func(dst, stored []byte) []byte
	// OfClass appends the value that a class stands for.
	OfClass func(dst []byte, class engine.Class) []byte
}

// A Part is a part of a record.
type Part uint8

// The parts.
const (
	FromField     Part = iota
	FromList           // a field that lists the names and values of input.*
	FromGroup          // the record's only group
	FromGroupList      // one of its several groups
	FromClass
	FromPlace
)

// Headings returns what a format must know of some columns.
func Headings(columns []Column) (headings []column.Heading) {
	for _, c := range columns {
		headings = append(headings, c.Heading)
	}
	return headings
}

// An Unpacker turns records back into columns. Each goroutine needs its own.
type Unpacker struct {
	columns []Column
	cells   []column.Text // for each column that is not a field
	classes []classTexts  // likewise
	fields  []column.Text // up to the last that is shown
	list    int           // the field of input.*, or -1
	named   map[string]*column.Text

	batch column.Batch
	cell  []byte
	rest  column.Cells    // of each record, the fields that are not yet cut off
	spans [][]column.Span // for each of the fields
}

// NewUnpacker returns an unpacker of the columns.
func NewUnpacker(columns []Column) *Unpacker {
	u := &Unpacker{columns: columns, cells: make([]column.Text, len(columns)), classes: make([]classTexts, len(columns)), list: -1, named: make(map[string]*column.Text)}
	for _, c := range columns {
		if c.From <= FromList && c.Index >= len(u.fields) {
			u.fields, u.spans = make([]column.Text, c.Index+1), make([][]column.Span, c.Index+1)
		}
	}
	for i, c := range columns {
		cells := &u.cells[i]
		switch c.From {
		case FromField:
			cells = &u.fields[c.Index]
		case FromList:
			u.list, u.named[c.Name] = c.Index, cells
		}
		u.batch.Columns = append(u.batch.Columns, cells)
	}
	return u
}

// Unpack returns a batch that is valid until the next call, or until the records change.
func (u *Unpacker) Unpack(records *Ranked) *column.Batch {
	u.batch.Rows = u.batch.Rows.All(records.Len())
	hasEscapes := records.mayHaveEscapes()
	if u.cutFields(records); hasEscapes {
		u.unescapeFields()
	}
	for i := range u.columns {
		cells := &u.cells[i]
		switch c := &u.columns[i]; {
		case c.From == FromClass:
			u.classes[i].spell(cells, c, records.Classes)
		case c.From == FromGroup && c.Show == nil && !hasEscapes:
			cells.SetCells(column.Cells{Data: records.Groups.Data, Spans: append(cells.Spare(0, 0), records.Groups.Spans...)})
		case c.From > FromList:
			u.spell(cells, c, records)
		default:
			cells.Reset()
		}
	}
	if u.list >= 0 {
		u.cutLists(&u.fields[u.list])
	}
	return &u.batch
}

// cutFields takes no notice of escapes, which few columns ever have.
func (u *Unpacker) cutFields(records *Ranked) {
	u.rest = column.Cells{Data: records.Fields.Data, Spans: append(u.rest.Spans[:0], records.Fields.Spans...)}
	for i := range u.fields {
		if i == len(u.fields)-1 && records.hasOnly(len(u.fields)) {
			u.fields[i].SetCells(u.rest)
			break
		}
		u.spans[i] = u.rest.Cut(u.spans[i], Separator)
		u.fields[i].SetCells(column.Cells{Data: u.rest.Data, Spans: u.spans[i]})
	}
}

func (u *Unpacker) unescapeFields() {
	for i, packed := range u.fields {
		if i != u.list {
			u.fields[i] = column.Text{}
			for _, row := range u.batch.Rows {
				if cell := packed.At(row); string(cell) == nullField {
					u.fields[i].Append(nil)
				} else {
					u.fields[i].Append(Unpack(cell))
				}
			}
		}
	}
}

func (u *Unpacker) cutLists(lists *column.Text) {
	for row := range lists.Len() {
		var name []byte
		for item := range Items(lists.At(row)) {
			if name == nil {
				name = item
				continue
			}
			if cells := u.named[string(name)]; cells != nil {
				cells.Pad(row)
				cells.Append(item)
			}
			name = nil
		}
	}
	for _, cells := range u.named {
		cells.Pad(lists.Len())
	}
}

// spell is for the place and the groups. Sorted records mostly share them with the record above, whose text is then used again.
func (u *Unpacker) spell(cells *column.Text, c *Column, records *Ranked) {
	cells.SetChunk(nil)
	u.cell = slices.Grow(u.cell, 1) // a nil cell would be null
	for row, next := 0, 1; row < records.Len(); row, next = next, next+1 {
		if c.From == FromPlace {
			for places := records.Places; next < len(places) && places[next] == places[row]; {
				next++
			}
			u.cell = strconv.AppendInt(u.cell[:0], records.Places[row], 10)
		} else {
			for next < records.Len() && bytes.Equal(records.Group(next), records.Group(row)) {
				next++
			}
			u.cell = c.appendGroup(u.cell[:0], records.Group(row))
		}
		cells.Append(u.cell)
		cells.Repeat(next)
	}
}

func (c *Column) appendGroup(dst, group []byte) []byte {
	if c.Show != nil {
		return c.Show(dst, c.GroupIn(group))
	}
	return append(dst, c.GroupIn(group)...)
}

// classTexts keeps the value of each class that has come, so that it is spelled once for a plain column, and once in each batch for any other.
type classTexts struct {
	text []byte
	// pages has the span of each class, by its two bytes. Most pages of a short ranking stay nil.
	pages *[256]*[256]column.Span
}

func (t *classTexts) spell(cells *column.Text, c *Column, classes []engine.Class) {
	if t.pages == nil {
		t.pages = new([256]*[256]column.Span)
	}
	spans, pages := cells.Spare(0, len(classes)), t.pages
	for row, class := range classes {
		if pages[class>>8] == nil {
			pages[class>>8] = new([256]column.Span)
		}
		known := &pages[class>>8][byte(class)]
		if known.End == 0 {
			start := len(t.text)
			t.text = slices.Grow(c.OfClass(t.text, class), column.ShortSize)
			*known = column.SpanOf(start, len(t.text))
		}
		spans[row] = *known
	}
	cells.SetCells(column.Cells{Data: t.text, Spans: spans})
	// A format searches all the text of a column that is not plain, so the next batch writes over that text.
	if !c.Plain {
		for _, class := range classes {
			pages[class>>8][byte(class)] = column.Span{}
		}
		t.text = t.text[:0]
	}
}

// GroupIn returns the value of a group column in a record's Group.
func (c *Column) GroupIn(group []byte) []byte {
	if c.From == FromGroup {
		return Unpack(group)
	}
	skip := c.Index
	for item := range Items(group) {
		if skip--; skip < 0 {
			return item
		}
	}
	return nil
}
