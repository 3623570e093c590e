package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
)

// leaders keeps the best few records that it is offered.
type leaders struct {
	limit     int
	perPlayer bool // keep only the best record of each name
	records   []codec.Record
	bytes     int
	// bar is the last of the best once there are enough. Only better ones count.
	bar *codec.Record
}

func compareRecords(a, b codec.Record) int {
	return cmp.Or(cmp.Compare(a.Class, b.Class), bytes.Compare(a.Fields, b.Fields))
}

const recordOverhead = 64

func (l *leaders) offer(r *codec.Record) {
	if l.bar != nil && (r.Class > l.bar.Class || r.Class == l.bar.Class && bytes.Compare(r.Fields, l.bar.Fields) >= 0) {
		return
	}
	l.records = append(l.records, codec.Record{Class: r.Class, Fields: bytes.Clone(r.Fields)})
	l.bytes += recordOverhead + len(r.Fields)
	if len(l.records)/2 >= l.limit {
		l.best()
	}
}

// best returns the leaders in order, and forgets the rest.
func (l *leaders) best() []codec.Record {
	slices.SortFunc(l.records, compareRecords)
	if l.perPlayer {
		seen := make(map[string]bool)
		l.records = slices.DeleteFunc(l.records, func(r codec.Record) bool {
			name, _ := cutName(r.Fields)
			again := seen[string(name)]
			seen[string(name)] = true
			return again
		})
	}
	if len(l.records) >= l.limit {
		l.records = slices.Delete(l.records, l.limit, len(l.records))
		l.bar = new(l.records[l.limit-1])
	}
	l.bytes = 0
	for _, r := range l.records {
		l.bytes += recordOverhead + len(r.Fields)
	}
	return l.records
}

// A sieve keeps from the sorter what cannot be among the top rows, so that a
// short ranking needs next to no sorting, and no spilling.
type sieve struct {
	next intake
	top  int64

	// At least top records are of the worst class or better, once so many came.
	counts []int64
	worst  engine.Class
	within int64

	// leaders also cuts within a class. It is nil if ties are kept, or if the top
	// rows are too many to hold.
	leaders *leaders
	passed  codec.Batch
}

// leadersSize bounds the memory of one worker's leaders.
const leadersSize = workerHeap / 4

func (j *job) newSieve(next intake) *sieve {
	classes := j.rules.Classes()
	s := &sieve{next: next, top: j.config.Top, counts: make([]int64, classes+1), worst: engine.Class(classes)}
	if !j.config.WithTies && s.top <= leadersSize/recordOverhead/4 {
		s.leaders = &leaders{limit: int(s.top)}
	}
	return s
}

func (s *sieve) add(ctx context.Context, batch *codec.Batch) error {
	s.passed.Records = s.passed.Records[:0]
	for i := range batch.Records {
		r := &batch.Records[i]
		if r.Class > s.worst {
			continue
		}
		s.counts[r.Class]++
		for s.within++; s.within-s.counts[s.worst] >= s.top; s.worst-- {
			s.within -= s.counts[s.worst]
		}
		if s.leaders != nil {
			s.leaders.offer(r)
		} else {
			s.passed.Records = append(s.passed.Records, *r)
		}
	}
	if s.leaders != nil && s.leaders.bytes > leadersSize {
		return s.flush(ctx)
	}
	return s.next.add(ctx, &s.passed)
}

func (s *sieve) flush(ctx context.Context) error {
	if s.leaders == nil {
		return nil
	}
	best := s.leaders.best()
	s.leaders = &leaders{limit: s.leaders.limit, bar: s.leaders.bar}
	return s.next.add(ctx, &codec.Batch{Records: best})
}
