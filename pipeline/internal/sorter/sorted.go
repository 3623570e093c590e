package sorter

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/offheap"
)

// Sorted calls yield with all records, in order, a batch at a time. No batch is
// empty. Batches come from a fixed pool, so the caller must release each batch, which
// it may do from any goroutine.
func (s *Sorter) Sorted(ctx context.Context, yield func(*Batch) error) error {
	if len(s.runs) == 0 {
		return s.sortBuffered(ctx, yield)
	}
	if err := s.SpillAll(ctx); err != nil {
		return err
	}
	for _, buffer := range s.buffers {
		buffer.region.Free()
		buffer.open, buffer.closed = nil, nil // the output needs the heap
	}
	if s.config.LendBuffers != nil {
		takeBack := s.config.LendBuffers()
		defer takeBack()
	}
	runs, err := s.reduceRuns(ctx, s.runs)
	if err != nil {
		return err
	}
	return s.merge(ctx, runs, yield)
}

// A bucketRange is a key range of one bucket: the whole bucket, or one of its bins.
// If it has several segments, each is sorted into a run and the runs are merged.
type bucketRange struct {
	segments []segment
	runs     []Run
}

// sortBuffered sorts records that all fitted in the buffers.
func (s *Sorter) sortBuffered(ctx context.Context, yield func(*Batch) error) error {
	ranges, err := s.takeRanges(ctx)
	if err != nil {
		return err
	}
	if err := s.sortIntoRuns(ctx, ranges); err != nil {
		return err
	}
	return s.sortBatches(ctx, func(ctx context.Context, send func(*Batch) error) (err error) {
		for len(ranges) > 0 && err == nil {
			if runs := ranges[0].runs; runs != nil {
				ranges, err = ranges[1:], s.planMerge(ctx, runs, send)
			} else {
				ranges, err = s.planBatch(ctx, ranges, send)
			}
		}
		return err
	}, yield)
}

// takeRanges empties the buffers, and returns their keys as ascending ranges.
func (s *Sorter) takeRanges(ctx context.Context) (ranges []bucketRange, err error) {
	for bucket := range s.config.Buckets {
		var extents []extent
		for _, buffer := range s.buffers {
			extents = append(extents, buffer.takeExtents(bucket)...)
		}
		lists := [][]extent{extents}
		if len(cutSegments(bucket, extents, s.config.BatchSize)) > 1 {
			if lists, err = s.bin(ctx, extents); err != nil {
				return nil, err
			}
		}
		for _, list := range lists {
			if len(list) > 0 {
				ranges = append(ranges, bucketRange{segments: cutSegments(bucket, list, s.config.BatchSize)})
			}
		}
	}
	return ranges, nil
}

// planBatch sends the first range, and any small ranges that follow it, as a batch.
func (s *Sorter) planBatch(ctx context.Context, ranges []bucketRange, send func(*Batch) error) (rest []bucketRange, err error) {
	batch, err := s.emptyBatch(ctx)
	if err != nil {
		return nil, err
	}
	batch.addSegment(ranges[0].segments[0])
	for rest = ranges[1:]; len(rest) > 0 && rest[0].runs == nil; rest = rest[1:] {
		if batch.footprint.plus(rest[0].segments[0].footprint).cost() > min(smallBatch, batch.size) {
			break
		}
		batch.addSegment(rest[0].segments[0])
	}
	return rest, send(batch)
}

// sortIntoRuns sorts each range that has several segments into runs, few enough to
// be merged at once. The runs stay in memory while there is room.
func (s *Sorter) sortIntoRuns(ctx context.Context, ranges []bucketRange) error {
	type job struct {
		segments []segment
		run      *Run
	}
	var jobs []job
	for i := range ranges {
		if large := &ranges[i]; len(large.segments) > 1 {
			large.runs = make([]Run, len(large.segments))
			for j := range large.segments {
				jobs = append(jobs, job{large.segments[j : j+1], &large.runs[j]})
			}
		}
	}
	var taken atomic.Int64
	err := flow.Each(ctx, len(s.buffers), func(ctx context.Context, worker int) error {
		buffer := s.buffers[worker]
		for i := taken.Add(1) - 1; i < int64(len(jobs)); i = taken.Add(1) - 1 {
			size := buffer.writer.maxSize(jobs[i].segments)
			memory, err := buffer.alloc(int(size))
			*jobs[i].run = Run{store: memoryStore(memory)}
			if errors.Is(err, offheap.ErrFull) {
				*jobs[i].run, err = s.scratch.reserve(size)
			}
			if err != nil {
				return err
			}
			if err := buffer.writeRun(ctx, jobs[i].run, jobs[i].segments); err != nil {
				return err
			}
		}
		return nil
	})
	for i := 0; i < len(ranges) && err == nil; i++ {
		ranges[i].runs, err = s.reduceRuns(ctx, ranges[i].runs)
	}
	return err
}
