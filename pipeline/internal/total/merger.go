package total

import (
	"bytes"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// Notes is told what the rows of the result show of their columns.
type Notes interface {
	NoteShape(label string, shape value.Shape)
	NoteValue(column, value string)
}

// A Merger joins the sums that adders have made, and gives the rows of the result.
type Merger struct {
	plan  *Plan
	notes Notes
	// Rows has the finished rows, for the caller to take. The fields of each are the key of the order, the name and the totals.
	Rows key.Buffer

	player      Player // its name is empty before the first sum
	group, site []byte
	next        Entry
	fields      []byte
}

// NewMerger takes what the reading has noted of all deals.
func (p *Plan) NewMerger(seen Seen, notes Notes) *Merger {
	return &Merger{
		plan: p, notes: notes, next: Entry{Values: make([]Value, len(p.Measures))},
		player: Player{Seen: seen, measures: p.Measures, values: make([]Value, len(p.Measures))},
	}
}

// Add takes the records in the order of their groups and fields. The first record of a player finishes the row of the last.
func (m *Merger) Add(r *key.Record) {
	next, p := &m.next, &m.player
	if next.parse(r.Fields); !bytes.Equal(next.Name, p.Name) || !bytes.Equal(next.Site, m.site) || !bytes.Equal(r.Group, m.group) {
		m.Finish()
		p.Name, m.site, m.group = append(p.Name, next.Name...), append(m.site[:0], next.Site...), append(m.group[:0], r.Group...)
	}
	m.plan.fold(p.values, next.Values)
}

// Finish adds the row of the last player, if there is one.
func (m *Merger) Finish() {
	p := &m.player
	if len(p.Name) == 0 {
		return
	}
	m.fields = append(key.NextField(key.Pack(m.fields[:0], m.plan.order.appendKey(nil, p))), p.Name...)
	for _, t := range m.plan.shown {
		cell := t.Append(nil, p)
		m.notes.NoteShape(t.Name, value.ShapeOf(cell, t.Type))
		m.fields = key.Pack(key.NextField(m.fields), cell)
	}
	m.Rows.Add(&key.Record{Group: m.group, Fields: m.fields, Class: 1})
	for i, measure := range p.measures {
		if measure.isSet {
			for _, item := range p.values[i].Items() {
				m.notes.NoteValue(measure.Column, item)
			}
		}
	}
	p.Name = p.Name[:0]
	clear(p.values)
}
