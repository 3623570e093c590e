package sorter

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
)

const (
	writeSize = 256 << 10
	// minPrefix is the shortest shared prefix that a block stores only once. A shorter
	// prefix saves too little to be worth restoring.
	minPrefix = 4
)

// A runWriter encodes sorted batches as the blocks of a run.
type runWriter struct {
	blockSize int
	run       *Run
	pending   []byte
}

// maxSize returns the most bytes that a run of these segments can take.
func (w *runWriter) maxSize(segments []segment) (size int64) {
	for _, segment := range segments {
		size += int64(segment.bytes + headerSize*(segment.cost()/w.blockSize+1))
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

// appendBlock encodes one block from the first refs, and returns how many it used.
func (w *runWriter) appendBlock(batch *Batch, bucket int, refs []ref) int {
	start := len(w.pending)
	w.pending = slices.Grow(w.pending, headerSize+w.blockSize+shortKey)[:start+headerSize]
	header := blockHeader{bucket: bucket}
	w.pending, header.count = appendKeys(w.pending, batch.keys, refs, w.blockSize)
	block := w.pending[start:]
	first, last := batch.key(refs[0]), batch.key(refs[header.count-1])
	header.keyBytes = len(block) - headerSize
	if shared := column.SharedLength(first, last); shared >= minPrefix && header.count > 1 {
		header.prefix = shared
		block = append(block[:headerSize], first[:shared]...)
		for _, ref := range refs[:header.count] {
			rest := batch.key(ref)[shared:]
			block = column.AppendShort(appendLength(block, len(rest)), rest)
		}
	}
	header.last = len(block) - storedSize(len(last)-header.prefix)
	header.size = len(block)
	header.seal(block)
	w.pending = w.pending[:start+len(block)]

	w.run.Records += int64(header.count)
	w.run.KeyBytes += int64(header.keyBytes)
	w.run.Blocks++
	w.run.MaxBlock = max(w.run.MaxBlock, header.footprint().cost())
	return header.count
}

// appendKeys copies keys until their cost reaches limit, and returns their count.
func appendKeys(dst, keys []byte, refs []ref, limit int) (grown []byte, count int) {
	for ; count < len(refs) && limit > 0; count++ {
		offset := int(refs[count] & offsetMask)
		_, end := keyBounds(keys, offset)
		dst = column.AppendShort(dst, keys[offset:end])
		limit -= footprint{end - offset, 1}.cost()
	}
	return dst, count
}

func (w *runWriter) flush() error {
	n, err := w.run.store.WriteAt(w.pending, w.run.Offset+w.run.Size)
	w.run.Size += int64(n)
	if w.pending = w.pending[:0]; cap(w.pending) > 2*writeSize { // it has held a long key
		w.pending = nil
	}
	return err
}
