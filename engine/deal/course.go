package deal

import (
	"encoding/binary"
	"slices"
	"sort"
)

// A Course is a player's results over time, in a bounded number of bytes. It adds up the deals in periods of
// one length, which doubles whenever too many periods have a deal. So the order in which courses are joined does not
// matter. The zero value has no deals. Checkpoints store these bytes.
//
// The first byte is how often the length has doubled from one second. The starts of the first and last deals follow, and then the periods in order.
type Course []byte

// A Period is a player's deals in one stretch of time.
type Period struct {
	// Start is in seconds since 1970.
	Start, Deals     int64
	Net, ExpectedNet Amount
}

const (
	maxPeriods           = 128
	headSize, periodSize = 17, 32
)

// AppendCourse appends a course of one period, which is a second long.
func AppendCourse(dst []byte, p Period) []byte {
	return p.append(appendNumbers(append(dst, 0), p.Start, p.Start))
}

func (p Period) append(dst []byte) []byte {
	return appendNumbers(dst, p.Start, p.Deals, int64(p.Net), int64(p.ExpectedNet))
}

func appendNumbers(dst []byte, numbers ...int64) []byte {
	for _, number := range numbers {
		dst = binary.LittleEndian.AppendUint64(dst, uint64(number))
	}
	return dst
}

func (c Course) numberAt(offset int) int64 { return int64(binary.LittleEndian.Uint64(c[offset:])) }

// Span returns the starts of the first and the last deal. The course must have some.
func (c Course) Span() (first, last int64) { return c.numberAt(1), c.numberAt(9) }

// Len returns the number of periods.
func (c Course) Len() int { return len(c) / periodSize }

// At returns a period.
func (c Course) At(index int) Period {
	at := headSize + periodSize*index
	return Period{c.numberAt(at), c.numberAt(at + 8), Amount(c.numberAt(at + 16)), Amount(c.numberAt(at + 24))}
}

// Join adds the deals of another course. It may change the course in place.
func (c Course) Join(other Course) Course {
	if len(c) == 0 || len(other) == 0 {
		return append(c, other...)
	}
	first, last := c.Span()
	otherFirst, otherLast := other.Span()
	appendNumbers(c[:1], min(first, otherFirst), max(last, otherLast))
	for c[0] < other[0] {
		c = c.doubled()
	}
	for i := range other.Len() {
		for c = c.add(other.At(i)); c.Len() > maxPeriods; {
			c = c.doubled()
		}
	}
	return c
}

func (c Course) add(p Period) Course {
	p.Start = p.Start >> c[0] << c[0]
	index := sort.Search(c.Len(), func(i int) bool { return c.At(i).Start >= p.Start })
	offset := headSize + periodSize*index
	if index == c.Len() || c.At(index).Start != p.Start {
		c = slices.Insert(c, offset, make([]byte, periodSize)...)
	}
	before := c.At(index)
	Period{p.Start, before.Deals + p.Deals, before.Net + p.Net, before.ExpectedNet + p.ExpectedNet}.append(c[:offset])
	return c
}

func (c Course) doubled() Course {
	longer := append(make(Course, 0, len(c)), c[:headSize]...)
	longer[0]++
	for i := range c.Len() {
		longer = longer.add(c.At(i))
	}
	return longer
}
