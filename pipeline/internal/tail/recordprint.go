package tail

import (
	"slices"
)

// endRecords is how many records at each end of a file are known one by one. It covers a full deal.
const endRecords = 16

// A recordPrint stands, in a fixed size, for the records that a file has given. It tells a file
// that was saved again with more records from one that was corrected, and from a new one.
type recordPrint struct {
	First  []uint32 `json:"first,omitempty"` // hashes
	Middle stretch  `json:"middle,omitzero"`
	Last   []uint32 `json:"last,omitempty"`
}

// A stretch is records that follow one another.
type stretch struct {
	Count int64  `json:"count"`
	First uint32 `json:"first"`
	Sum   uint64 `json:"sum"` // of the hashes
}

func (s *stretch) add(hash uint32) {
	if s.Count == 0 {
		s.First = hash
	}
	s.Count, s.Sum = s.Count+1, s.Sum+uint64(hash)
}

// add makes new slices, since a checkpoint may be saving the old ones.
func (p *recordPrint) add(hashes []uint32) {
	room := min(endRecords-len(p.First), len(hashes))
	last := slices.Concat(p.Last, hashes[room:])
	extra := max(0, len(last)-endRecords)
	for _, hash := range last[:extra] {
		p.Middle.add(hash)
	}
	p.First, p.Last = slices.Concat(p.First, hashes[:room]), slices.Clone(last[extra:])
}

func (p *recordPrint) clone() *recordPrint {
	if p == nil {
		return nil
	}
	return new(*p)
}

func (p *recordPrint) whole() stretch {
	all := p.Middle
	for _, hash := range slices.Concat(p.First, p.Last) {
		all.add(hash)
	}
	return all
}

// A comparison looks for the records of a print among the records of a file.
type comparison struct {
	old  *recordPrint
	ends []uint32 // of the old
	seen stretch  // the file so far

	found     map[uint32]bool // by the hashes of the ends
	starts    []stretch       // the file before each place where the middle may begin
	hasMiddle bool

	previous uint32
	early    int // how many of the file's first records are among the old first
	pairs    int // how many neighbours in the file were neighbours in the ends
}

func newComparison(old *recordPrint) *comparison {
	c := &comparison{old: old, ends: slices.Concat(old.First, old.Last), found: make(map[uint32]bool), hasMiddle: old.Middle.Count == 0}
	for _, hash := range c.ends {
		c.found[hash] = false
	}
	return c
}

func (c *comparison) add(hashes []uint32) {
	const mostStarts = 1024
	for _, hash := range hashes {
		if hash == c.old.Middle.First && !c.hasMiddle && len(c.starts) < mostStarts {
			c.starts = append(c.starts, c.seen)
		}
		if _, isEnd := c.found[hash]; isEnd {
			c.addEnd(hash)
		}
		c.seen.add(hash)
		if c.previous = hash; len(c.starts) > 0 && c.seen.Count-c.starts[0].Count == c.old.Middle.Count {
			c.hasMiddle = c.hasMiddle || c.seen.Sum-c.starts[0].Sum == c.old.Middle.Sum
			c.starts = c.starts[1:]
		}
	}
}

func (c *comparison) addEnd(hash uint32) {
	c.found[hash] = true
	at := slices.Index(c.ends, hash)
	if at < len(c.old.First) && c.seen.Count < 3*endRecords {
		c.early++
	}
	if at > 0 && c.ends[at-1] == c.previous {
		c.pairs++
	}
}

// hasAll reports whether the file is known to have every old record: in another order,
// or with others added near its ends.
func (c *comparison) hasAll() bool {
	if old := c.old.whole(); old.Count == c.seen.Count && old.Sum == c.seen.Sum {
		return true
	}
	return c.hasMiddle && !slices.ContainsFunc(c.ends, func(hash uint32) bool { return !c.found[hash] })
}

// hasMost reports whether the file has more of the old records than chance explains. One record
// proves little, since a player can hold one hand twice.
func (c *comparison) hasMost() bool {
	const enoughPairs = 3
	return c.pairs >= enoughPairs || c.old.Middle.Count > 0 && c.hasMiddle || c.early > 1 && 2*c.early >= len(c.old.First)
}

// beginsAlike reports whether at least half of the first records, of the file or of the print, are shared.
func (c *comparison) beginsAlike() bool {
	return c.early > 0 && int64(2*c.early) >= min(int64(len(c.old.First)), c.seen.Count)
}
