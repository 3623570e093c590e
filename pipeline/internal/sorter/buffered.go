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

// A stretch is a key range of one bucket: a piece that is sorted in one go, or
// several, which are sorted into runs and merged.
type stretch struct {
	pieces []piece
	runs   []Run
}

// sortBuffered sorts records that all fitted in the buffers.
func (s *Sorter) sortBuffered(ctx context.Context, yield func(*Batch) error) error {
	stretches, err := s.takeStretches(ctx)
	if err != nil {
		return err
	}
	if err := s.sortIntoRuns(ctx, stretches); err != nil {
		return err
	}
	return s.sortBatches(ctx, func(ctx context.Context, send func(*Batch) error) (err error) {
		for len(stretches) > 0 && err == nil {
			if runs := stretches[0].runs; runs != nil {
				stretches, err = stretches[1:], s.planMerge(ctx, runs, send)
			} else {
				stretches, err = s.planBatch(ctx, stretches, send)
			}
		}
		return err
	}, yield)
}

// takeStretches empties the buffers, in order.
func (s *Sorter) takeStretches(ctx context.Context) (stretches []stretch, err error) {
	for bucket := range s.config.Buckets {
		var extents []extent
		for _, buffer := range s.buffers {
			extents = append(extents, buffer.take(bucket)...)
		}
		lists := [][]extent{extents}
		if len(cutPieces(bucket, extents, s.config.BatchSize)) > 1 {
			if lists, err = s.partition(ctx, extents); err != nil {
				return nil, err
			}
		}
		for _, list := range lists {
			if len(list) > 0 {
				stretches = append(stretches, stretch{pieces: cutPieces(bucket, list, s.config.BatchSize)})
			}
		}
	}
	return stretches, nil
}

// planBatch sends the first stretch, and small ones that follow it, as a batch.
func (s *Sorter) planBatch(ctx context.Context, stretches []stretch, send func(*Batch) error) (rest []stretch, err error) {
	batch, err := s.emptyBatch(ctx)
	if err != nil {
		return nil, err
	}
	batch.addPiece(stretches[0].pieces[0])
	for rest = stretches[1:]; len(rest) > 0 && rest[0].runs == nil; rest = rest[1:] {
		if batch.load.plus(rest[0].pieces[0].load).cost() > min(smallBatch, batch.size) {
			break
		}
		batch.addPiece(rest[0].pieces[0])
	}
	return rest, send(batch)
}

// sortIntoRuns gives runs to each stretch of several pieces: in memory while
// there is room, and few enough to be merged at once.
func (s *Sorter) sortIntoRuns(ctx context.Context, stretches []stretch) error {
	type job struct {
		piece []piece
		run   *Run
	}
	var jobs []job
	for i := range stretches {
		if large := &stretches[i]; len(large.pieces) > 1 {
			large.runs = make([]Run, len(large.pieces))
			for j := range large.pieces {
				jobs = append(jobs, job{large.pieces[j : j+1], &large.runs[j]})
			}
		}
	}
	var taken atomic.Int64
	err := flow.Each(ctx, len(s.buffers), func(ctx context.Context, worker int) error {
		buffer := s.buffers[worker]
		for i := taken.Add(1) - 1; i < int64(len(jobs)); i = taken.Add(1) - 1 {
			size := buffer.writer.bound(jobs[i].piece)
			memory, err := buffer.region.Alloc(int(size))
			if *jobs[i].run = (Run{store: memoryStore(memory)}); errors.Is(err, offheap.ErrFull) {
				*jobs[i].run, err = s.scratch.reserve(size)
			}
			if err != nil {
				return err
			}
			if err := buffer.writeRun(ctx, jobs[i].run, jobs[i].piece); err != nil {
				return err
			}
		}
		return nil
	})
	for i := 0; i < len(stretches) && err == nil; i++ {
		stretches[i].runs, err = s.reduce(ctx, stretches[i].runs)
	}
	return err
}
