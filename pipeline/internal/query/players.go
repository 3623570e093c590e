package query

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// findNames sets the column that follows the order in a record: a player's name, or in a report of deals the deal's number.
func (r *Runner) findNames() {
	if r.names = r.extra(orderColumn); r.names != nil {
		return
	}
	r.names = r.in.Columns[record.Name]
	switch isClean, cells := r.names.Clean(), r.names.Text(r.rows); {
	case r.Totals != nil && !r.Aliases.IsEmpty():
		r.names = r.joinNames(cells)
	case isClean && haveNameLengths(cells.Cells(r.rows)):
		return
	case len(r.in.Deals) == 0: // in a history, spaces are a part of a name
		r.names = r.trim(cells)
	}
	cells := r.names.Text(r.rows).Cells(r.rows)
	r.keep(func(row int) (bool, error) { return true, checkName(cells.At(row)) })
}

func haveNameLengths(names column.Cells) bool {
	for _, s := range names.Spans {
		if length := s.End - s.Start; length < 1 || length > record.MaxName {
			return false
		}
	}
	return true
}

func checkName(name []byte) error {
	switch {
	case len(name) == 0:
		return errors.New("the name is empty")
	case len(name) > record.MaxName:
		return fmt.Errorf("the name is %d bytes long, over the limit of %d", len(name), record.MaxName)
	case column.IsPrintable(name):
		return nil
	}
	for _, char := range string(name) {
		if char == utf8.RuneError || unicode.IsControl(char) {
			return cmp.Or(record.CheckEncoding("name", name), fmt.Errorf("the name holds the control character %U", char))
		}
	}
	return nil
}

// joinNames returns the names under which players count, by --aliases.
func (r *Runner) joinNames(names *column.Text) *column.Text {
	nicknames, ids := r.extra(nicknameColumn).Text(r.rows), r.extra(idColumn).Text(r.rows)
	r.isListed = slices.Grow(r.isListed[:0], len(r.classes))[:len(r.classes)]
	return r.convert(func(dst []byte, row int) ([]byte, error) {
		name, listed := names.At(row), false
		if id := ids.At(row); len(id) > 0 {
			name, listed = r.findings.resolveAlias(&r.Aliases, deal.NameWithID(nicknames.At(row), id))
		}
		if !listed {
			name, listed = r.findings.resolveAlias(&r.Aliases, names.At(row))
		}
		r.isListed[row] = listed
		return append(dst, name...), nil
	})
}

// entries makes of each row what it adds to its player's totals.
func (r *Runner) entries() *column.Text {
	cellsOf := func(c column.Column) column.Cells { return c.Text(r.rows).Cells(r.rows) }
	names, sites, nicknames, ids := cellsOf(r.names), cellsOf(r.extra(siteColumn)), cellsOf(r.extra(nicknameColumn)), cellsOf(r.extra(idColumn))
	measured := make([]total.Column, len(r.Totals.Measures))
	for i, measure := range r.Totals.Measures {
		measured[i] = total.ColumnOf(r.extra(measure.Column), r.rows)
	}
	entry, deals := total.Entry{Values: make([]total.Value, len(measured))}, r.in.Deals
	var seated [][]byte // the names so far in the deal
	return r.convert(func(dst []byte, row int) ([]byte, error) {
		for row >= deals[0].To {
			deals, seated = deals[1:], seated[:0]
		}
		entry.Name, entry.Site, entry.ID = names.At(row), sites.At(row), nil
		entry.Again = slices.ContainsFunc(seated, func(name []byte) bool { return bytes.Equal(name, entry.Name) })
		if seated = append(seated, entry.Name); len(ids.At(row)) > 0 && (r.Aliases.IsEmpty() || !r.isListed[row]) {
			entry.Name, entry.ID = nicknames.At(row), ids.At(row)
		}
		for i := range measured {
			measured[i].Load(&entry.Values[i], row)
		}
		return r.Totals.AppendEntry(dst, &entry), nil
	})
}
