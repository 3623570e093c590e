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
	u := &Unpacker{columns: columns, cells: make([]column.Text, len(columns)), list: -1, named: make(map[string]*column.Text)}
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

// Unpack returns a batch that is valid until the next call.
func (u *Unpacker) Unpack(records []Record) *column.Batch {
	u.batch.Rows = u.batch.Rows.All(len(records))
	u.cutFields(records)
	for i := range u.columns {
		u.cells[i].Reset()
		if c := &u.columns[i]; c.From > FromList {
			u.spell(&u.cells[i], c, records)
		}
	}
	if u.list >= 0 {
		u.cutLists(&u.fields[u.list])
	}
	return &u.batch
}

// cutFields first takes no notice of escapes, which few columns ever have.
func (u *Unpacker) cutFields(records []Record) {
	text, spans := u.rest.Data[:0], slices.Grow(u.rest.Spans[:0], len(records))[:len(records)]
	for i := range records {
		start := len(text)
		if r := &records[i]; r.Prefix == nil {
			text = column.AppendShort(text, r.Fields)
		} else {
			text = r.Prefix.appendWhole(text, r.Fields)
		}
		spans[i] = column.SpanOf(start, len(text))
	}
	u.rest = column.Cells{Data: text, Spans: spans}
	endsRecord := bytes.Count(text, []byte{Separator}) == len(records)*(len(u.fields)-1)
	for i := range u.fields {
		if i == len(u.fields)-1 && endsRecord {
			u.fields[i].SetCells(u.rest)
			break
		}
		u.spans[i] = u.rest.Cut(u.spans[i], Separator)
		u.fields[i].SetCells(column.Cells{Data: u.rest.Data, Spans: u.spans[i]})
	}
	if bytes.IndexByte(text, escape) < 0 {
		return
	}
	for i, packed := range u.fields {
		if i != u.list {
			u.fields[i] = column.Text{}
			for row := range records {
				u.fields[i].Append(Unpack(packed.At(row)))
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

// spell is for the parts that sorted records mostly share with the record above, whose text is then used again.
func (u *Unpacker) spell(cells *column.Text, c *Column, records []Record) {
	u.cell = slices.Grow(u.cell, 1) // a nil cell would be null
	for i, next := 0, 0; i < len(records); i = next {
		r := &records[i]
		next = i + c.countAlike(records[i:])
		switch {
		case c.From == FromPlace:
			u.cell = strconv.AppendInt(u.cell[:0], r.Place, 10)
		case c.From == FromClass:
			u.cell = c.OfClass(u.cell[:0], r.Class)
		case c.Show != nil:
			u.cell = c.Show(u.cell[:0], c.GroupIn(r.Group))
		default:
			u.cell = append(u.cell[:0], c.GroupIn(r.Group)...)
		}
		cells.Append(u.cell)
		cells.Repeat(next)
	}
}

// countAlike counts the first records that have one value in the column.
func (c *Column) countAlike(records []Record) int {
	first, count := &records[0], 1
	switch c.From {
	case FromPlace:
		for count < len(records) && records[count].Place == first.Place {
			count++
		}
	case FromClass:
		for count < len(records) && records[count].Class == first.Class {
			count++
		}
	default:
		for count < len(records) && bytes.Equal(records[count].Group, first.Group) {
			count++
		}
	}
	return count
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
