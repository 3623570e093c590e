package sorter

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

// bin divides a bucket that is too large to sort at once into bins, each for one range of keys. The bins can then be sorted
// separately, which costs far less than a merge. It returns the extents of each bin, in order. If the keys are too
// much alike, or too little memory is free, it returns the bucket as one list.
func (s *Sorter) bin(ctx context.Context, extents []extent) ([][]extent, error) {
	size := s.maxExtent()
	shares := s.binShares(extents, size)
	if shares == nil {
		return [][]extent{extents}, nil
	}
	ranges := newSplitters(extents)
	if ranges.count < enoughBins {
		return [][]extent{extents}, nil
	}
	binners := make([]binner, len(s.buffers))
	var taken atomic.Int64
	err := flow.Each(ctx, len(binners), func(ctx context.Context, worker int) error {
		b := &binners[worker]
		b.buffer, b.size, b.ranges = s.buffers[worker], size, ranges
		for share := shares[worker]; share > 0 && ctx.Err() == nil; {
			i := taken.Add(1) - 1
			if i >= int64(len(extents)) {
				break
			}
			share -= len(extents[i].keys)
			if err := b.add(extents[i]); err != nil {
				return err
			}
		}
		return context.Cause(ctx)
	})
	lists := make([][]extent, maxBins)
	for bin := range lists {
		for worker := range binners {
			lists[bin] = append(lists[bin], binners[worker].closed[bin]...)
			if binners[worker].open[bin].count > 0 {
				lists[bin] = append(lists[bin], binners[worker].open[bin])
			}
		}
	}
	return lists, err
}

// binShares returns how many bytes of keys each worker has room to bin, or nil if together they have too little.
func (s *Sorter) binShares(extents []extent, size int) (shares []int) {
	unshared, largest := 0, 0
	for _, e := range extents {
		unshared, largest = unshared+len(e.keys), max(largest, len(e.keys))
	}
	// Allow for the worst case: a worker reuses no extent, leaves each new extent half empty, and overshoots its share.
	for _, buffer := range s.buffers {
		share := max(0, (buffer.region.Limit-buffer.region.Used()-2*maxBins*size)/3-largest)
		shares, unshared = append(shares, share), unshared-share
	}
	if unshared > 0 {
		return nil
	}
	return shares
}

// A binner is one worker's state in [Sorter.bin]. It reuses the extents that it
// has emptied, which saves both memory and page faults.
type binner struct {
	buffer  *Buffer
	ranges  *splitters
	size    int
	open    [maxBins]extent
	closed  [maxBins][]extent
	emptied [][]byte
	bins    []uint8
	words   []uint64
}

func (b *binner) add(from extent) error {
	b.bins, b.words = b.ranges.binsOf(b.bins, b.words, from)
	if bin := b.bins[0]; !slices.ContainsFunc(b.bins, func(other uint8) bool { return other != bin }) { // as is usual for input that is in order
		b.closed[bin] = append(b.closed[bin], from)
		return nil
	}
	at := 0
	for _, bin := range b.bins {
		_, end := keyBounds(from.keys, at)
		to := &b.open[bin]
		if cap(to.keys)-len(to.keys) < end-at {
			if err := b.openExtent(bin, end-at); err != nil {
				return err
			}
		}
		to.keys = to.keys[:len(column.AppendShort(to.keys, from.keys[at:end]))]
		at = end
		to.count++
	}
	if cap(from.keys) == b.size {
		b.emptied = append(b.emptied, from.keys)
	}
	return nil
}

func (b *binner) openExtent(bin uint8, need int) (err error) {
	if b.open[bin].count > 0 {
		b.closed[bin] = append(b.closed[bin], b.open[bin])
	}
	var memory []byte
	if last := len(b.emptied) - 1; last >= 0 && need <= b.size {
		memory, b.emptied = b.emptied[last], b.emptied[:last]
	} else {
		memory, err = b.buffer.region.Alloc(max(b.size, need))
	}
	b.open[bin] = extent{keys: memory[:0]}
	return err
}
