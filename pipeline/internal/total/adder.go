package total

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// An Adder adds up the entries that one worker meets. It may be emptied at any time, since a [Merger] joins the parts.
type Adder struct {
	plan   *Plan
	shared []string // the digests of the nicknames that two players of one deal have
	sums   map[string]*sum
	size   int

	next    Entry
	subject []byte
}

// A sum is the entries of one player in one group.
type sum struct {
	group []byte
	Entry
}

// NewAdder takes what the reading has noted of all deals.
func (p *Plan) NewAdder(seen Seen) *Adder {
	return &Adder{plan: p, shared: seen[record.SharedNicknames], sums: make(map[string]*sum), next: Entry{Values: make([]Value, len(p.Measures))}}
}

// Add adds the entry in a record.
func (a *Adder) Add(r *key.Record) {
	next := &a.next
	next.parse(r.Fields)
	a.identify(next)
	a.subject = key.Pack(key.NextField(append(key.NextField(append(a.subject[:0], r.Group...)), next.Name...)), next.Site)
	if a.plan.Measures[0].inOrder {
		a.subject = append(key.NextField(a.subject), next.Values[0].Text...)
	}
	s := a.sums[string(a.subject)]
	if s == nil {
		const sumSize, valueSize = 192, 64
		s = &sum{bytes.Clone(r.Group), Entry{Name: bytes.Clone(next.Name), Site: bytes.Clone(next.Site), Values: make([]Value, len(next.Values))}}
		a.sums[string(a.subject)] = s
		a.size += sumSize + 3*len(a.subject) + valueSize*len(next.Values)
	}
	a.plan.fold(s.Values, next.Values)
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
	if a.plan.aliases.IsEmpty() {
		return
	}
	if _, listed, _ := a.plan.aliases.Resolve(e.Name); listed {
		e.Site = nil
	}
}

// Size returns about how much memory the sums take.
func (a *Adder) Size() int { return a.size }

// Empty passes on each sum as a record, in no order, and forgets them all.
func (a *Adder) Empty(pass func(*key.Record) error) error {
	r := key.Record{Class: 1}
	for _, s := range a.sums {
		r.Group, r.Fields = s.group, a.plan.AppendEntry(r.Fields[:0], &s.Entry)
		if err := pass(&r); err != nil {
			return err
		}
	}
	clear(a.sums)
	a.size = 0
	return nil
}
