package location

import (
	"cmp"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// A Snapshot is what is left to read of a topic. Checkpoints store it.
type Snapshot struct {
	Ranges []kafka.Range `json:"ranges"` // in the order of their partitions
	Window kafka.Window  `json:"window"`
	// TopicID is "" if the brokers, or the release that took the snapshot, had none.
	TopicID string `json:"topic_id,omitempty"`
}

// Clone returns a copy that Advance does not change.
func (s Snapshot) Clone() Snapshot {
	s.Ranges = slices.Clone(s.Ranges)
	return s
}

// Offsets returns how many are left.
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
	return slices.BinarySearchFunc(s.Ranges, partition, func(r kafka.Range, p int) int { return cmp.Compare(r.Partition, p) })
}

// Advance notes that some messages have been read up to an offset.
func (s *Snapshot) Advance(read *Messages, next int64) {
	at, found := s.find(read.Partition)
	if !found { // it was added while the topic was followed
		s.Ranges = slices.Insert(s.Ranges, at, kafka.Range{Partition: read.Partition})
	}
	s.Ranges[at].Next, s.Ranges[at].Epoch = next, cmp.Or(read.Epoch, s.Ranges[at].Epoch)
	if read.Witness != nil {
		s.Ranges[at].Witness = read.Witness()
	}
}

// Cut divides a snapshot into ranges of one partition and at most size offsets.
func (s Snapshot) Cut(size int64) (ranges []Snapshot) {
	for _, r := range s.Ranges {
		for end := r.End; r.Next < end; r.Next = r.End {
			r.End = min(r.Next+size, end)
			ranges = append(ranges, Snapshot{[]kafka.Range{r}, s.Window, s.TopicID})
		}
	}
	return ranges
}
