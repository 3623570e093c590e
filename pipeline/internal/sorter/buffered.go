package sorter

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/offheap"
)

// smallBatch is the cost up to which small buckets share a batch.
const smallBatch = 1 << 20

// sortBuffered sorts records that all fitted in the buffers. A bucket that fits
// a batch is sorted in one go. A larger one is sorted piece by piece into runs,
// in memory while there is room, and merged.
func (s *Sorter) sortBuffered(ctx context.Context, yield func(*Batch) error) error {
	whole := make([]piece, s.config.Buckets)
	var parts []piece
	for bucket := range whole {
		var extents []extent
		for _, buffer := range s.buffers {
			extents = append(extents, buffer.take(bucket)...)
		}
		if pieces := cutPieces(bucket, extents, s.config.BatchSize); len(pieces) == 1 {
			whole[bucket] = pieces[0]
		} else {
			parts = append(parts, pieces...)
		}
	}
	runs, err := s.sortIntoRuns(ctx, parts)
	if err != nil {
		return err
	}
	for bucket := range runs {
		if runs[bucket], err = s.reduce(ctx, runs[bucket]); err != nil {
			return err
		}
	}

	return s.sortBatches(ctx, func(ctx context.Context, send func(*Batch) error) error {
		for bucket := 0; bucket < len(whole); {
			if runs[bucket] != nil {
				if err := s.planMerge(ctx, runs[bucket], send); err != nil {
					return err
				}
				bucket++
				continue
			}
			batch, err := s.emptyBatch(ctx)
			if err != nil {
				return err
			}
			for ; bucket < len(whole) && runs[bucket] == nil; bucket++ {
				if batch.load.count > 0 && batch.load.plus(whole[bucket].load).cost() > min(smallBatch, batch.size) {
					break
				}
				batch.addPiece(whole[bucket])
			}
			if err := send(batch); err != nil {
				return err
			}
		}
		return nil
	}, yield)
}

// sortIntoRuns makes a run of each piece, and returns the runs by bucket.
func (s *Sorter) sortIntoRuns(ctx context.Context, pieces []piece) (map[int][]Run, error) {
	runs := make([]Run, len(pieces))
	var taken atomic.Int64
	err := flow.Each(ctx, len(s.buffers), func(ctx context.Context, worker int) error {
		buffer := s.buffers[worker]
		for i := int(taken.Add(1)) - 1; i < len(pieces); i = int(taken.Add(1)) - 1 {
			size := buffer.writer.bound(pieces[i : i+1])
			memory, err := buffer.region.Alloc(int(size))
			if runs[i] = (Run{store: memoryStore(memory)}); errors.Is(err, offheap.ErrFull) {
				runs[i], err = s.scratch.reserve(size)
			}
			if err != nil {
				return err
			}
			if err := buffer.writeRun(ctx, &runs[i], pieces[i:i+1]); err != nil {
				return err
			}
		}
		return nil
	})
	byBucket := make(map[int][]Run)
	for i, run := range runs {
		byBucket[pieces[i].bucket] = append(byBucket[pieces[i].bucket], run)
	}
	return byBucket, err
}
