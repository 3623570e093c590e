package history

import (
	"errors"
	"fmt"
	"slices"

	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// A table is one way to see deals as rows.
type table struct {
	// fields are the name, the hand and the board of a row, as far as it has them.
	fields []*tableColumn
	// columns are those that a user can name. The first few count as the input's own, as for [record.Request.MatchInputs].
	columns []*tableColumn
	own     int
	// extras are further columns for the later stages.
	extras []*tableColumn
	// addRows adds the rows of the deal that was replayed, by way of [Recorder.addCopy].
	addRows func(*Recorder)
	// judgesCards means that a card which is dealt twice is a finding, and no bad record.
	judgesCards bool
	// prefersFaults means that the verdict decides between equally full copies, and no digest does.
	prefersFaults bool

	labels []string       // of the columns
	all    []*tableColumn // These are the columns of input.*.
}

var tables = map[record.Table]*table{
	record.Showdowns: showdowns, record.Deals: deals, record.Audits: audits,
	record.Players: players, record.Entries: entries, record.Actions: actions, record.Facts: facts,
}

// newTable lets the player's cards be the hand of input.*, in place of the deal's number.
func newTable(t table) *table {
	for _, c := range t.columns {
		if t.labels = append(t.labels, c.name); c != dealNumber {
			t.all = append(t.all, c)
		}
	}
	if name := slices.Index(t.all, playerName); name >= 0 {
		t.all = slices.Insert(t.all, name+1, holeCards)
	}
	return &t
}

// Shapes returns the type of each column of a table.
func Shapes(of record.Table) map[string]value.Shape {
	shapes := make(map[string]value.Shape)
	for _, c := range tables[of].columns {
		shapes[c.name] = c.shape
	}
	return shapes
}

// choose returns the table's column for each column of a batch, or nil where the table has none.
func (t *table) choose(request *record.Request) (match record.Match, wanted []*tableColumn, err error) {
	if match, err = request.MatchNamed(t.labels, t.own); err != nil {
		return match, nil, &record.Error{Err: err}
	}
	wanted = make([]*tableColumn, len(match.Columns))
	copy(wanted, t.fields)
	for i := record.FirstInput; i < len(wanted); i++ {
		if label := match.Columns[i]; label >= 0 {
			wanted[i] = t.columns[label]
		}
	}
	for _, extra := range t.extras {
		if i := request.ExtraColumn(extra.name); i >= 0 {
			wanted[i] = extra
		}
	}
	for i, c := range t.allOf(request) {
		if i < t.own || !slices.Contains(request.InPath, c.name) {
			match.Columns, match.Labels, wanted = append(match.Columns, i), append(match.Labels, c.name), append(wanted, c)
		}
	}
	return match, wanted, nil
}

// allOf returns the columns of input.*, if the request asks for them.
func (t *table) allOf(request *record.Request) []*tableColumn {
	switch {
	case !request.AllInputs:
		return nil
	case request.History.FewInputs:
		return t.columns[:t.own]
	}
	return t.all
}

// Word implements [record.Wording]. It names the player whose row is bad.
func (t *table) Word(b *record.Batch, row int, origin record.Origin, reason error) ([]byte, error) {
	if len(t.fields) > 0 && !errors.Is(reason, record.ErrTooLong) {
		reason = fmt.Errorf("%.40q: %w", b.Columns[record.Name].Text(b.Rows).At(row), reason)
	}
	return stream.TrimLine(origin.Text), reason
}
