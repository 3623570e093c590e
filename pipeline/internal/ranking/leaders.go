package ranking

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/key"
)

// Compare orders the records of one group.
func Compare(a, b key.Record) int {
	return cmp.Or(cmp.Compare(a.Class, b.Class), bytes.Compare(a.Fields, b.Fields))
}

// leaders keeps, on the heap, the best few records of one group.
type leaders struct {
	limit   int
	records []key.Record
	bytes   int
	// last is the last of the best once there are enough. Only better ones count.
	last *key.Record
}

const recordOverhead = 64

// offer copies a record if it may be among the best.
func (l *leaders) offer(r *key.Record) {
	if l.last != nil && (r.Class > l.last.Class || r.Class == l.last.Class && bytes.Compare(r.Fields, l.last.Fields) >= 0) {
		return
	}
	l.records = append(l.records, key.Record{Class: r.Class, Fields: bytes.Clone(r.Fields)})
	l.bytes += recordOverhead + len(r.Fields)
	if len(l.records)/2 >= l.limit {
		l.best()
	}
}

// best returns the leaders in order, and forgets the rest.
func (l *leaders) best() []key.Record {
	slices.SortFunc(l.records, Compare)
	if len(l.records) >= l.limit {
		l.records = slices.Delete(l.records, l.limit, len(l.records))
		l.last = new(l.records[l.limit-1])
	}
	l.bytes = 0
	for _, r := range l.records {
		l.bytes += recordOverhead + len(r.Fields)
	}
	return l.records
}
