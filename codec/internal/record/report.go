package record

import (
	"github.com/showdown/showdown/engine"
)

// A Report is a table about deals, which a layout has in place of a ranking of hands.
type Report struct {
	Name    string
	Classes []string // of its records
	// Own stands in for the columns of a hand. One with no OfRecord is not known until all is read.
	Own     []*Kind
	Columns []string // the default
	GroupBy []string // after the user's
	// Ordered means that the report gives each row a key of its own, as --tie-break would.
	Ordered bool
}

// AddRow adds a record that is no hand. Records of one subject are repeats, as for --distinct.
func (b *Builder) AddRow(class engine.Class, name []byte, cells [][]byte, subject []byte) error {
	b.values.Name = Pack(b.rowName[:0], name)
	b.rowName = b.values.Name
	packed, groupEnd, err := b.packScored(cells)
	switch {
	case err != nil:
		return err
	case packed == nil:
		b.batch.Filtered++
	default:
		b.pushWithSubject(packed, groupEnd, class, subject)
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
func (b *Builder) AddList(list, subject []byte) {
	if len(list) == 0 {
		b.batch.Filtered++
		return
	}
	b.pushWithSubject(append(b.packed, list...), len(b.packed), 1, subject)
}

func (b *Builder) pushWithSubject(packed []byte, groupEnd int, class engine.Class, subject []byte) {
	start := len(b.packed)
	b.packed = PackItem(append(packed, Separator), subject)
	b.push(b.packed[start:groupEnd], b.packed[groupEnd:], class)
}

// Note adds what a cell of a column shows of it.
func (f Found) Note(column *Column, cell []byte) {
	f.add(column.Label, Finding{Facts: factsOf(cell, column.Kind.Type)})
}
