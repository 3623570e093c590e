package sorter

import (
	"context"
	"slices"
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
	// LendBuffers, if not nil, gives the memory of the buffers to the heap while runs are merged.
	LendBuffers func() (takeBack func())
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
	spilling atomic.Int32 // how many buffers are spilling now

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

// MakeRoom comes before Sorted, and leaves half of the sorter's memory to another sorter. It spills unless
// the records are so few that they can be sorted within the other half.
func (s *Sorter) MakeRoom(ctx context.Context) error {
	if slices.ContainsFunc(s.buffers, func(b *Buffer) bool { return b.region.Used() > b.region.Limit/8 }) {
		return s.SpillAll(ctx)
	}
	return nil
}

// SpillAll empties every buffer into runs, in parallel.
func (s *Sorter) SpillAll(ctx context.Context) error {
	defer s.spillDue.Store(false)
	return flow.Each(ctx, len(s.buffers), func(ctx context.Context, worker int) error {
		return s.buffers[worker].spill(ctx)
	})
}

func (s *Sorter) emptyBatch(ctx context.Context) (*Batch, error) {
	batch, err := s.free.Get(ctx)
	if err == nil {
		batch.reset()
	}
	return batch, err
}

func (s *Sorter) finishRun(w *runWriter) error {
	if err := w.flush(); err != nil {
		return err
	}
	file, onDisk := w.run.store.(disk.File)
	if s.spills.durable && file == s.spills.file {
		disk.StartWriteBack(file, w.run.Offset, w.run.Size)
	}
	if onDisk && s.config.Spilled != nil {
		s.config.Spilled(w.run.Size)
	}
	return nil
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
