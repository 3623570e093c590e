package sorter

import (
	"context"
	"errors"
	"slices"
	"unsafe"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/pipeline/internal/offheap"
)

// maxExtent is the size that extents grow to. A binner reuses extents of this size.
func (s *Sorter) maxExtent() int { return min(32<<10, s.config.BatchSize/32) }

// A Buffer holds one worker's records. It stores them by bucket as they arrive,
// which is the first pass of the sort and costs almost nothing.
type Buffer struct {
	sorter *Sorter
	open   []extent   // by bucket: where its next key goes
	closed [][]extent // by bucket
	region offheap.Region
	// heldBack is the part of the region that is left unused once there are long keys. Their copies
	// make the heap overshoot its limit, and batches outgrow their size.
	heldBack int

	batch  *Batch // to sort in while spilling
	writer runWriter
}

func newBuffer(s *Sorter, batch *Batch) *Buffer {
	return &Buffer{
		sorter: s,
		open:   make([]extent, s.config.Buckets),
		closed: make([][]extent, s.config.Buckets),
		region: offheap.Region{Limit: s.config.BufferSize},
		batch:  batch,
		writer: runWriter{blockSize: s.config.BlockSize},
	}
}

// Add copies a record into the buffer, spilling it first if it is full. It may
// read the key's spare capacity.
func (b *Buffer) Add(ctx context.Context, bucket int, key []byte) error {
	open := &b.open[bucket]
	if cap(open.keys)-len(open.keys) < storedSize(len(key)) {
		if err := b.openExtent(ctx, bucket, storedSize(len(key))); err != nil {
			return err
		}
	}
	// Assigning only the length avoids the garbage collector's write barrier.
	open.keys = open.keys[:len(column.AppendShort(appendLength(open.keys, len(key)), key))]
	open.count++
	return nil
}

// keyCells lets the assembly name the fields, since it is told only of this package's own types.
type keyCells column.Cells

// AddAll is [Buffer.Add] for some rows, each of which has a bucket and a key.
func AddAll[Bucket ~uint16](ctx context.Context, b *Buffer, buckets []Bucket, keys column.Cells, rows column.Selection) error {
	for len(rows) > 0 {
		_, _ = buckets[rows[len(rows)-1]], keys.Spans[rows[len(rows)-1]] // addByMoves does not check these bounds
		if rows = rows[addByMoves(b.open, unsafe.Pointer(&buckets[0]), (*keyCells)(&keys), rows):]; len(rows) == 0 {
			break
		}
		if err := b.Add(ctx, int(buckets[rows[0]]), keys.At(rows[0])); err != nil {
			return err
		}
		rows = rows[1:]
	}
	return nil
}

// openExtent starts a new extent for a bucket, and spills if there is no room.
// Extents grow with their bucket, so that thousands of small buckets waste little
// memory and a large bucket seldom needs a new extent.
func (b *Buffer) openExtent(ctx context.Context, bucket, need int) error {
	b.closeExtent(bucket)
	size := min(256<<min(len(b.closed[bucket])/2, 16), b.sorter.maxExtent())
	size = max(size, need)
	if need > manyBytes && b.heldBack == 0 {
		b.heldBack = min(b.region.Limit*2/5, 3<<20)
	}
	// The margin leaves room for the chunks that are already being read or decoded.
	if margin := min(b.region.Limit/4, 1<<20); b.region.Used()+size > b.region.Limit-b.heldBack-margin {
		b.sorter.spillDue.Store(true)
	}
	memory, err := b.alloc(size)
	// One spill stalls the input of all buffers, so a nearly full buffer spills at the
	// same time instead of causing a second stall.
	if errors.Is(err, offheap.ErrFull) || b.sorter.spilling.Load() > 0 && b.region.Used() > b.region.Limit/4*3 {
		b.sorter.spillDue.Store(true)
		if err := b.spill(ctx); err != nil {
			return err
		}
		memory, err = b.region.Alloc(size)
	}
	b.open[bucket] = extent{keys: memory[:0]}
	return err
}

func (b *Buffer) alloc(size int) ([]byte, error) {
	if used := b.region.Used(); used > 0 && used+size > b.region.Limit-b.heldBack {
		return nil, offheap.ErrFull
	}
	return b.region.Alloc(size)
}

func (b *Buffer) closeExtent(bucket int) {
	if open := b.open[bucket]; open.count > 0 {
		b.closed[bucket] = append(b.closed[bucket], open)
	}
	b.open[bucket] = extent{}
}

// takeExtents empties a bucket. Its extents stay valid until the next Add.
func (b *Buffer) takeExtents(bucket int) []extent {
	b.closeExtent(bucket)
	extents := b.closed[bucket]
	b.closed[bucket] = extents[:0]
	return extents
}

// spill writes the buffer out as one run, or as several if a bucket is too
// large to sort at once.
func (b *Buffer) spill(ctx context.Context) error {
	s := b.sorter
	s.spilling.Add(1)
	defer s.spilling.Add(-1)
	runs := [][]segment{make([]segment, 0, len(b.open))}
	for bucket := range b.open {
		for i, segment := range cutSegments(bucket, b.takeExtents(bucket), s.config.BatchSize) {
			if i == len(runs) {
				runs = append(runs, nil)
			}
			runs[i] = append(runs[i], segment)
		}
	}
	for _, segments := range slices.DeleteFunc(runs, func(run []segment) bool { return len(run) == 0 }) {
		run, err := s.spills.reserve(b.writer.maxSize(segments))
		if err != nil {
			return err
		}
		if err := b.writeRun(ctx, &run, segments); err != nil {
			return err
		}
		s.mu.Lock()
		s.runs = append(s.runs, run)
		s.mu.Unlock()
	}
	if b.region.Reset(); b.heldBack > 0 {
		b.region.Free() // earlier keys may have used all of its pages
	}
	return nil
}

// writeRun sorts segments of ascending buckets into the space reserved for a run.
func (b *Buffer) writeRun(ctx context.Context, run *Run, segments []segment) error {
	b.writer.start(run)
	for _, segment := range segments {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		b.batch.reset()
		b.batch.addSegment(segment)
		if err := b.batch.sort(); err != nil {
			return err
		}
		if err := b.writer.write(b.batch); err != nil {
			return err
		}
	}
	return b.sorter.finishRun(&b.writer)
}
