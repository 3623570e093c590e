package sorter

import (
	"context"
	"iter"
	"sort"

	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/offheap"
)

// A Batch is one key range of the records. A planner says what goes into it, a
// worker sorts it, and the caller reads it and releases it.
type Batch struct {
	// What to sort: pieces of buffers, or blocks of runs.
	pieces []piece
	blocks []block
	bounds keyRange
	load   load

	// The result. Both keys and refs lie in memory.
	keys  []byte
	refs  []ref
	spans []span

	memory []byte
	size   int
	pool   flow.Pool[Batch]
}

// A span is a bucket's share of a batch: the refs from the last span's end.
type span struct{ bucket, end int }

// Len returns the number of records.
func (b *Batch) Len() int { return len(b.refs) }

// Bytes returns roughly the total length of the keys.
func (b *Batch) Bytes() int { return len(b.keys) }

// At returns one record. The key is valid until the batch is released.
func (b *Batch) At(i int) (bucket int, key []byte) {
	return b.spans[b.spanOf(i)].bucket, b.key(b.refs[i])
}

// Records yields the buckets and keys of records from up to to.
func (b *Batch) Records(from, to int) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		keys := b.keys
		for _, span := range b.spans[b.spanOf(from):] {
			end := min(span.end, to)
			for _, ref := range b.refs[from:end] {
				if !yield(span.bucket, keyAt(keys, int(ref&offsetMask))) {
					return
				}
			}
			if from = end; from == to {
				return
			}
		}
	}
}

// Warm loads the keys of some records into the cache. Sorted keys lie all over
// the batch, and a loop this tight has many more loads in flight than one that
// also uses them.
func (b *Batch) Warm(from, to int) { b.warm(b.refs[from:to]) }

func (b *Batch) warm(refs []ref) {
	keys, sum := b.keys[:len(b.keys)+shortKey], byte(0)
	for _, r := range refs {
		sum += keys[r&offsetMask] + keys[r&offsetMask+shortKey/2] // a key may straddle two lines
	}
	keep(sum)
}

// keep stops the compiler from dropping the work that led to a value.
//
//go:noinline
func keep(byte) {}

// Release gives the batch back to the sorter.
func (b *Batch) Release() { b.pool.Put(b) }

func (b *Batch) spanOf(i int) int {
	return sort.Search(len(b.spans), func(s int) bool { return b.spans[s].end > i })
}

func (b *Batch) key(r ref) []byte { return keyAt(b.keys, int(r&offsetMask)) }

func (s *Sorter) emptyBatch(ctx context.Context) (*Batch, error) {
	batch, err := s.free.Get(ctx)
	if err == nil {
		batch.reset()
	}
	return batch, err
}

func (b *Batch) reset() {
	b.pieces, b.blocks, b.spans = b.pieces[:0], b.blocks[:0], b.spans[:0]
	b.keys, b.refs, b.load = b.memory[:0], nil, load{}
}

func (b *Batch) addPiece(p piece) {
	b.pieces = append(b.pieces, p)
	b.load = b.load.plus(p.load)
}

// slack follows the keys, so that whole words can be read from the last one.
const slack = 64

// reserve makes room for the load, and keeps the keys that are there. Only keys
// near the record limit make a batch outgrow its size.
func (b *Batch) reserve() error {
	need := b.load.cost() + slack
	if need <= len(b.memory) {
		return nil
	}
	memory, err := offheap.Alloc(max(need, b.size+slack))
	if err != nil {
		return err
	}
	b.keys = append(memory[:0], b.keys...)
	offheap.Free(b.memory)
	b.memory = memory
	return nil
}

func (b *Batch) free() {
	offheap.Free(b.memory)
	b.memory, b.keys, b.refs = nil, nil, nil
}

// makeRoom lays out the refs behind the keys, and returns as many to spare.
func (b *Batch) makeRoom() (spare []ref, err error) {
	if err := b.reserve(); err != nil {
		return nil, err
	}
	words := offheap.Words(b.memory[(b.load.bytes+slack)&^7:])
	b.refs = words[:0:b.load.count]
	return words[b.load.count:], nil
}

// sort gathers the batch's keys, a bucket at a time, and orders their refs.
func (b *Batch) sort() error {
	spare, err := b.makeRoom()
	if err != nil {
		return err
	}
	for _, piece := range b.pieces {
		if piece.count > 2*cachedRefs && varyInFirstByte(piece.extents) {
			b.sortParted(piece, spare)
		} else {
			b.sortWhole(piece, spare)
		}
	}
	b.sortBlocks(spare)
	return nil
}

func (b *Batch) sortWhole(p piece, spare []ref) {
	for _, extent := range p.extents {
		offset := len(b.keys)
		b.keys = append(b.keys, extent.keys...)
		b.addRefs(offset, extent.count)
	}
	b.endSpan(p.bucket, spare)
}

// addRefs refers to count keys that are stored from offset on.
func (b *Batch) addRefs(offset, count int) {
	b.refs = b.refs[:len(b.refs)+count]
	makeRefs(b.refs[len(b.refs)-count:], b.keys[:len(b.keys)+8], offset)
}

// endSpan sorts the refs added since the last span.
func (b *Batch) endSpan(bucket int, spare []ref) {
	start := 0
	if len(b.spans) > 0 {
		start = b.spans[len(b.spans)-1].end
	}
	if start < len(b.refs) {
		sortKeys(b.keys[:len(b.keys)+8], b.refs[start:], spare, 0)
		b.spans = append(b.spans, span{bucket, len(b.refs)})
	}
}
