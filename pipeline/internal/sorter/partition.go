package sorter

import (
	"context"
	"sync/atomic"

	"github.com/showdown/showdown/pipeline/internal/flow"
)

// partition takes the radix sort's next step on a bucket that is too large to
// sort at once: it parts the keys by their first byte, which costs far less
// than merging them. It returns the lists of extents in order, or just the
// one if too few first bytes are in use, or too little memory is free.
func (s *Sorter) partition(ctx context.Context, extents []extent) ([][]extent, error) {
	size := s.maxExtent()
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
	bytes := 0
	for _, e := range extents {
		bytes += len(e.keys)
	}
	// Any one worker might take all extents, reuse none, and leave each half empty.
	for _, buffer := range s.buffers {
		if buffer.region.Limit-buffer.region.Used() < 3*bytes+512*size {
			return false
		}
	}
	return varyInFirstByte(extents)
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
	for at := 0; at < len(from.keys); {
		start, end := keyBounds(from.keys, at)
		first := firstByte(from.keys[start:end])
		to := &p.open[first]
		if cap(to.keys)-len(to.keys) < end-at {
			if err := p.extend(first, end-at); err != nil {
				return err
			}
		}
		to.keys = to.keys[:len(appendShort(to.keys, from.keys[at:end]))]
		at = end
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
