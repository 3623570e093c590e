package ranking

import (
	"bytes"
	"context"
	"hash/maphash"
	"slices"

	"golang.org/x/sys/cpu"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A boundFilter drops a record once its group has had enough of a better class.
// It keeps the best few classes of each group. To forget a group is always safe, so the
// filter starts afresh when its memory is used up.
type boundFilter struct {
	next Collector
	top  int
	// players, if not nil, means that the records of one subject count once.
	players key.Selection

	slots    []uint32 // a hash table of indexes of groups, plus 1
	groups   []boundGroup
	keys     []byte
	best     []entry // top for each group, in order
	memory   int
	returned bool // some group has come again after another

	held heldRecords

	seed    maphash.Seed
	scratch []byte
	record  []key.Record // room for one
	passed  outlet
	_       cpu.CacheLinePad
}

type boundGroup struct {
	start, end uint32       // of its key
	worst      engine.Class // that can still be among the top
}

// An entry is a class, above 16 bits of a hash of the player. Two players with one
// hash count as one, which only lets more records pass.
type entry uint32

const noEntry = ^entry(0)

func (e entry) class() engine.Class { return engine.Class(e >> 16) }

// maxBound is the greatest --top for which keeping classes in order is cheap.
const maxBound = 1024

func newBoundFilter(next Collector, top int, players key.Selection, memory int) *boundFilter {
	const cachedSlots = 8192
	// Allocate the full size now: pages that stay untouched cost nothing, and growing would leave garbage.
	held := heldRecords{make([]heldRecord, 0, min(memory, budget.LeadersSize)/heldRecordSize), make([]byte, 0, min(memory, budget.LeadersSize))}
	return &boundFilter{next: next, held: held, passed: outlet{to: next}, top: top, players: players, memory: memory, slots: make([]uint32, cachedSlots), seed: maphash.MakeSeed()}
}

// Add takes neighbours of one group together, so most losers of a deal are dropped
// even if they come before its winner.
func (f *boundFilter) Add(ctx context.Context, batch *key.Batch) error {
	if len(batch.Rows) == 0 {
		return nil
	}
	if 2*(len(f.groups)+len(batch.Rows)) > len(f.slots) || f.size() > f.memory {
		if err := f.Flush(ctx); err != nil {
			return err
		}
		f.forget(len(batch.Rows))
	}
	var groups *column.Text // nil if there is one
	if batch.Groups != nil {
		groups = batch.Groups.Text(batch.Rows)
	}
	passed := batch.Rows[:0]
	for rest := batch.Rows; len(rest) > 0; {
		name, count := leadingGroup(groups, rest)
		known := len(f.groups)
		number := f.find(name)
		group := &f.groups[number]
		for i, row := range rest[:count] {
			if batch.Classes[row] < group.worst {
				group.worst = f.note(f.best[number*f.top:][:f.top], batch, rest[i:i+1])
			}
		}
		for i, row := range rest[:count] {
			switch {
			case batch.Classes[row] > group.worst:
			case number < known: // a group that came again may yet do better
				f.held.add(number, batch.Classes[row], batch.Fields.Text(rest[i:i+1]).At(row))
			default:
				passed = append(passed, row)
			}
		}
		rest = rest[count:]
	}
	batch.Rows = passed
	if err := f.next.Add(ctx, batch); err != nil || f.held.size() <= f.memory {
		return err
	}
	if f.held.dropBeaten(f.groups); f.held.size() <= f.memory/4*3 {
		return nil
	}
	return f.Flush(ctx)
}

// leadingGroup returns the group of the first row, and how many rows in a row have it.
func leadingGroup(groups *column.Text, rows column.Selection) (group []byte, count int) {
	if groups == nil {
		return nil, len(rows)
	}
	group = groups.At(rows[0])
	for count = 1; count < len(rows) && bytes.Equal(groups.At(rows[count]), group); {
		count++
	}
	return group, count
}

// Flush passes on the records that are held.
func (f *boundFilter) Flush(ctx context.Context) error {
	f.held.dropBeaten(f.groups)
	start := uint32(0)
	for _, r := range f.held.records {
		group := &f.groups[r.group]
		if err := f.passed.add(ctx, &key.Record{Group: f.keys[group.start:group.end], Fields: f.held.fields[start:r.end], Class: r.class}); err != nil {
			return err
		}
		start = r.end
	}
	if err := f.passed.flush(ctx); err != nil {
		return err
	}
	f.held.records, f.held.fields = f.held.records[:0], f.held.fields[:0]
	return f.next.Flush(ctx)
}

// note puts one row among the best, in place of the last or of its player's worse one.
func (f *boundFilter) note(best []entry, batch *key.Batch, row column.Selection) (worst engine.Class) {
	added, replaced := entry(batch.Classes[row[0]])<<16, len(best)-1
	if f.players != nil {
		f.record = batch.AppendRecords(f.record[:0], row)
		_, f.scratch = f.players.AppendKey(f.scratch[:0], &f.record[0])
		player := uint16(maphash.Bytes(f.seed, f.players.Subject(f.scratch)))
		added |= entry(player)
		if at := slices.IndexFunc(best, func(e entry) bool { return uint16(e) == player }); at >= 0 {
			replaced = at
		}
	}
	if at := replaced; added < best[at] {
		for ; at > 0 && best[at-1] > added; at-- {
			best[at] = best[at-1]
		}
		best[at] = added
	}
	return best[len(best)-1].class()
}

// find returns a group's number, and adds it if it is new.
func (f *boundFilter) find(key []byte) int {
	mask := uint64(len(f.slots) - 1)
	at := maphash.Bytes(f.seed, key) & mask
	for ; f.slots[at] != 0; at = (at + 1) & mask {
		number := int(f.slots[at] - 1)
		if group := &f.groups[number]; bytes.Equal(f.keys[group.start:group.end], key) {
			f.returned = f.returned || number < len(f.groups)-1
			return number
		}
	}
	f.groups = append(f.groups, boundGroup{uint32(len(f.keys)), uint32(len(f.keys) + len(key)), noEntry.class()})
	f.keys, f.slots[at] = append(f.keys, key...), uint32(len(f.groups))
	for range f.top {
		f.best = append(f.best, noEntry)
	}
	return len(f.groups) - 1
}

func (f *boundFilter) size() int {
	return 4*len(f.slots) + 12*len(f.groups) + len(f.keys) + 4*len(f.best)
}

// forget also makes room for more groups, unless none came again. Deals never do, and
// are quickest in a table that stays in the cache.
func (f *boundFilter) forget(coming int) {
	if f.returned && 2*f.size() <= f.memory {
		f.slots = make([]uint32, 2*len(f.slots))
	}
	for len(f.slots) < 2*coming { // find needs an empty slot to stop at
		f.slots = make([]uint32, 2*len(f.slots))
	}
	clear(f.slots)
	f.groups, f.keys, f.best, f.returned = f.groups[:0], f.keys[:0], f.best[:0], false
}
