package sorter

import (
	"context"
	"errors"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/offheap"
)

// An extent is a stretch of memory that holds unsorted keys of one bucket.
type extent struct {
	keys  []byte
	count int
}

func (e extent) load() load { return load{len(e.keys), e.count} }

// maxExtent is the size that extents grow to, and at which a partition reuses them.
func (s *Sorter) maxExtent() int { return min(32<<10, s.config.BatchSize/32) }

// A piece is as many extents of one bucket as are sorted at once.
type piece struct {
	bucket  int
	extents []extent
	load
}

// A Buffer collects one worker's records. Filing them by bucket as they arrive
// is the first pass of the sort, at almost no cost.
type Buffer struct {
	sorter *Sorter
	open   []extent   // by bucket: where its next key goes
	closed [][]extent // by bucket
	region offheap.Region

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
		if err := b.extend(ctx, bucket, storedSize(len(key))); err != nil {
			return err
		}
	}
	// Assigning only the length spares the collector's write barrier.
	open.keys = open.keys[:len(appendShort(appendLength(open.keys, len(key)), key))]
	open.count++
	return nil
}

// extend opens a new extent. Extents grow with their bucket, so that thousands
// of small buckets waste little and a large one is seldom interrupted.
func (b *Buffer) extend(ctx context.Context, bucket, need int) error {
	b.closeExtent(bucket)
	size := min(256<<min(len(b.closed[bucket])/2, 16), b.sorter.maxExtent())
	size = max(size, need)
	// The margin is for the chunks that are on their way to this buffer.
	if margin := min(b.region.Limit/4, 1<<20); b.region.Used()+size > b.region.Limit-margin {
		b.sorter.spillDue.Store(true)
	}
	memory, err := b.region.Alloc(size)
	// A spill holds up the stream that feeds all buffers, so they spill together.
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

func (b *Buffer) closeExtent(bucket int) {
	if open := b.open[bucket]; open.count > 0 {
		b.closed[bucket] = append(b.closed[bucket], open)
	}
	b.open[bucket] = extent{}
}

// take empties a bucket. Its extents stay valid until the next Add.
func (b *Buffer) take(bucket int) []extent {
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
	runs := [][]piece{make([]piece, 0, len(b.open))}
	for bucket := range b.open {
		for i, piece := range cutPieces(bucket, b.take(bucket), s.config.BatchSize) {
			if i == len(runs) {
				runs = append(runs, nil)
			}
			runs[i] = append(runs[i], piece)
		}
	}
	for _, pieces := range slices.DeleteFunc(runs, func(run []piece) bool { return len(run) == 0 }) {
		run, err := s.spills.reserve(b.writer.bound(pieces))
		if err != nil {
			return err
		}
		if err := b.writeRun(ctx, &run, pieces); err != nil {
			return err
		}
		s.mu.Lock()
		s.runs = append(s.runs, run)
		s.mu.Unlock()
	}
	b.region.Reset()
	return nil
}

// writeRun sorts pieces of ascending buckets into the room reserved for a run.
func (b *Buffer) writeRun(ctx context.Context, run *Run, pieces []piece) error {
	b.writer.start(run)
	for _, piece := range pieces {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		b.batch.reset()
		b.batch.addPiece(piece)
		if err := b.batch.sort(); err != nil {
			return err
		}
		if err := b.writer.write(b.batch); err != nil {
			return err
		}
	}
	return b.sorter.finishRun(&b.writer)
}

// cutPieces divides a bucket's extents into pieces that cost at most limit, or
// are one extent.
func cutPieces(bucket int, extents []extent, limit int) (pieces []piece) {
	for len(extents) > 0 {
		n, total := 1, extents[0].load()
		for ; n < len(extents) && total.plus(extents[n].load()).cost() <= limit; n++ {
			total = total.plus(extents[n].load())
		}
		pieces = append(pieces, piece{bucket, extents[:n], total})
		extents = extents[n:]
	}
	return pieces
}
