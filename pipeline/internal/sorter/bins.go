package sorter

import (
	"context"
	"sync/atomic"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

// binByFirstByte divides a bucket that is too large to sort at once into one bin for
// each first byte. The bins can then be sorted separately, which costs far less than
// a merge. It returns the extents of each bin, in order. If too few first bytes are
// in use, or too little memory is free, it returns the bucket as one list.
func (s *Sorter) binByFirstByte(ctx context.Context, extents []extent) ([][]extent, error) {
	size := s.maxExtent()
	if !s.worthBinning(extents, size) {
		return [][]extent{extents}, nil
	}
	binners := make([]binner, len(s.buffers))
	var taken atomic.Int64
	err := flow.Each(ctx, len(binners), func(ctx context.Context, worker int) error {
		b := &binners[worker]
		b.buffer, b.size = s.buffers[worker], size
		for i := taken.Add(1) - 1; i < int64(len(extents)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
			if err := b.add(extents[i]); err != nil {
				return err
			}
		}
		return context.Cause(ctx)
	})
	lists := make([][]extent, 256)
	for first := range lists {
		for worker := range binners {
			lists[first] = append(lists[first], binners[worker].closed[first]...)
			if binners[worker].open[first].count > 0 {
				lists[first] = append(lists[first], binners[worker].open[first])
			}
		}
	}
	return lists, err
}

func (s *Sorter) worthBinning(extents []extent, size int) bool {
	bytes := 0
	for _, e := range extents {
		bytes += len(e.keys)
	}
	// Allow for the worst case: one worker takes all extents, reuses none, and leaves
	// each new extent half empty.
	for _, buffer := range s.buffers {
		if buffer.region.Limit-buffer.region.Used() < 3*bytes+512*size {
			return false
		}
	}
	return varyInFirstByte(extents)
}

// A binner is one worker's state in binByFirstByte. It reuses the extents that it
// has emptied, which saves both memory and page faults.
type binner struct {
	buffer  *Buffer
	size    int
	open    [256]extent
	closed  [256][]extent
	emptied [][]byte
}

func (b *binner) add(from extent) error {
	for at := 0; at < len(from.keys); {
		start, end := keyBounds(from.keys, at)
		first := firstByte(from.keys[start:end])
		to := &b.open[first]
		if cap(to.keys)-len(to.keys) < end-at {
			if err := b.openExtent(first, end-at); err != nil {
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

func (b *binner) openExtent(first byte, need int) (err error) {
	if b.open[first].count > 0 {
		b.closed[first] = append(b.closed[first], b.open[first])
	}
	var memory []byte
	if last := len(b.emptied) - 1; last >= 0 && need <= b.size {
		memory, b.emptied = b.emptied[last], b.emptied[:last]
	} else {
		memory, err = b.buffer.region.Alloc(max(b.size, need))
	}
	b.open[first] = extent{keys: memory[:0]}
	return err
}
