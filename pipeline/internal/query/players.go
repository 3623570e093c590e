package query

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// findNames sets the column that follows the order in a record: a player's name, or in a report of deals its sequence.
func (r *Runner) findNames() {
	r.names = r.in.Columns[record.Name]
	if !r.request.Nameless && (!r.Report.IsOfDeals() || r.Report.hasPlayers() || r.Report.Is(record.Facts)) {
		r.checkNames()
	}
	if r.Report.IsOfDeals() && r.Report.Sequence != "" {
		r.names = r.extra(r.Report.Sequence)
	}
}

func (r *Runner) checkNames() {
	switch isClean, cells := r.names.Clean(), r.names.Text(r.rows); {
	case isClean && r.Aliases.IsEmpty() && haveNameLengths(cells.Cells(r.rows)):
		return
	case len(r.in.Deals) == 0: // in a history, spaces are a part of a name
		r.names = r.trim(cells)
	}
	if !r.Aliases.IsEmpty() {
		r.names = r.joinNames(r.names.Text(r.rows))
	}
	cells := r.names.Text(r.rows).Cells(r.rows)
	r.keep(func(row int) (bool, error) { return true, checkName(r.request.NameNoun(), cells.At(row)) })
}

func haveNameLengths(names column.Cells) bool {
	for _, s := range names.Spans {
		if length := s.End - s.Start; length < 1 || length > record.MaxName {
			return false
		}
	}
	return true
}

func checkName(noun string, name []byte) error {
	switch {
	case len(name) == 0:
		return fmt.Errorf("the %s is empty", noun)
	case len(name) > record.MaxName:
		return fmt.Errorf("the %s is %d bytes long, over the limit of %d", noun, len(name), record.MaxName)
	case column.IsPrintable(name):
		return nil
	}
	for _, char := range string(name) {
		if char == utf8.RuneError || unicode.IsControl(char) {
			return cmp.Or(record.CheckEncoding(noun, name), fmt.Errorf("the %s holds the control character %U", noun, char))
		}
	}
	return nil
}

// joinNames returns the names under which players count, by --aliases.
func (r *Runner) joinNames(names *column.Text) *column.Text {
	nicknames, ids := r.newText(), r.newText()
	if r.extra(idColumn) != nil { // A table has none.
		nicknames, ids = r.extra(nicknameColumn).Text(r.rows), r.extra(idColumn).Text(r.rows)
	}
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

// addEntries makes of each row what it adds to its player's totals: the fields of a [total.Entry].
func (r *Runner) addEntries() {
	names, ids := r.names.Text(r.rows), r.extra(idColumn).Text(r.rows)
	again := r.secondSeats(names.Cells(r.rows))
	if ids.Size(r.rows) > 0 {
		names, ids = r.nicknamesAndIDs(names, ids)
	}
	r.fields.AddPacked(names)
	r.fields.Add(r.extra(siteColumn))
	r.fields.Add(ids)
	if r.measures == nil {
		r.measures = make([]total.Packer, len(r.Totals.Measures))
	}
	for i, m := range r.Totals.Measures {
		r.fields.AddPacked(r.measures[i].Pack(m, r.extra(m.Column), r.rows, again))
	}
}

// nicknamesAndIDs gives the nickname of each player who has an id. A player whom the aliases list keeps that name, and has no id.
func (r *Runner) nicknamesAndIDs(allNames, allIDs *column.Text) (names, ids *column.Text) {
	nicknames := r.extra(nicknameColumn).Text(r.rows)
	names, ids = r.newText(), r.newText()
	for _, row := range r.rows {
		name, id := allNames.At(row), []byte(nil)
		if len(allIDs.At(row)) > 0 && (r.Aliases.IsEmpty() || !r.isListed[row]) {
			name, id = nicknames.At(row), allIDs.At(row)
		}
		names.Pad(row)
		names.Append(name)
		ids.Pad(row)
		ids.Append(id)
	}
	return names, ids
}

// secondSeats returns the rows of players who have an earlier seat in the same deal.
func (r *Runner) secondSeats(names column.Cells) (again column.Selection) {
	deals, first := r.in.Deals, 0
	if len(deals) == 0 {
		return nil
	}
	var seen uint64 // has a bit for a hash of each name, so that few names are compared
	for i, row := range r.rows {
		for row >= deals[0].To {
			deals, first, seen = deals[1:], i, 0
		}
		name := names.At(row) // findNames has dropped any that is empty
		bit := uint64(1) << ((name[0] + 7*name[len(name)-1] + 13*byte(len(name))) % 64)
		if seen&bit != 0 && slices.ContainsFunc(r.rows[first:i], func(earlier int) bool { return bytes.Equal(names.At(earlier), name) }) {
			again = append(again, row)
		}
		seen |= bit
	}
	return again
}
