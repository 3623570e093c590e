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
	// rows has the finished rows. The fields of each are the key of the order, the name and the totals.
	rows key.Buffer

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
func (m *Merger) Add(r *key.Record, pass key.Pass) error {
	next, p := &m.next, &m.player
	if next.parse(r.Fields); !bytes.Equal(next.Name, p.Name) || !bytes.Equal(next.Site, m.site) || !bytes.Equal(r.Group, m.group) {
		if err := m.finishPlayer(); err != nil {
			return err
		}
		p.Name, m.site, m.group = append(p.Name[:0], next.Name...), append(m.site[:0], next.Site...), append(m.group[:0], r.Group...)
		clear(p.values)
	}
	if m.plan.fold(p.values, next.Values); m.rows.Full() {
		return m.rows.Take(pass)
	}
	return nil
}

// Finish follows the last record.
func (m *Merger) Finish(pass key.Pass) error {
	if err := m.finishPlayer(); err != nil {
		return err
	}
	return m.rows.Take(pass)
}

func (m *Merger) finishPlayer() error {
	p := &m.player
	if len(p.Name) == 0 {
		return nil
	}
	for i, measure := range p.measures {
		if measure.isSet {
			for _, item := range p.values[i].Items() {
				m.notes.NoteValue(measure.Column, item)
			}
		}
	}
	if holds, err := m.plan.having.holds(p); !holds {
		return err
	}
	m.fields = append(key.NextField(key.Pack(m.fields[:0], m.plan.order.appendKey(nil, p))), p.Name...)
	for _, t := range m.plan.shown {
		cell := t.Append(nil, p)
		m.notes.NoteShape(t.Name, value.ShapeOf(cell, t.Type))
		m.fields = key.Pack(key.NextField(m.fields), cell)
	}
	m.rows.Add(&key.Record{Group: m.group, Fields: m.fields, Class: 1})
	return nil
}
