package sorter

import (
	"container/heap"
	"context"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/flow"
)

// smallBatch is the cost up to which small buckets share a batch.
const smallBatch = 384 << 10

// A planner fills batches with ascending key ranges, and passes each to send.
type planner func(ctx context.Context, send func(*Batch) error) error

// sortBatches sorts the planned batches in parallel, and yields them in order.
func (s *Sorter) sortBatches(ctx context.Context, plan planner, yield func(*Batch) error) error {
	return flow.Stages[*Batch]{
		Workers: s.config.Workers,
		Produce: plan,
		Work:    func(_ context.Context, _ int, batch *Batch) error { return batch.sort() },
		Consume: func(_ context.Context, batch *Batch) error {
			if batch.Len() == 0 {
				batch.Release()
				return nil
			}
			return yield(batch)
		},
	}.Run(ctx)
}

// merge yields the records of runs that are few enough to be read at once.
func (s *Sorter) merge(ctx context.Context, runs []Run, yield func(*Batch) error) error {
	return s.sortBatches(ctx, func(ctx context.Context, send func(*Batch) error) error {
		return s.planMerge(ctx, runs, send)
	}, yield)
}

// planMerge cuts runs into key ranges that workers can merge independently.
//
// It takes blocks from all runs in the order of their first keys until a batch
// is full. The first key of the next block then ends the range, since no block
// still unread can hold a smaller key. At most one block of each run reaches
// beyond that key; it is carried over, and goes into the next batch as well.
func (s *Sorter) planMerge(ctx context.Context, runs []Run, send func(*Batch) error) error {
	var ahead cursorHeap
	for number, run := range runs {
		c := newCursor(number, run)
		if err := c.advance(); err != nil {
			return err
		}
		if c.block != nil {
			heap.Push(&ahead, c)
		}
	}
	// A batch that fits the cache sorts fastest, but it must be large enough that the
	// blocks carried over are a small share of it.
	carriedAtMost := 0
	for _, run := range runs {
		carriedAtMost += run.MaxBlock
	}
	size := min(s.config.BatchSize, max(smallBatch, 16*carriedAtMost))
	var carried carryOver
	for len(ahead) > 0 {
		batch, err := s.emptyBatch(ctx)
		if err != nil {
			return err
		}
		if err := carried.startBatch(batch); err != nil {
			return err
		}
		for full := false; !full && len(ahead) > 0; {
			c := ahead[0]
			if err := batch.addBlock(batchBlock{blockHeader: c.header, run: c.number}, c.block); err != nil {
				return err
			}
			if err := c.advance(); err != nil {
				return err
			}
			if c.block == nil {
				heap.Pop(&ahead)
			} else {
				heap.Fix(&ahead, 0)
			}
			full = len(ahead) > 0 && batch.footprint.plus(ahead[0].header.footprint()).cost() > size
		}
		if len(ahead) > 0 {
			carried.endBatch(batch, ahead[0].first)
		}
		if err := send(batch); err != nil {
			return err
		}
	}
	return nil
}

// fanIn returns how many of the first runs can be merged at once. The blocks carried
// over, one for each run, must leave half of a batch for new blocks.
func (s *Sorter) fanIn(runs []Run) int {
	n, carried := 0, 0
	for ; n < len(runs) && (s.config.FanIn == 0 || n < s.config.FanIn); n++ {
		carried += runs[n].MaxBlock
		if n >= 2 && carried > s.config.BatchSize/2 {
			break
		}
	}
	return n
}

// reduceRuns merges runs into longer runs until all can be merged at once.
func (s *Sorter) reduceRuns(ctx context.Context, runs []Run) ([]Run, error) {
	runs = slices.Clone(runs)
	for {
		n := s.fanIn(runs)
		if n == len(runs) {
			return runs, nil
		}
		// In the last pass, merge only as many runs as it takes for the rest to fit.
		n = min(n, len(runs)-n+1)
		merged, err := s.mergeIntoRun(ctx, runs[:n])
		if err != nil {
			return nil, err
		}
		runs = append(runs[n:], merged)
	}
}

func (s *Sorter) mergeIntoRun(ctx context.Context, runs []Run) (Run, error) {
	// Reserve for the most headers possible. A block ends when it is full, at the end
	// of a bucket, or at the end of a batch, and there are no more buckets, and no
	// more batches, than the old runs have blocks.
	var size int64
	for _, run := range runs {
		size += run.KeyBytes + headerSize*((run.KeyBytes+16*run.Records)/int64(s.config.BlockSize)+1+2*run.Blocks)
	}
	merged, err := s.scratch.reserve(size)
	if err != nil {
		return Run{}, err
	}
	writer := &s.buffers[0].writer
	writer.start(&merged)
	err = s.merge(ctx, runs, func(batch *Batch) error {
		defer batch.Release()
		return writer.write(batch)
	})
	if err != nil {
		return Run{}, err
	}
	for _, run := range runs {
		s.scratch.discard(run)
	}
	err = s.finishRun(writer)
	return merged, err
}
