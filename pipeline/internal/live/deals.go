package live

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/ranking"
)

// A deal is the copy of a deal that counts, among those that have come so far.
type deal struct {
	key     []byte // from [key.AppendDeal]
	entries []*entry
	recent  bool
}

func (d *deal) identity() string { return string(key.DealIdentity(d.key)) }

func (d *deal) size() int { return entryOverhead + 2*len(d.key) }

// knownDeals are those that have an entry on the board, and the most recent others. The rest can be
// forgotten, since whatever beat their records beats an equal copy too. The recent ones are for
// copies that are not equal, such as one with another source.
type knownDeals struct {
	byIdentity  map[string]*deal
	recent      []*deal // the oldest first
	recentBytes int
	scratch     []byte
}

// maxRecentBytes holds about ten thousand deals.
const maxRecentBytes = 4 << 20

func (k *knownDeals) forgetIfUnused(d *deal) {
	if len(d.entries) == 0 && !d.recent && k.byIdentity[d.identity()] == d {
		delete(k.byIdentity, d.identity())
	}
}

func (k *knownDeals) remember(d *deal, maxBytes int) {
	d.recent, k.byIdentity[d.identity()] = true, d
	k.recent, k.recentBytes = append(k.recent, d), k.recentBytes+d.size()
	for k.recentBytes > maxBytes {
		oldest := k.recent[0]
		k.recent[0] = nil
		k.recent, k.recentBytes, oldest.recent = k.recent[1:], k.recentBytes-oldest.size(), false
		k.forgetIfUnused(oldest)
	}
}

// addDeal adds the records of a copy, unless a better copy is known. They replace the records of a worse copy.
func (b *Board) addDeal(copied *record.Deal, records []key.Record) error {
	_, stored := key.AppendDeal(b.deals.scratch[:0], copied, records)
	b.deals.scratch = stored
	if known := b.deals.byIdentity[string(key.DealIdentity(stored))]; known != nil {
		if bytes.Compare(stored, known.key) >= 0 {
			return nil
		}
		if !b.canReplace(known, records) {
			if len(records) > 0 && key.AreEquallyFull(stored, known.key) { // so the known copy will do
				return nil
			}
			return &fault.Input{Reason: lostRows, Field: "Checkpoint"}
		}
		b.withdraw(known)
	}
	d := &deal{key: bytes.Clone(stored)}
	b.deals.remember(d, min(maxRecentBytes, b.MaxBytes/4))
	b.addAll(records, d)
	return nil
}

const lostRows = "a fuller copy of a deal takes a row off the board, and the rows that it had beaten are forgotten: " +
	"remove the other copy, and start the job again, with an empty --checkpoint folder if it has one"

// canReplace reports whether other records can take the place of a copy's entries,
// and leave no room in a top for a record that is forgotten.
func (b *Board) canReplace(d *deal, records []key.Record) bool {
	for _, e := range slices.Clone(d.entries) { // an entry that is beaten needs no replacement
		b.prune(e.group, math.MinInt64)
	}
	slices.SortFunc(d.entries, func(a, b *entry) int { return cmp.Compare(a.Class, b.Class) })
	unused := slices.Clone(records)
	for _, e := range d.entries {
		at := slices.IndexFunc(unused, func(r key.Record) bool { return bytes.Equal(r.Group, e.Group) && r.Class <= e.Class })
		if at >= 0 {
			unused = slices.Delete(unused, at, at+1)
		} else if len(b.Steps) > 0 || int64(len(e.group.entries)) >= b.Placing.Top {
			return false
		}
	}
	return true
}

// withdraw takes a copy's entries off the board.
func (b *Board) withdraw(d *deal) {
	entries := slices.Clone(d.entries)
	for _, e := range entries {
		e.withdrawn = true
	}
	for _, e := range entries {
		b.prune(e.group, math.MinInt64)
	}
}

// joinDeal makes an entry keep its deal known. The deal may be nil.
func (b *Board) joinDeal(e *entry, d *deal) {
	if e.deal = d; d == nil {
		return
	}
	if len(d.entries) == 0 {
		b.deals.byIdentity[d.identity()] = d
		b.bytes += d.size()
	}
	d.entries = append(d.entries, e)
}

// leaveDeal is for an entry that is forgotten.
func (b *Board) leaveDeal(e *entry) {
	d := e.deal
	if d == nil {
		return
	}
	if d.entries = slices.DeleteFunc(d.entries, func(other *entry) bool { return other == e }); len(d.entries) == 0 {
		b.bytes -= d.size()
		b.deals.forgetIfUnused(d)
	}
}

// restoredDeal returns the deal of a key that a checkpoint stored, or nil for no key.
func (b *Board) restoredDeal(stored []byte) *deal {
	if len(stored) == 0 {
		return nil
	}
	if known := b.deals.byIdentity[string(key.DealIdentity(stored))]; known != nil {
		return known
	}
	return &deal{key: stored}
}

// adopt gives a deal the entry that equals its record, if a checkpoint of version 1 stored that entry without its deal.
func (b *Board) adopt(g *group, r key.Record, d *deal) bool {
	if d == nil {
		return false
	}
	at := slices.IndexFunc(g.entries, func(e *entry) bool { return e.deal == nil && ranking.Compare(e.Record, r) == 0 })
	if at >= 0 {
		b.joinDeal(g.entries[at], d)
	}
	return at >= 0
}
