package query

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// The reader of a page sees neither the command nor the input. This file has what a query finds out for that reader.

// Dates bound the times of the rows that are kept.
type Dates struct {
	First time.Time `json:"first,omitzero"`
	Last  time.Time `json:"last,omitzero"`
	// Unclear means that some cell is no time that can be read, so the bounds may be wrong.
	Unclear bool `json:"unclear,omitempty"`
}

// AreKnown reports whether a page can state them.
func (d Dates) AreKnown() bool { return !d.First.IsZero() && !d.Unclear }

func (d *Dates) add(at time.Time) {
	if at.IsZero() {
		return
	}
	if d.First.IsZero() || at.Before(d.First) {
		d.First = at.UTC()
	}
	if d.Last.IsZero() || at.After(d.Last) {
		d.Last = at.UTC()
	}
}

func (f *Findings) noteDates(more Dates) {
	before := f.Dates
	f.Dates.add(more.First)
	f.Dates.add(more.Last)
	f.Dates.Unclear = f.Dates.Unclear || more.Unclear
	f.hasNews = f.hasNews || f.Dates != before
}

// resolveDates asks for a column of times, which the input may well lack.
func (q *Query) resolveDates() error {
	if !q.Explains || q.Report.KeepsOrder() {
		return nil
	}
	if q.datesTime = q.windowTime; q.datesTime == nil {
		q.datesTime = new(q.need(input{Input: record.Input{Name: "time", OtherName: "timestamp", Incidental: true}, optional: true}))
	}
	return nil
}

// noteDates makes no row bad, since the user has not asked for its time.
func (r *Runner) noteDates() {
	if r.datesTime == nil || len(r.rows) == 0 || r.findings.Dates.Unclear || r.windowTime == nil && r.lacks(*r.datesTime) {
		return
	}
	var dates Dates
	timeAt := r.timesOf(*r.datesTime, nil)
	for _, row := range r.rows {
		at, err := timeAt.at(row)
		if dates.add(at); err != nil || at.Year() > 9999 {
			dates = Dates{Unclear: true}
			break
		}
	}
	r.findings.noteDates(dates)
}

// explainedColumns are the default columns of a ranking on a page. A description tells a person what a class tells a program.
var explainedColumns = strings.Fields("place name hand board description")

// showOrigins adds the columns that tell where a hand of a history was dealt.
func (q *Query) showOrigins() {
	for _, name := range []string{"table", "deal", "time"} {
		if !slices.ContainsFunc(q.shown, func(c Column) bool { return record.Fold(c.Label) == name }) {
			q.show(Column{field: q.need(input{Input: record.Input{Name: name, Extra: true}}), Label: name, ifFound: true})
		}
	}
}

// An Order is one column by which rows are ordered.
type Order struct {
	Label      string
	Type       value.Type
	Descending bool
}

// Orders lists the columns of --by or --tie-break, or else the columns that a report is ordered by.
func (q *Query) Orders() (orders []Order) {
	if q.totals != nil {
		order, _ := q.totals.ParseOrder(q.By) // resolveTotals has checked it
		return []Order{{order.By.Name, order.By.Type, order.GreatestFirst()}}
	}
	for _, c := range q.tieBreak {
		orders = append(orders, Order{c.Label, c.Type, c.descending})
	}
	return orders
}

// GroupLabels lists the groups that the user has asked for, without the window.
func (q *Query) GroupLabels() (labels []string) {
	for _, name := range q.askedGroups {
		name, _ = cutType(name)
		labels = append(labels, strings.TrimSpace(name))
	}
	return labels
}

var digits = regexp.MustCompile(`\d{1,100}`)

// GroupOrder returns a text that a record's Group has in every window, and that no other group has.
// These texts sort as people count, with table 9 before table 10.
func (q *Query) GroupOrder(group []byte) string {
	var order []byte
	for at, c := range q.groups {
		var stored key.Column
		q.locateGroup(&stored, at)
		cell := stored.GroupIn(group)
		if cmp.Or(c.order, value.Text) == value.Text {
			cell = digits.ReplaceAllFunc(cell, func(number []byte) []byte { return append([]byte{'0', byte(len(number))}, number...) })
		}
		if c.Definition != window {
			order = key.PackItem(order, cell)
		}
	}
	return string(order)
}
