package ranking

import (
	"context"
	"hash/maphash"
	"slices"

	"golang.org/x/sys/cpu"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A boundFilter drops a record once its group has had enough of a better class. It keeps the best few classes of
// each group. To forget a group is always safe, so the filter starts afresh when its memory is used up. While groups
// seldom come again, as deals never do, it compares a record only with its neighbours.
type boundFilter struct {
	next Collector
	top  int
	// players, if not nil, means that the records of one subject count once.
	players key.Selection
	memory  int

	groups   column.Index
	worst    []engine.Class // for each group, the last class that can still be among the top
	best     []entry        // top for each group, in order; unused for a top of 1
	revisits revisits
	held     heldRecords

	numbers []uint32 // of the group of each row
	seed    maphash.Seed
	scratch []byte
	record  []key.Record // room for one
	passed  outlet
	_       cpu.CacheLinePad
}

// An entry is a class, above 16 bits of a hash of the player. Two players with one
// hash count as one, which only lets more records pass.
type entry uint32

const noEntry = ^entry(0)

func (e entry) class() engine.Class { return engine.Class(e >> 16) }

// cachedGroups is how many groups are remembered even if they never come again.
const cachedGroups = 4096

// MaxBound is the greatest --top for which keeping classes in order is cheap.
const MaxBound = 1024

func newBoundFilter(next Collector, top int, players key.Selection, memory int) *boundFilter {
	// Allocate the full size now: pages that stay untouched cost nothing, and growing would leave garbage.
	held := heldRecords{make([]heldRecord, 0, min(memory, budget.LeadersSize)/heldRecordSize), make([]byte, 0, min(memory, budget.LeadersSize))}
	return &boundFilter{next: next, held: held, passed: outlet{to: next}, top: top, players: players, memory: memory, seed: maphash.MakeSeed()}
}

// Add sees the whole batch before it drops a record, so the losers of a deal are dropped even if they come before its winner.
func (f *boundFilter) Add(ctx context.Context, batch *key.Batch) error {
	// The best classes of the new groups must fit the memory, so a long top takes a batch in pieces.
	rows, most := batch.Rows, max(1, f.memory/f.top/8)
	if batch.Groups == nil && len(f.worst) > 0 {
		classes, worst := batch.Classes, f.worst[0]
		rows = rows.Keep(func(row int) bool { return classes[row] <= worst })
	}
	for batch.Rows = range slices.Chunk(rows, most) {
		if err := f.add(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

func (f *boundFilter) add(ctx context.Context, batch *key.Batch) error {
	isFull := f.size() > f.memory
	inVain := (isFull || f.groups.Len() > cachedGroups) && !f.revisits.areFrequent()
	if inVain {
		f.revisits.startPause()
	}
	if isFull || inVain {
		if err := f.Flush(ctx); err != nil {
			return err
		}
		f.groups.Reset()
		f.worst, f.best = f.worst[:0], f.best[:0]
	}
	known := f.number(batch)
	f.noteAll(batch)
	f.dropBeaten(batch)
	if known > 0 {
		f.hold(batch, known)
	}
	if err := f.next.Add(ctx, batch); err != nil || f.held.size() <= f.memory {
		return err
	}
	if f.held.dropBeaten(f.worst); f.held.size() <= f.memory/4*3 {
		return nil
	}
	return f.Flush(ctx)
}

func (f *boundFilter) size() int { return f.groups.Size() + f.groups.Len()*(2+4*f.top) }

// number finds the group of each row, and returns how many groups were known before.
func (f *boundFilter) number(batch *key.Batch) (known int) {
	known = f.groups.Len()
	count := 0
	switch rows := batch.Rows; {
	case batch.Groups == nil: // all rows are of one group, whose name is empty
		f.groups.AppendNumbers(f.numbers[:0], column.Cells{Spans: make([]column.Span, 1)}, column.Selection{0})
		f.numbers, count = append(f.numbers[:0], make([]uint32, len(rows))...), 1
	case f.revisits.isPaused():
		f.revisits.skip(len(rows))
		f.numbers = batch.Groups.Text(rows).Cells(rows).AppendRunNumbers(f.numbers[:0], rows)
		count = int(f.numbers[len(rows)-1]) + 1
	default:
		f.numbers = f.groups.AppendNumbers(f.numbers[:0], batch.Groups.Text(rows).Cells(rows), rows)
		count = f.groups.Len()
		f.revisits.count(f.numbers, known)
	}
	if f.worst = extend(f.worst[:known], count, noEntry.class()); f.top > 1 {
		f.best = extend(f.best[:known*f.top], count*f.top, noEntry)
	}
	return known
}

func extend[T any](values []T, length int, with T) []T {
	all := slices.Grow(values, length-len(values))[:length]
	for i := len(values); i < len(all); i++ {
		all[i] = with
	}
	return all
}

func (f *boundFilter) noteAll(batch *key.Batch) {
	numbers, classes, worst := f.numbers[:len(batch.Rows)], batch.Classes, f.worst
	if f.top == 1 { // a group's best class is then also its worst
		for i, row := range batch.Rows {
			worst[numbers[i]] = min(worst[numbers[i]], classes[row])
		}
		return
	}
	for i, row := range batch.Rows {
		if group := int(numbers[i]); classes[row] < worst[group] {
			worst[group] = f.note(f.best[group*f.top:][:f.top], batch, batch.Rows[i:i+1])
		}
	}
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

// dropBeaten narrows the rows and their numbers. It has no branch on the classes, which no processor could predict.
func (f *boundFilter) dropBeaten(batch *key.Batch) {
	rows, numbers, classes, worst, kept := batch.Rows, f.numbers[:len(batch.Rows)], batch.Classes, f.worst, 0
	for i, row := range rows {
		group := numbers[i]
		rows[kept], numbers[kept] = row, group
		kept += int((uint64(classes[row]) - uint64(worst[group]) - 1) >> 63)
	}
	batch.Rows = rows[:kept]
}

// hold takes from the batch the records of groups that have come again, since those may yet do better.
func (f *boundFilter) hold(batch *key.Batch, known int) {
	if len(batch.Rows) == 0 {
		return
	}
	fields, i := batch.Fields.Text(batch.Rows), -1
	batch.Rows = batch.Rows.Keep(func(row int) bool {
		if i++; int(f.numbers[i]) < known {
			f.held.add(int(f.numbers[i]), batch.Classes[row], fields.At(row))
		}
		return int(f.numbers[i]) >= known
	})
}

// Flush passes on the records that are held.
func (f *boundFilter) Flush(ctx context.Context) error {
	f.held.dropBeaten(f.worst)
	start := uint32(0)
	for _, r := range f.held.records {
		if err := f.passed.add(ctx, &key.Record{Group: f.groups.At(int(r.group)), Fields: f.held.fields[start:r.end], Class: r.class}); err != nil {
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
