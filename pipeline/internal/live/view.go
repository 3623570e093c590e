package live

import (
	"maps"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/page"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A View is one state of a board. Its rows do not change.
type View struct {
	Rows     []key.Record
	Findings query.Findings
	// Read is how many records, good or bad, the rows are sure to cover.
	Read int64
	// Changed means that the rows have changed since the view before.
	Changed bool
	// Leads has one for each group of the rows, if the rows or the leads have changed, and is otherwise nil.
	Leads []page.Lead
	// Last means that the inputs have ended.
	Last bool
}

func (b *Board) view() (View, error) {
	read := b.Meter.Records.Load() // a record is counted after it is added
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.tidy(); err != nil {
		return View{}, err
	}
	count, leadsChanged := 0, false
	for _, g := range b.groups {
		before := g.lead
		b.changed = g.refresh(b.Steps, b.Placing) || b.changed
		count, leadsChanged = count+len(g.rows), leadsChanged || g.lead != before
	}
	view := View{Findings: b.facts.Findings, Read: read, Changed: b.changed}
	if b.changed || leadsChanged {
		b.rows, view.Leads = make([]key.Record, 0, count), make([]page.Lead, 0, len(b.groups))
		for _, key := range slices.Sorted(maps.Keys(b.groups)) {
			if g := b.groups[key]; len(g.rows) > 0 {
				b.rows, view.Leads = append(b.rows, g.rows...), append(view.Leads, g.lead)
			}
		}
	}
	view.Rows, b.changed = b.rows, false
	return view, nil
}
