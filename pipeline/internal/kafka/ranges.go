package kafka

import (
	"cmp"
	"slices"
	"time"
)

// A Range is the offsets of one partition that are still to be read. Checkpoints
// store it.
type Range struct {
	Partition int   `json:"partition"`
	Start     int64 `json:"start,omitempty"` // where Next began
	Next      int64 `json:"next"`
	End       int64 `json:"end"`
	// Epoch, if not nil, is the epoch of a leader whose log reached End.
	Epoch *int32 `json:"epoch,omitempty"`
	// Witness, if not nil, is a message that has been read.
	Witness *Witness `json:"witness,omitempty"`
}

// A Window bounds records by their timestamps, from Since to just before Until.
// A zero time is no bound.
type Window struct {
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

// A Snapshot is what is left to read of a topic. Checkpoints store it.
type Snapshot struct {
	Ranges []Range `json:"ranges"` // in the order of their partitions
	Window Window  `json:"window"`
	// TopicID is "" if the brokers, or the release that took the snapshot, had none.
	TopicID string `json:"topic_id,omitempty"`
}

// Clone returns a copy that Advance does not change.
func (s Snapshot) Clone() Snapshot {
	s.Ranges = slices.Clone(s.Ranges)
	return s
}

// Offsets returns how many offsets are left.
func (s Snapshot) Offsets() (left int64) {
	for _, r := range s.Ranges {
		left += max(0, r.End-r.Next)
	}
	return left
}

// Covers reports whether an offset was to be read when the snapshot was taken.
func (s Snapshot) Covers(partition int, offset int64) bool {
	at, found := s.find(partition)
	return found && offset >= s.Ranges[at].Start && offset < s.Ranges[at].End
}

func (s Snapshot) find(partition int) (at int, found bool) {
	return slices.BinarySearchFunc(s.Ranges, partition, func(r Range, p int) int { return cmp.Compare(r.Partition, p) })
}

// Advance notes that some messages have been read up to an offset.
func (s *Snapshot) Advance(read *Fetched, next int64) {
	at, found := s.find(read.Partition)
	if !found { // it was added while the topic was followed
		s.Ranges = slices.Insert(s.Ranges, at, Range{Partition: read.Partition})
	}
	r := &s.Ranges[at]
	r.Next, r.Witness = next, read.Witness
	if read.following { // A batch job keeps the epoch under which its end was fixed.
		r.Epoch = cmp.Or(read.Epoch, r.Epoch)
	}
}

// Cut divides a snapshot into ranges of one partition and at most size offsets.
func (s Snapshot) Cut(size int64) (ranges []Snapshot) {
	for _, r := range s.Ranges {
		for end := r.End; r.Next < end; r.Next = r.End {
			r.End = min(r.Next+size, end)
			ranges = append(ranges, Snapshot{[]Range{r}, s.Window, s.TopicID})
		}
	}
	return ranges
}
