package sorter

import (
	"context"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/flow"
)

// maxExtent is the size that a bucket's extents grow to.
const maxExtent = 32 << 10

// partition takes the radix sort's next step on a bucket that is too large to
// sort at once: it parts the keys by their first byte, which costs far less
// than merging them. It returns the lists of extents in order, or just the
// one if too few first bytes are in use, or too little memory is free.
func (s *Sorter) partition(ctx context.Context, extents []extent) ([][]extent, error) {
	size := min(maxExtent, s.config.BatchSize/32)
	if !s.worthPartitioning(extents, size) {
		return [][]extent{extents}, nil
	}
	parters := make([]parter, len(s.buffers))
	var taken atomic.Int64
	err := flow.Each(ctx, len(parters), func(ctx context.Context, worker int) error {
		p := &parters[worker]
		p.buffer, p.size = s.buffers[worker], size
		for i := taken.Add(1) - 1; i < int64(len(extents)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
			if err := p.part(extents[i]); err != nil {
				return err
			}
		}
		return context.Cause(ctx)
	})
	lists := make([][]extent, 256)
	for first := range lists {
		for worker := range parters {
			if lists[first] = append(lists[first], parters[worker].closed[first]...); parters[worker].open[first].count > 0 {
				lists[first] = append(lists[first], parters[worker].open[first])
			}
		}
	}
	return lists, err
}

func (s *Sorter) worthPartitioning(extents []extent, size int) bool {
	const enough = 8
	var seen [256]bool
	different, bytes := 0, 0
	for _, e := range extents {
		if first := firstByte(keyAt(e.keys, 0)); !seen[first] {
			seen[first] = true
			different++
		}
		bytes += len(e.keys)
	}
	// Any one worker might take all extents, reuse none, and leave each half empty.
	for _, buffer := range s.buffers {
		if buffer.region.Limit-buffer.region.Used() < 3*bytes+512*size {
			return false
		}
	}
	return different >= enough
}

func firstByte(key []byte) byte {
	if len(key) == 0 {
		return 0
	}
	return key[0]
}

// A parter is one worker's share of a partition. It fills the extents that it
// has emptied, which spares both memory and page faults.
type parter struct {
	buffer  *Buffer
	size    int
	open    [256]extent
	closed  [256][]extent
	emptied [][]byte
}

func (p *parter) part(from extent) error {
	for start, end := 0, 0; end < len(from.keys); {
		start, end = keyBounds(from.keys, end)
		key := from.keys[start:end]
		to := &p.open[firstByte(key)]
		if cap(to.keys)-len(to.keys) < storedSize(len(key)) {
			if err := p.extend(firstByte(key), storedSize(len(key))); err != nil {
				return err
			}
		}
		to.keys = to.keys[:len(appendKey(to.keys, key))]
		to.count++
	}
	if cap(from.keys) == p.size {
		p.emptied = append(p.emptied, from.keys)
	}
	return nil
}

func (p *parter) extend(first byte, need int) (err error) {
	if p.open[first].count > 0 {
		p.closed[first] = append(p.closed[first], p.open[first])
	}
	var memory []byte
	if last := len(p.emptied) - 1; last >= 0 && need <= p.size {
		memory, p.emptied = p.emptied[last], p.emptied[:last]
	} else {
		memory, err = p.buffer.region.Alloc(max(p.size, need))
	}
	p.open[first] = extent{keys: memory[:0]}
	return err
}
