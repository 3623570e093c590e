package record

import (
	"github.com/showdown/showdown/engine"
)

// A Report is a table about deals, which a layout has in place of a ranking of hands.
type Report struct {
	Name    string
	Classes []string // of its records
	// Own stands in for the columns of a hand. One with no OfRecord is not known until all is read.
	Own []*Kind
	// OfRows stands in the output for the columns of a deal that have the same names. By default,
	// such a column is shown only if several of its values were noted.
	OfRows  []*Kind
	Columns []string // the default
	GroupBy []string // after the user's
	// Ordered means that the report gives each row a key of its own, as --tie-break would.
	Ordered bool
}

// AddRow adds a record that is no hand.
func (b *Builder) AddRow(class engine.Class, name []byte, cells [][]byte) error {
	b.values.Name = Pack(b.rowName[:0], name)
	b.rowName = b.values.Name
	packed, groupEnd, err := b.packScored(cells)
	switch {
	case err != nil:
		return err
	case packed == nil:
		b.batch.Filtered++
	default:
		start := len(b.packed)
		b.packed = packed
		b.push(packed[start:groupEnd], packed[groupEnd:], class)
	}
	return nil
}

// AppendGroup appends the group of a player's cells, or else reports that the filters leave them out.
func (b *Builder) AppendGroup(dst, name []byte, cells [][]byte) (_ []byte, passes bool, err error) {
	v := &b.values
	v.Name = name
	if err = checkName(name); err != nil {
		return dst, false, err
	}
	if passes, err = v.admit(cells); !passes {
		return dst, false, err
	}
	dst, err = v.appendGroup(dst)
	return dst, err == nil, err
}

// AddList adds a record of class 1 whose one field is a list. An empty one counts as filtered.
func (b *Builder) AddList(group, list []byte) {
	if len(list) == 0 {
		b.batch.Filtered++
		return
	}
	start := len(b.packed)
	b.packed = Pack(b.packed, group)
	groupEnd := len(b.packed)
	b.packed = append(b.packed, list...)
	b.push(b.packed[start:groupEnd], b.packed[groupEnd:], 1)
}

// Note adds what a cell of a column shows of it.
func (f Found) Note(column *Column, cell []byte) {
	f.add(column.Label, Finding{Facts: factsOf(cell, column.Kind.Type)})
}
