package ingest

import (
	"context"
	"sync"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// A workItem is a chunk, or some small objects, on the way from the source, through a
// worker, to the accounting.
type workItem struct {
	chunk   codec.Chunk
	objects []location.Object

	earlier      []outcome // of the chunks and ends of objects that are decoded
	earlierNotes int       // how many those hold
	outcome

	rows []*sink.Rows // These wait for their turn, if the job has a relay.

	// onHashes, if not nil, gets the hashes of the item's records once it is finished.
	onHashes func([]uint32)
	hashes   []uint32

	turn     <-chan struct{} // closed once the item before it is finished
	finished chan struct{}
}

// isHuge reports whether an item's chunk has grown for a record near the limit.
func (item *workItem) isHuge() bool { return item.chunk.Size() > 768<<10 }

func (item *workItem) nextOutcome() {
	item.earlier, item.earlierNotes = append(item.earlier, item.outcome), item.earlierNotes+len(item.notes)
	item.outcome = outcome{source: item.source}
}

// An outcome is what a part of one input held.
type outcome struct {
	source string
	last   bool // the input ends with it
	goesOn bool // the input is a byte range of a file, so its last block may be incomplete

	partition  *int // nil unless it is messages of a topic
	tombstones int

	// What the worker found.
	records  int // the good ones
	filtered int // of those
	notes    []record.Note
	lacking  []Lack
	fault    error // what ended the decoding early
}

// A queue lends work items, and sends them on in one order.
type queue struct {
	free flow.Pool[workItem]

	// Whoever holds sending may send an item, or take a checkpoint.
	sending   sync.Mutex
	send      func(*workItem) error
	afterSend func(context.Context) error // may be nil
	lastSent  chan struct{}               // closed once the last item is finished
}

func newQueue(size int) *queue {
	q := &queue{free: flow.NewPool[workItem](size), lastSent: make(chan struct{})}
	close(q.lastSent)
	return q
}

// get waits for an item, and keeps only its memory.
func (q *queue) get(ctx context.Context, source string) (*workItem, error) {
	item, err := q.free.Get(ctx)
	if err == nil {
		*item = workItem{chunk: item.chunk, earlier: item.earlier, hashes: item.hashes[:0], outcome: outcome{notes: item.notes, source: source}}
	}
	return item, err
}

// put sends an item and records how far it advances the input, as one step that
// no checkpoint comes between.
func (q *queue) put(ctx context.Context, item *workItem, advance func()) error {
	q.sending.Lock()
	defer q.sending.Unlock()
	item.turn, item.finished = q.lastSent, make(chan struct{})
	q.lastSent = item.finished
	isHuge, turn := item.isHuge(), item.turn
	if err := q.send(item); err != nil {
		return err
	}
	advance()
	if isHuge { // two such chunks keep the workers busy, and more would not fit
		if _, err := flow.Receive(ctx, turn); err != nil {
			return err
		}
	}
	if q.afterSend == nil {
		return nil
	}
	return q.afterSend(ctx)
}

// finish takes back an item that is accounted for.
func (q *queue) finish(item *workItem) {
	if item.onHashes != nil {
		item.onHashes(item.hashes)
	}
	if item.isHuge() {
		item.chunk = codec.Chunk{} // or each would in time be as large as the largest
	}
	close(item.finished)
	q.free.Put(item)
}
