package key

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
)

// Packed is a column whose cells are the cells of other columns, packed into one.
type Packed struct {
	// AsList makes a list of the cells. Otherwise they are fields, with a Separator between.
	AsList bool

	parts   []column.Column
	escapes []bool // for each part, whether its cells may need them
	cells   []*column.Text
	text    column.Text
}

// Add adds a column whose cells may hold any bytes.
func (p *Packed) Add(c column.Column) {
	p.parts, p.escapes = append(p.parts, c), append(p.escapes, !c.Clean())
}

// AddPacked adds a column whose cells are packed already, or need no escapes. In a list, they must need none.
func (p *Packed) AddPacked(c column.Column) {
	p.parts, p.escapes = append(p.parts, c), append(p.escapes, false)
}

// Part returns the column that was added at that index.
func (p *Packed) Part(index int) column.Column { return p.parts[index] }

// Text implements [column.Column].
func (p *Packed) Text(rows column.Selection) *column.Text {
	p.cells = p.cells[:0]
	for _, part := range p.parts {
		p.cells = append(p.cells, part.Text(rows))
	}
	switch {
	case p.AsList:
		return p.text.Fill(rows, p.appendList)
	case slices.Contains(p.escapes, true):
		return p.text.Fill(rows, p.appendFields)
	case len(p.parts) == 1:
		return p.cells[0]
	}
	return p.text.Join(p.cells, rows, Separator)
}

func (p *Packed) appendList(dst []byte, row int) []byte {
	for i, cells := range p.cells {
		if p.escapes[i] {
			dst = PackItem(dst, cells.At(row))
		} else {
			dst = endItem(column.AppendShort(dst, cells.At(row)))
		}
	}
	return dst
}

func (p *Packed) appendFields(dst []byte, row int) []byte {
	for i, cells := range p.cells {
		if p.escapes[i] {
			dst = append(Pack(dst, cells.At(row)), Separator)
		} else {
			dst = append(append(dst, cells.At(row)...), Separator)
		}
	}
	return dst[:len(dst)-1]
}

// Clean implements [column.Column].
func (*Packed) Clean() bool { return false }

// Reset implements [column.Column]. It also forgets the other columns.
func (p *Packed) Reset() {
	p.parts, p.escapes = p.parts[:0], p.escapes[:0]
	p.text.Reset()
}
