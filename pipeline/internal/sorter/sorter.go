// Package sorter is an external merge sorter for byte strings.
//
// A record is a small bucket number and a key with no zero byte in it, and
// sorts by bucket, then by key. Whatever must travel with a record is simply
// the tail of its key. The sorter knows nothing of what keys mean.
//
// Each worker adds records to its own [Buffer], which files them by bucket as
// they come. A full buffer is sorted and spilled as a [Run]. [Sorter.Sorted]
// then cuts all records into key ranges of bounded size, and puts each range in
// order on whichever core is free: by radix sort if it comes from the buffers,
// through a loser tree if it comes from runs.
//
// A Buffer belongs to one goroutine at a time. Sorted is called once, after the
// last Add, and Close after every [Batch] is done with.
package sorter

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

// MaxBatchSize is the largest useful [Config.BatchSize].
const MaxBatchSize = 1 << offsetBits

// Config sizes a sorter. It takes Workers × BufferSize bytes for the records,
// and (Workers+1) × BatchSize to sort them in.
type Config struct {
	Buckets    int
	Workers    int
	BufferSize int // must hold the longest key
	BatchSize  int // counts each key and 16 bytes beside it
	BlockSize  int // of runs, counted likewise; 0 for the default
	FanIn      int // the most runs merged at once; 0 for as many as fit

	// Scratch creates the file for spilled runs. It is called at most once.
	Scratch func() (disk.File, error)
	// Spilled, if not nil, is told the size of each run that goes to disk.
	Spilled func(bytes int64)
}

// Sorter sorts the records added to its buffers.
type Sorter struct {
	config  Config
	buffers []*Buffer
	batches []*Batch
	free    flow.Pool[Batch]
	scratch *runFile
	spills  *runFile // where buffers spill: scratch, unless SpillTo was called

	spillDue atomic.Bool
	spilling atomic.Int32 // buffers at this moment

	mu   sync.Mutex
	runs []Run // spilled by the buffers
}

// New returns an empty sorter. It takes memory only as records come.
func New(config Config) *Sorter {
	if config.BlockSize == 0 {
		config.BlockSize = 16 << 10
	}
	s := &Sorter{
		config:  config,
		free:    make(flow.Pool[Batch], config.Workers+1),
		scratch: &runFile{open: config.Scratch},
	}
	s.spills = s.scratch
	for range cap(s.free) {
		batch := &Batch{pool: s.free, size: config.BatchSize}
		s.batches = append(s.batches, batch)
		s.free.Put(batch)
	}
	for worker := range config.Workers {
		s.buffers = append(s.buffers, newBuffer(s, s.batches[worker]))
	}
	return s
}

// Buffer returns the buffer of one worker.
func (s *Sorter) Buffer(worker int) *Buffer { return s.buffers[worker] }

// Len returns how many records were added. The buffers must be idle.
func (s *Sorter) Len() (count int64) {
	for _, run := range s.runs {
		count += run.Records
	}
	for _, buffer := range s.buffers {
		for bucket, open := range buffer.open {
			count += int64(open.count)
			for _, closed := range buffer.closed[bucket] {
				count += int64(closed.count)
			}
		}
	}
	return count
}

// SpillAll empties every buffer into runs, in parallel.
func (s *Sorter) SpillAll(ctx context.Context) error {
	defer s.spillDue.Store(false)
	return flow.Each(ctx, len(s.buffers), func(ctx context.Context, worker int) error {
		return s.buffers[worker].spill(ctx)
	})
}

// Sorted calls yield with all records, in order, a batch at a time. No batch is
// empty, and each must be released, from any goroutine, for more to come.
func (s *Sorter) Sorted(ctx context.Context, yield func(*Batch) error) error {
	if len(s.runs) == 0 {
		return s.sortBuffered(ctx, yield)
	}
	if err := s.SpillAll(ctx); err != nil {
		return err
	}
	for _, buffer := range s.buffers {
		buffer.region.Free()
	}
	runs, err := s.reduce(ctx, s.runs)
	if err != nil {
		return err
	}
	return s.merge(ctx, runs, yield)
}

// A planner fills batches with ascending key ranges, and sends them off.
type planner func(ctx context.Context, send func(*Batch) error) error

// sortBatches puts each planned batch in order on the next free core.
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

// Close frees the sorter's memory and its scratch file.
func (s *Sorter) Close() {
	for _, buffer := range s.buffers {
		buffer.region.Free()
	}
	for _, batch := range s.batches {
		batch.free()
	}
	s.scratch.close()
}
