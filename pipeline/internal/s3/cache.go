package s3

import (
	"context"
	"slices"
	"sync"
)

const (
	minSpan   = 64 << 10
	maxSpan   = 8 << 20
	maxAhead  = 6  // spans on their way for one run of reads
	staleSpan = 32 // A span is given up if it stays unread for this number of fetches.
)

// A span is the bytes of one request.
type span struct {
	start  int64
	data   []byte
	ready  chan struct{}
	filled bool

	within  extent
	streak  int // how many spans were read in a row before it
	read    int // bytes
	touched int // the cache's clock when it was last read
	waiters int
}

func (s *span) end() int64 { return s.start + int64(len(s.data)) }

// An extent is a range that no span reaches out of.
type extent struct {
	start, end int64
	spanSize   int // 0 unless it is expected
}

// A cache holds the spans of one object, and decides which to fetch and which to drop.
type cache struct {
	client   *Client
	object   Object
	spanSize int
	// The first failure ends ctx, and is the result of every later read.
	ctx     context.Context
	cancel  context.CancelCauseFunc
	fetches sync.WaitGroup

	mu       sync.Mutex
	spans    []*span // they do not overlap
	expected []extent
	room     int
	clock    int // counts fetches
}

func (c *cache) ReadAt(p []byte, offset int64) (n int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for n < len(p) {
		at := offset + int64(n)
		if c.ctx.Err() != nil {
			return n, context.Cause(c.ctx)
		}
		s := c.find(at)
		if s == nil {
			s = c.fetch(at, len(p)-n, true)
		}
		s.waiters++
		s.touched = c.clock
		c.fetchAhead(s)
		if !s.filled {
			c.mu.Unlock()
			<-s.ready
			c.mu.Lock()
		}
		if s.waiters--; s.filled {
			copied := copy(p[n:], s.data[at-s.start:])
			n, s.read = n+copied, s.read+copied
		}
	}
	return n, nil
}

func (c *cache) find(offset int64) *span {
	for _, s := range c.spans {
		if s.start <= offset && offset < s.end() {
			return s
		}
	}
	return nil
}

func (c *cache) extentOf(offset int64) extent {
	for _, e := range slices.Backward(c.expected) {
		if e.start <= offset && offset < e.end {
			return e
		}
	}
	return extent{end: c.object.Size}
}

func (c *cache) expect(ranges [][2]int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	size := max(minSpan, min(c.spanSize, 2*c.spanSize/max(1, len(ranges))))
	var extents []extent
	for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b [2]int64) int { return slices.Compare(a[:], b[:]) }) {
		start, end := max(0, r[0]), min(r[1], c.object.Size)
		switch last := len(extents) - 1; {
		case start >= end:
		case last >= 0 && extents[last].end == start && end-extents[last].start <= int64(size):
			extents[last].end = end // small neighbours share a request
		default:
			extents = append(extents, extent{start, end, size})
		}
	}
	c.expected = append(c.expected, extents...)
	for _, e := range extents {
		if c.ctx.Err() == nil && c.find(e.start) == nil {
			c.fetch(e.start, 0, false)
		}
	}
}

// fetchAhead fetches the spans that follow s. The longer the reads have gone in order, the more it fetches.
func (c *cache) fetchAhead(s *span) {
	ahead := min(2*s.streak, maxAhead)
	if s.within.spanSize > 0 {
		ahead = 1 // other ranges are read beside it
	}
	for ; ahead > 0 && s != nil && s.end() < s.within.end; ahead-- {
		next := c.find(s.end())
		if next == nil {
			next = c.fetch(s.end(), 0, false)
		}
		s = next
	}
}

// fetch begins a span at an offset that no span covers. It returns nil if there is no room, unless
// the span is needed now.
func (c *cache) fetch(offset int64, wanted int, needed bool) *span {
	s := &span{start: offset, within: c.extentOf(offset), ready: make(chan struct{})}
	size := max(minSpan, wanted)
	if before := c.find(offset - 1); before != nil {
		s.streak, size = before.streak+1, max(size, 4*len(before.data))
	}
	if s.within.spanSize > 0 {
		size = s.within.spanSize
	}
	end := min(offset+int64(min(size, c.spanSize)), s.within.end)
	for _, other := range c.spans {
		if other.start > offset {
			end = min(end, other.start)
		}
	}
	if s.data = c.allocate(int(end-offset), needed); s.data == nil {
		return nil
	}
	c.clock++
	s.touched, c.spans = c.clock, append(c.spans, s)
	c.fetches.Go(func() {
		defer close(s.ready)
		err := c.client.ReadRange(c.ctx, c.object, s.data, s.start)
		if err != nil {
			c.cancel(ReadFault(c.object.String(), err))
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		s.filled = err == nil
	})
	return s
}

// allocate drops spans to make room, and reuses the memory of a dropped span if it can.
func (c *cache) allocate(size int, needed bool) []byte {
	for c.room < size {
		i := c.leastWanted(needed)
		if i < 0 && !needed {
			return nil
		} else if i < 0 {
			break // All spans are being filled or read, so each reader adds at most one more span.
		}
		data := c.spans[i].data
		c.spans = slices.Delete(c.spans, i, i+1)
		if size <= cap(data) && cap(data) <= 2*size && c.room >= 0 {
			return data[:size]
		}
		c.room += cap(data)
	}
	c.room -= size
	return make([]byte, size)
}

// leastWanted returns the oldest span that is used up or stale. If there is none, it
// returns -1 or, when pressed, the span that was read longest ago.
func (c *cache) leastWanted(pressed bool) int {
	oldest := -1
	for i, s := range c.spans {
		switch {
		case !s.filled || s.waiters > 0:
		case s.read >= len(s.data) || c.clock-s.touched > staleSpan || c.isPassed(s):
			return i
		case pressed && (oldest < 0 || s.touched < c.spans[oldest].touched):
			oldest = i
		}
	}
	return oldest
}

// isPassed reports whether a run of reads, which may skip some bytes, has gone on to the next span.
func (c *cache) isPassed(s *span) bool {
	next := c.find(s.end())
	return s.within.spanSize == 0 && next != nil && next.read > 0
}
