package kafka

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// An abortedTxn is an aborted transaction, whose records must be skipped.
type abortedTxn = kmsg.FetchResponseTopicPartitionAbortedTransaction

// Fetched is some batches of one partition. It is valid while it is being handled.
type Fetched struct {
	Range
	batches      []batch
	aborted      []abortedTxn // by first offset
	window       Window
	following    bool
	decompressor *decompressor
	message      Message  // that is being visited
	first        *Witness // of the messages that Each has met
}

// load checks all batches before any is used, so that a fetch can be repeated.
func (f *Fetched) load(data []byte) error {
	for {
		b, whole, err := cutBatch(&data)
		if err != nil || !whole {
			return err
		}
		if b.last() >= f.Next {
			f.batches = append(f.batches, b)
		}
	}
}

// After returns the offset that follows the batches. It comes from their headers,
// since the last records may be markers, or compacted away.
func (f *Fetched) After() int64 { return min(f.End, f.batches[len(f.batches)-1].last()+1) }

// Each visits the committed messages in the range and the window. The value of
// a tombstone is nil. If there is no Witness yet, the first message becomes it.
func (f *Fetched) Each(visit func(*Message) error) error {
	since, until := int64(math.MinInt64), int64(math.MaxInt64)
	if !f.window.Since.IsZero() {
		since = f.window.Since.UnixMilli()
	}
	if !f.window.Until.IsZero() {
		until = f.window.Until.UnixMilli()
	}
	return f.eachCommitted(func(m *Message) error {
		if f.first == nil {
			f.first = witnessOf(m)
			f.Witness = cmp.Or(f.Witness, f.first)
		}
		if m.Time < since || m.Time >= until {
			return nil
		}
		return visit(m)
	})
}

// eachCommitted leaves out a producer's transactional batches from the first offset of
// an aborted transaction up to the marker that ends it, and all markers.
func (f *Fetched) eachCommitted(visit func(*Message) error) (err error) {
	upcoming, aborting := f.aborted, make(map[int64]bool) // by producer
	for i := 0; i < len(f.batches) && f.batches[i].FirstOffset < f.End && err == nil; i++ {
		b := &f.batches[i]
		for ; len(upcoming) > 0 && upcoming[0].FirstOffset <= b.last(); upcoming = upcoming[1:] {
			aborting[upcoming[0].ProducerID] = true
		}
		switch {
		case b.NumRecords == 0:
		case b.Attributes&control != 0:
			err = f.eachIn(b, func(marker *Message) error {
				if len(marker.Key) >= 4 && binary.BigEndian.Uint16(marker.Key[2:]) == 0 { // abort, not commit
					delete(aborting, b.ProducerID)
				}
				return nil
			})
		case b.Attributes&transactional == 0 || !aborting[b.ProducerID]:
			err = f.eachIn(b, func(m *Message) error {
				if m.Offset < f.Next || m.Offset >= f.End {
					return nil
				}
				return visit(m)
			})
		}
	}
	return err
}
