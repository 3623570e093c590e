package equity

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sync"
)

// A Cache remembers the counts of known hands before the flop, for all spots that differ from
// them only by suits. Several goroutines can share one.
type Cache struct {
	mu     sync.Mutex
	counts map[string][]counted
	room   int
}

// NewCache returns a cache that takes about that many bytes. All pairs of hold'em hands take about 24 MiB.
func NewCache(size int) *Cache { return &Cache{counts: make(map[string][]counted), room: size} }

// count returns the counts of the worker's hands. It calls count unless it has them. The cache may be nil.
func (c *Cache) count(w *worker, count func() []counted) []counted {
	if c == nil {
		return count()
	}
	key := w.cacheKey()
	c.mu.Lock()
	counts, found := c.counts[key]
	c.mu.Unlock()
	if !found {
		counts = count()
		c.put(key, counts)
	}
	return counts
}

func (c *Cache) put(key string, counts []counted) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, found := c.counts[key]; found {
		return
	}
	c.counts[key], c.room = counts, c.room-sizeOf(key, counts)
	for old, counts := range c.counts { // in a random order
		if c.room >= 0 {
			break
		}
		c.room += sizeOf(old, counts)
		delete(c.counts, old)
	}
}

func sizeOf(key string, counts []counted) int {
	const entrySize, countedSize = 96, 24
	return entrySize + len(key) + cap(counts)*countedSize + len(counts)*len(counts[0].outcome)
}

// cacheKey describes each suit by its ranks in each hand and among the dead cards. Sorting the descriptions forgets the suits' names.
func (w *worker) cacheKey() string {
	var suits [suitCount][]byte
	for suit := range suits {
		suits[suit] = binary.LittleEndian.AppendUint16(make([]byte, 0, 2+2*len(w.hands)), ranksIn(w.dead.Bits(), suit))
		for _, hand := range w.hands {
			suits[suit] = binary.LittleEndian.AppendUint16(suits[suit], ranksIn(hand.Bits(), suit))
		}
	}
	slices.SortFunc(suits[:], bytes.Compare)
	key := append(append(w.key[:0], nameOf(w.game)...), 0, byte(len(w.hands)))
	for _, suit := range suits {
		key = append(key, suit...)
	}
	for _, p := range w.pots {
		key = binary.LittleEndian.AppendUint32(key, uint32(p.players))
	}
	w.key = key
	return string(key)
}
