package kafka

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"time"
)

// A topic that is deleted and made anew has the old name, and gives the old offsets to other
// messages. Its id tells it from the old topic. Where there is no id, a message that was read tells them apart.

const startAgain = "start the job again, and empty its --checkpoint folder first if it has one"

var errMadeAnew = dataErrorf("Checkpoint", "the topic was deleted and made anew after the job began, so the job's offsets mean nothing in it: %s", startAgain)

// knownID returns the topic's id, or "" if no id is known.
func (t *Topic) knownID() string {
	if id := t.id.Load(); id != nil {
		return *id
	}
	return ""
}

// expect makes any other id an error from now on. It does nothing with "".
func (t *Topic) expect(id string) error {
	if id != "" && !t.id.CompareAndSwap(nil, &id) && t.knownID() != id {
		return errMadeAnew
	}
	return nil
}

// A Witness stands for the message at one offset. Checkpoints store it.
type Witness struct {
	Offset int64  `json:"offset"`
	CRC    uint32 `json:"crc32"` // It covers the message's time, key and value.
}

func witnessOf(m *Message) *Witness {
	sum := crc32.ChecksumIEEE(binary.BigEndian.AppendUint64(nil, uint64(m.Time)))
	return &Witness{m.Offset, crc32.Update(crc32.Update(sum, crc32.IEEETable, m.Key), crc32.IEEETable, m.Value)}
}

// witnessEvery is how often a reader stops to check its witnesses.
const witnessEvery = 8 * time.Second

// needsWitnesses reports whether messages have been read for which nothing vouches yet.
func (r *reader) needsWitnesses() bool {
	return r.topic.knownID() == "" && slices.ContainsFunc(r.partitions, func(p *partition) bool { return p.nextWitness.Load() != nil })
}

// checkWitnesses reads the witnesses again. A witness that retention or compaction has removed proves nothing.
func (r *reader) checkWitnesses(ctx context.Context) error {
	if !slices.ContainsFunc(r.partitions, func(p *partition) bool { return p.Witness != nil }) {
		return nil
	}
	var stored []Range
	err := r.topic.retry(ctx, func(l *layout) (err error) {
		stored, err = r.topic.committedRanges(ctx, l, time.Time{})
		return err
	})
	if err != nil {
		return err
	}
	var ranges []Range
	witnesses := make(map[int]Witness)
	for _, p := range r.partitions {
		if p.Partition >= len(stored) { // a topic never loses a partition
			return errMadeAnew
		}
		if w, now := p.Witness, stored[p.Partition]; w != nil && now.Next <= w.Offset && w.Offset < now.End {
			ranges, witnesses[p.Partition] = append(ranges, Range{Partition: p.Partition, Next: w.Offset, End: w.Offset + 1}), *w
		}
	}
	err = r.topic.Read(ctx, Reading{From: Snapshot{Ranges: ranges}, Memory: r.Memory, Handle: func(_ context.Context, f *Fetched) error {
		return f.eachCommitted(func(m *Message) error {
			if *witnessOf(m) != witnesses[f.Partition] {
				return errMadeAnew
			}
			return nil
		})
	}})
	for _, p := range r.partitions {
		p.Witness = cmp.Or(p.nextWitness.Swap(nil), p.Witness)
	}
	return err
}
