package total

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// An Adder adds up the entries that one worker meets. It may be emptied at any time, since a [Merger] joins the parts.
//
// It takes a batch one measure at a time. The sums of many players outgrow the cache, and in
// loops so short the processor waits for several of them at once.
type Adder struct {
	plan   *Plan
	shared []string // the digests of the nicknames that two players of one deal have

	// subjects numbers each player in each group, by the fields: the group, the name, the site, and a text that must stay in order.
	subjects column.Index
	sums     [][]Value // for each measure, by subject

	// These are for the rows of one batch.
	keys    column.Cells
	rows    column.Selection
	numbers []uint32
	unread  []column.Span // of the fields
}

// NewAdder takes what the reading has noted of all deals.
func (p *Plan) NewAdder(seen Seen) *Adder {
	return &Adder{plan: p, shared: seen[record.SharedNicknames], sums: make([][]Value, len(p.Measures))}
}

// Add adds the entry in each record.
func (a *Adder) Add(batch *key.Batch) {
	if len(batch.Rows) == 0 {
		return
	}
	fields := batch.Fields.Text(batch.Rows).Cells(batch.Rows)
	a.findSubjects(batch, fields)
	a.rows = a.rows.All(len(batch.Rows))
	a.numbers = a.subjects.AppendNumbers(a.numbers[:0], a.keys, a.rows)
	next := new(Value)
	for i, m := range a.plan.Measures {
		a.sums[i] = append(a.sums[i], make([]Value, a.subjects.Len()-len(a.sums[i]))...)
		sums, unread := a.sums[i], a.unread[:len(a.numbers)]
		for row, number := range a.numbers {
			s := &unread[row]
			s.Start = s.End - int32(len(next.cutField(fields.Data[s.Start:s.End])))
			m.Fold(&sums[number], next)
		}
	}
}

// findSubjects makes the key of each record's subject, and leaves its values unread.
func (a *Adder) findSubjects(batch *key.Batch, fields column.Cells) {
	var groups column.Cells
	if batch.Groups != nil {
		groups = batch.Groups.Text(batch.Rows).Cells(batch.Rows)
	}
	text, spans, unread := a.keys.Data[:0], a.keys.Spans[:0], a.unread[:0]
	for _, row := range batch.Rows {
		var e Entry
		start, entry := len(text), fields.At(row)
		values := e.parsePlayer(entry)
		if batch.Groups != nil {
			text = column.AppendShort(text, groups.At(row))
		}
		if text = key.NextField(text); len(e.ID) == 0 && a.plan.aliases.IsEmpty() { // the entry has the name and the site as they are needed
			text = column.AppendShort(text, entry[:len(entry)-len(values)-1])
		} else {
			a.identify(&e)
			text = key.NextField(key.Pack(key.NextField(append(text, e.Name...)), e.Site))
		}
		if a.plan.Measures[0].inOrder {
			var first Value
			first.cutField(values)
			text = append(text, first.Text...)
		}
		end := fields.Spans[row].End
		spans, unread = append(spans, column.SpanOf(start, len(text))), append(unread, column.Span{Start: end - int32(len(values)), End: end})
	}
	a.keys, a.unread = column.Cells{Data: text, Spans: spans}, unread
}

// identify settles who an entry's player is.
//
// At PokerNow, one player has another id on each device, and two players may have one nickname. So a
// nickname is one player, unless some deal seats two under it. Then each of its ids is one player, in all deals.
// A name that the aliases list is one player at every site.
func (a *Adder) identify(e *Entry) {
	if len(e.ID) > 0 && len(a.shared) > 0 {
		if _, isShared := slices.BinarySearch(a.shared, deal.NicknameDigest(e.Name)); isShared {
			e.Name = deal.NameWithID(e.Name, e.ID)
		}
	}
	if _, listed, _ := a.plan.aliases.Resolve(e.Name); listed {
		e.Site = nil
	}
}

// Size returns about how much memory the sums take.
func (a *Adder) Size() int {
	const valueSize = 64 // with its text, and what a growing slice wastes
	return 2*a.subjects.Size() + valueSize*len(a.sums)*a.subjects.Len()
}

// Empty passes on each sum as a record, in no order, and forgets them all.
func (a *Adder) Empty(pass func(*key.Record) error) error {
	r, e := key.Record{Class: 1}, Entry{Values: make([]Value, len(a.sums))}
	for number := range a.subjects.Len() {
		group, player, _ := bytes.Cut(a.subjects.At(number), []byte{key.Separator})
		e.Name, player = key.CutValue(player)
		e.Site, _ = key.CutValue(player)
		for i, sums := range a.sums {
			e.Values[i] = sums[number]
		}
		r.Group, r.Fields = group, a.plan.AppendEntry(r.Fields[:0], &e)
		if err := pass(&r); err != nil {
			return err
		}
	}
	a.subjects.Reset()
	for i := range a.sums {
		a.sums[i] = slices.Delete(a.sums[i], 0, len(a.sums[i]))
	}
	return nil
}
