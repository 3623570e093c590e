package sorter

import (
	"iter"
	"slices"
	"sort"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/offheap"
)

// A Batch is one key range of the records. A planner chooses its contents, a worker
// sorts it, and the caller reads it and releases it.
type Batch struct {
	// The input: segments from buffers, or blocks from runs.
	segments  []segment
	blocks    []batchBlock
	bounds    keyRange
	footprint footprint

	// The result. Both keys and refs point into memory.
	keys  []byte
	refs  []ref
	spans []span

	memory []byte
	size   int
	pool   flow.Pool[Batch]
}

// A span is the refs of one bucket in a batch. It starts where the previous span ends.
type span struct{ bucket, end int }

// keyRange bounds a batch's keys. It is used to trim the blocks that the batch
// shares with the previous or the next batch.
type keyRange struct{ after, upTo position }

// A batchBlock is a block of a run that was copied into a batch.
type batchBlock struct {
	blockHeader
	run    int
	offset int // in the batch's keys

	inPrevious bool // its keys up to keyRange.after belong to the previous batch
	inNext     bool // its keys beyond keyRange.upTo belong to the next batch
}

// Len returns the number of records.
func (b *Batch) Len() int { return len(b.refs) }

// Keys returns the memory in which the keys lie. It is roughly as long as all of them.
func (b *Batch) Keys() []byte { return b.keys }

// manyBytes is more than the size of a block or an extent of short keys.
const manyBytes = 64 << 10

// MayHaveLongKeys reports whether the average length of the keys may say little about some of them.
func (b *Batch) MayHaveLongKeys() bool {
	isLong := func(e extent) bool { return len(e.keys) > manyBytes }
	return slices.ContainsFunc(b.blocks, func(block batchBlock) bool { return block.keyBytes > manyBytes }) ||
		slices.ContainsFunc(b.segments, func(s segment) bool { return slices.ContainsFunc(s.extents, isLong) })
}

// At returns one record. The key is valid until the batch is released.
func (b *Batch) At(i int) (bucket int, key []byte) {
	return b.spans[b.spanOf(i)].bucket, b.key(b.refs[i])
}

// Records yields the bucket and key of each record with an index in [from, to).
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
			from = end
			if from == to {
				return
			}
		}
	}
}

// Columns is [Batch.Records] as columns, in the memory of buckets and spans.
func Columns[Bucket ~uint16](b *Batch, from, to int, buckets []Bucket, spans []column.Span) ([]Bucket, column.Cells) {
	buckets, spans = slices.Grow(buckets[:0], to-from)[:to-from], slices.Grow(spans[:0], to-from)[:to-from]
	for i, span := 0, b.spanOf(from); i < len(buckets); span++ {
		for bucket, end := Bucket(b.spans[span].bucket), min(b.spans[span].end-from, len(buckets)); i < end; i++ {
			buckets[i] = bucket
		}
	}
	keys := b.keys
	for i, r := range b.refs[from:to] {
		spans[i] = column.SpanOf(keyBounds(keys, int(r&offsetMask)))
	}
	return buckets, column.Cells{Data: keys, Spans: spans}
}

// Release gives the batch back to the sorter.
func (b *Batch) Release() { b.pool.Put(b) }

func (b *Batch) spanOf(i int) int {
	return sort.Search(len(b.spans), func(s int) bool { return b.spans[s].end > i })
}

func (b *Batch) key(r ref) []byte { return keyAt(b.keys, int(r&offsetMask)) }

func (b *Batch) reset() {
	b.segments, b.blocks, b.spans = b.segments[:0], b.blocks[:0], b.spans[:0]
	b.keys, b.refs, b.footprint, b.bounds = b.memory[:0], nil, footprint{}, keyRange{}
}

func (b *Batch) addSegment(seg segment) {
	b.segments = append(b.segments, seg)
	b.footprint = b.footprint.plus(seg.footprint)
}

// keyPadding is the spare bytes after the keys, so that an 8-byte read in the last
// key stays in bounds.
const keyPadding = 64

// reserve grows the batch's memory to fit its footprint, and keeps the keys that are
// there. Only keys near the record limit make a batch outgrow its size.
func (b *Batch) reserve() error {
	need := b.footprint.cost() + keyPadding
	if need <= len(b.memory) {
		return nil
	}
	memory, err := offheap.Alloc(max(need, b.size+keyPadding))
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

// allocRefs lays out the refs after the keys, and returns at least as many spare
// refs for the sort to work in.
func (b *Batch) allocRefs() (spare []ref, err error) {
	if err := b.reserve(); err != nil {
		return nil, err
	}
	words := offheap.Words[ref](b.memory[(b.footprint.bytes+keyPadding)&^7:])
	b.refs = words[:0:b.footprint.count]
	return words[b.footprint.count:], nil
}
