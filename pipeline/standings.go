package pipeline

import (
	"bytes"
	"sort"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
)

// The ways to number tied places.
const (
	competition = "competition" // 1 2 2 4
	dense       = "dense"       // 1 2 2 3
	ordinal     = "ordinal"     // 1 2 3 4
)

// A standing is all that the place of a row needs to know of the rows above it.
type standing struct {
	Group []byte       `json:"group"`
	Class engine.Class `json:"class"` // 0 before the first row
	Rows  int64        `json:"rows"`  // of the group so far
	Ahead int64        `json:"ahead"` // of those, the ones with a better class
	Ties  int64        `json:"ties"`  // the classes of the group so far
}

// pass moves over so many rows of one group and class.
func (s *standing) pass(group []byte, class engine.Class, rows int64) {
	if len(group)+len(s.Group) > 0 && !bytes.Equal(group, s.Group) {
		*s = standing{Group: append(s.Group[:0], group...)}
	}
	if class != s.Class {
		s.Class, s.Ahead = class, s.Rows
		s.Ties++
	}
	s.Rows += rows
}

func (s *standing) set(other *standing) {
	group := append(s.Group[:0], other.Group...)
	*s = *other
	s.Group = group
}

// passAll moves over sorted rows without looking at each: only the last group
// matters, and in it only where the class changes. That keeps this step, which
// cannot run in parallel, short.
func (s *standing) passAll(count int, row func(i int) codec.Record) {
	group := row(count - 1).Group
	start := sort.Search(count, func(i int) bool { return bytes.Equal(row(i).Group, group) })
	for start < count {
		class := row(start).Class
		tied := sort.Search(count-start, func(i int) bool { return row(start+i).Class != class })
		s.pass(group, class, int64(tied))
		start += tied
	}
}

// placing is the rule for numbering rows and cutting the ranking off.
type placing struct {
	ties     string
	top      int64
	withTies bool
	unseen   bool // no place is shown, and no row is cut
}

func (c *Config) placing() placing {
	return placing{c.Ties, c.Top, c.WithTies, c.Format == "names" && c.Top == 0}
}

// apply numbers sorted records that follow a standing, and returns those to be
// shown.
func (p placing) apply(s *standing, records []codec.Record) []codec.Record {
	if p.unseen {
		return records
	}
	isDense, isOrdinal := p.ties == dense, p.ties == ordinal
	kept := 0
	for i := range records {
		r := &records[i]
		if r.Class == s.Class && r.Group == nil {
			s.Rows++
		} else {
			s.pass(r.Group, r.Class, 1)
		}
		switch {
		case p.top > 0 && s.Rows > p.top && (!p.withTies || s.Ahead >= p.top):
			continue
		case isDense:
			r.Place = s.Ties
		case isOrdinal:
			r.Place = s.Rows
		default:
			r.Place = s.Ahead + 1
		}
		if kept != i {
			records[kept] = *r
		}
		kept++
	}
	return records[:kept]
}
