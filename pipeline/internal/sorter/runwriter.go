package sorter

import "slices"

const (
	writeSize = 256 << 10
	// minPrefix is the shortest shared prefix that is worth putting back.
	minPrefix = 4
)

// A runWriter encodes sorted batches as the blocks of a run.
type runWriter struct {
	blockSize int
	run       *Run
	pending   []byte
}

// bound returns the most bytes that a run of these pieces can take.
func (w *runWriter) bound(pieces []piece) (size int64) {
	for _, piece := range pieces {
		size += int64(piece.bytes + headerSize*(piece.cost()/w.blockSize+1))
	}
	return size
}

func (w *runWriter) start(run *Run) { w.run, w.pending = run, w.pending[:0] }

func (w *runWriter) write(batch *Batch) error {
	start := 0
	for _, span := range batch.spans {
		for start < span.end {
			start += w.appendBlock(batch, span.bucket, batch.refs[start:span.end])
			if len(w.pending) >= writeSize {
				if err := w.flush(); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// appendBlock encodes one block from the first refs, and says how many it took.
func (w *runWriter) appendBlock(batch *Batch, bucket int, refs []ref) int {
	var taken load
	batch.warm(refs[:min(len(refs), w.blockSize/24)])
	for taken.count < len(refs) && taken.cost() < w.blockSize {
		taken = taken.plus(load{storedSize(len(batch.key(refs[taken.count]))), 1})
	}
	first, last := batch.key(refs[0]), batch.key(refs[taken.count-1])
	header := blockHeader{bucket: bucket, count: taken.count, keyBytes: taken.bytes}
	if shared := sharedLength(first, last); shared >= minPrefix && taken.count > 1 {
		header.prefix = shared
	}

	w.pending = slices.Grow(w.pending, headerSize+taken.bytes+shortKey)
	block := append(w.pending[len(w.pending):][:headerSize], first[:header.prefix]...)
	for _, ref := range refs[:taken.count] {
		header.last = len(block)
		block = appendKey(block, batch.key(ref)[header.prefix:])
	}
	header.size = len(block)
	header.seal(block)
	w.pending = w.pending[:len(w.pending)+len(block)]

	w.run.Records += int64(taken.count)
	w.run.KeyBytes += int64(taken.bytes)
	w.run.Blocks++
	w.run.MaxBlock = max(w.run.MaxBlock, header.load().cost())
	return taken.count
}

func (w *runWriter) flush() error {
	n, err := w.run.store.WriteAt(w.pending, w.run.Offset+w.run.Size)
	w.run.Size += int64(n)
	w.pending = w.pending[:0]
	return err
}
