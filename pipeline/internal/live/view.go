package live

import (
	"maps"
	"slices"

	"github.com/showdown/showdown/codec"
)

// A View is one state of a board. Its rows do not change.
type View struct {
	Rows     []codec.Record
	HasBoard bool
	Found    codec.Found
	// Read is how many records, good or bad, the rows are sure to cover.
	Read int64
	// Changed means that the rows differ from those of the view before.
	Changed bool
}

func (b *Board) view() (View, error) {
	read := b.Meter.Records.Load() // a record is counted after it is added
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.tidy(); err != nil {
		return View{}, err
	}
	count := 0
	for _, g := range b.groups {
		b.changed = g.refresh(b.Steps, b.Placing) || b.changed
		count += len(g.rows)
	}
	if b.changed {
		b.rows = make([]codec.Record, 0, count)
		for _, key := range slices.Sorted(maps.Keys(b.groups)) {
			b.rows = append(b.rows, b.groups[key].rows...)
		}
	}
	view := View{b.rows, b.facts.HasBoard, b.facts.Found, read, b.changed}
	b.changed = false
	return view, nil
}
