package pipeline

import (
	"os"
	"runtime/debug"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

const (
	mib       = 1 << 20
	minMemory = 64 * mib

	programSize   = 14 * mib // the pages of the binary that a ranking touches
	runtimeSize   = 6 * mib
	minCodecSize  = 10 * mib
	workerHeap    = 2 * mib // chunks on the way in, and pieces on the way out
	minWorkerSize = workerHeap + 10*mib
)

// A budget shares out Config.Memory. The sorter's share lies outside the Go
// heap and is exact. All else is on the heap, whose limit is their sum.
type budget struct {
	workers int
	heap    int64
	// codec is for whichever needs it at the time: a decompressor while reading,
	// a compressor while writing.
	codec int

	chunkSize  int
	pieceSize  int
	bufferSize int
	batchSize  int
	blockSize  int // 0 for the sorter's own choice
	fanIn      int // likewise

	checkpointEach time.Duration
}

func newBudget(memory int64, workers int) budget {
	b := budget{codec: int(max(minCodecSize, memory/8)), chunkSize: 256 << 10, pieceSize: 256 << 10}
	shared := runtimeSize + int64(b.codec) + memory/256 // the last is the sorter's bookkeeping
	b.workers = min(workers, int((memory-programSize-shared)/minWorkerSize))
	b.heap = shared + int64(b.workers)*workerHeap

	sorting := int(memory - programSize - b.heap)
	b.batchSize = min(sorting/4/(b.workers+1), sorter.MaxBatchSize)
	b.bufferSize = (sorting - b.batchSize*(b.workers+1)) / b.workers
	return b
}

func (c *Config) budget() budget {
	b := newBudget(c.Memory, c.Workers)
	b.checkpointEach = checkpointInterval
	if c.BestPerPlayer {
		b.bufferSize, b.batchSize = b.bufferSize/2, b.batchSize/2 // for each of two sorters
	}
	if c.Follow {
		b.heap = c.Memory - programSize // there is no sorter
	}
	if c.resize != nil {
		c.resize(&b)
	}
	return b
}

// tight reports whether the heap is too small to trade any of it for speed.
func (b budget) tight() bool { return b.heap < int64(b.workers)*64*mib }

// pieces is how many may be on their way out. More ride out a slow write.
func (b budget) pieces() int {
	if b.tight() {
		return 3 * b.workers
	}
	return flow.Lead * b.workers
}

func (b budget) tellRuntime() {
	debug.SetMemoryLimit(b.heap)
	if !b.tight() && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400) // a small job then ends before its first collection
	}
}

// defaultMemory is a quarter of the lower of the host's and the cgroup's.
func defaultMemory() int64 { return quarterOfLeast(memlimit.FromSystem, memlimit.FromCgroup) }

func quarterOfLeast(limits ...memlimit.Provider) int64 {
	var least uint64
	for _, limit := range limits {
		if size, err := limit(); err == nil && size > 0 && (least == 0 || size < least) {
			least = size
		}
	}
	return max(minMemory, int64(least/4))
}
