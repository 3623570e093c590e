package rows

import (
	"bytes"
	"slices"
	"strconv"

	"golang.org/x/sys/cpu"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/value"
	"github.com/showdown/showdown/engine"
)

// Cells unpacks records into the values of the output's columns.
type Cells struct {
	Output
	// ColumnOf is the column of each of a record's fields, or one past the last
	// for a field that is not shown.
	ColumnOf []int

	values  [][]byte
	place   int            // that column, or -1
	groups  []int          // the column of each of the layout's groups, or -1
	inputs  []int          // the columns whose values are packed
	ofClass []int          // the columns that the class decides
	named   map[string]int // the columns of input.*

	// Sorted rows mostly repeat these, so their text is kept.
	lastGroup []byte
	lastClass engine.Class
	lastPlace int64

	_ cpu.CacheLinePad
}

// NewCells returns cells for one goroutine.
func NewCells(out Output) *Cells {
	c := &Cells{Output: out, values: record.Unshared[[]byte](len(out.Columns) + 2), place: -1, lastPlace: -1}
	fields := c.listFields()
	c.groups = slices.Repeat([]int{-1}, len(out.Layout.Groups))
	for i, column := range out.Columns {
		c.values[i] = make([]byte, 0, 64)
		switch field, group := slices.Index(fields, column.Field), out.Layout.GroupOf(column.Field); {
		case column.Kind == record.AllInputs:
			c.named[column.InputName] = i
		case field >= 0:
			c.ColumnOf[field] = i
			if column.Kind == record.Input {
				c.inputs = append(c.inputs, i)
			}
		case column.Kind == record.Place:
			c.place = i
		case group >= 0:
			c.groups[group] = i
		default:
			c.ofClass = append(c.ofClass, i)
		}
	}
	return c
}

// listFields shows none of them yet. The list of input.* goes to the last of the values.
func (c *Cells) listFields() (fields []record.Field) {
	if c.Layout.BreaksTies() {
		fields = append(fields, record.Field{})
	}
	fields = append(fields, record.Field{Kind: record.Name})
	for _, column := range c.Layout.Carried {
		fields = append(fields, column.Field)
	}
	c.ColumnOf = slices.Repeat([]int{len(c.Columns)}, len(fields))
	if list := slices.Index(fields, record.Field{Kind: record.AllInputs}); list >= 0 {
		c.ColumnOf[list], c.named = len(c.values)-1, make(map[string]int)
	}
	return fields
}

// Of returns a record's values, which are valid until the next call.
func (c *Cells) Of(r *record.Record) [][]byte {
	values, rest, last := c.values, r.Fields, len(c.ColumnOf)-1
	for _, column := range c.ColumnOf[:last] {
		end := bytes.IndexByte(rest, record.Separator)
		values[column], rest = rest[:end], rest[end+1:]
	}
	values[c.ColumnOf[last]] = rest
	for _, column := range c.inputs {
		values[column] = record.Unpack(values[column])
	}
	if c.named != nil {
		c.setNamed(values[len(values)-1])
	}
	if len(c.groups) > 0 && !bytes.Equal(r.Group, c.lastGroup) {
		c.setGroups(r.Group)
	}
	if c.place >= 0 && r.Place != c.lastPlace {
		c.lastPlace, values[c.place] = r.Place, strconv.AppendInt(values[c.place][:0], r.Place, 10)
	}
	if r.Class != c.lastClass {
		c.lastClass = r.Class
		for _, column := range c.ofClass {
			rules, class := c.Layout.Scale.Judge(r.Class)
			values[column] = c.Columns[column].OfClass(values[column][:0], rules, class)
		}
	}
	return values[:len(c.Columns)]
}

func (c *Cells) setNamed(list []byte) {
	for _, column := range c.named {
		c.values[column] = nil
	}
	var name []byte
	for item := range record.Items(list) {
		if name == nil {
			name = item
			continue
		}
		if column, shown := c.named[string(name)]; shown {
			c.values[column] = item
		}
		name = nil
	}
}

func (c *Cells) setGroups(packed []byte) {
	c.lastGroup = append(c.lastGroup[:0], packed...)
	if len(c.groups) == 1 {
		c.setGroup(0, record.Unpack(packed))
		return
	}
	group := 0
	for item := range record.Items(packed) {
		c.setGroup(group, item)
		group++
	}
}

func (c *Cells) setGroup(group int, key []byte) {
	switch column := c.groups[group]; {
	case column < 0:
	case c.Columns[column].Show != nil:
		c.values[column] = c.Columns[column].Show(c.values[column][:0], key, c.Layout.Clock)
	case c.Layout.Groups[group].Order != value.Unknown:
		c.values[column] = append(c.values[column][:0], value.GroupText(key)...)
	default:
		c.values[column] = append(c.values[column][:0], key...)
	}
}
