package pipeline

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// A parcel is a chunk on its way from the source, through a worker, to the
// ledger.
type parcel struct {
	chunk  codec.Chunk
	source string
	last   bool // it marks the end of its input, and has no chunk
	goesOn bool // the input is a stretch of a file, and its last block may be open

	partition  *int // nil unless the chunk is messages of a topic
	tombstones int

	records int
	notes   []codec.Note
	fault   error // what ended the decoding early

	turn    <-chan struct{} // closed once the parcel before it is settled
	settled chan struct{}
}

// A reading is the first phase of a job: from the inputs to the intakes.
type reading struct {
	*job
	workers []*worker
	parcels flow.Pool[parcel]
	ledger  *ledger

	sorted *sorter.Sorter // what the intakes fill, for checkpoints

	// Whoever holds sending may dispatch a parcel or take a checkpoint.
	sending       sync.Mutex
	send          func(*parcel) error
	lastSent      chan struct{}
	clock         *time.Ticker
	checkpointErr error
}

func (j *job) read(ctx context.Context, intakes []intake, sorted *sorter.Sorter) error {
	r := &reading{job: j, sorted: sorted, parcels: flow.NewPool[parcel](2*len(intakes) + 2), lastSent: make(chan struct{})}
	close(r.lastSent)
	for _, intake := range intakes {
		r.workers = append(r.workers, &worker{
			decoder: j.schema.NewDecoder(), intake: intake, counts: make([]int64, j.rules.Classes()+1),
		})
	}
	return j.withRejects(func(rejects io.Writer) error {
		r.ledger = &ledger{job: j, rejects: rejects}
		err := flow.Stages[*parcel]{
			Workers: len(r.workers),
			Produce: func(ctx context.Context, send func(*parcel) error) error {
				r.send = send
				return r.withCheckpoints(ctx, r.readInputs)
			},
			Work:    r.decode,
			Consume: r.settle,
		}.Run(ctx)
		if err != nil {
			r.count()
			return err
		}
		r.ledger.warn()
		return r.collect(ctx)
	})
}

func (r *reading) readInputs(ctx context.Context) error {
	for _, in := range r.inputs[r.bookmark.Input:] {
		err := r.withBytes(ctx, in, func(bytes io.Reader) error { return r.readStream(ctx, in, bytes) })
		if err != nil {
			return err
		}
	}
	return r.readTopics(ctx)
}

// emptyParcel waits for a parcel, and keeps only its memory.
func (r *reading) emptyParcel(ctx context.Context, source string) (*parcel, error) {
	p, err := r.parcels.Get(ctx)
	if err == nil {
		*p = parcel{chunk: p.chunk, notes: p.notes, source: source}
	}
	return p, err
}

func (r *reading) readStream(ctx context.Context, in *input, bytes io.Reader) error {
	reader, err := r.schema.NewReader(ctx, codec.Input{
		Name: in.name, Reader: bytes, ChunkSize: r.budget.chunkSize, Memory: r.budget.codec, From: r.bookmark.Position,
	})
	if err != nil {
		return blame(in.name, err)
	}
	for {
		p, err := r.emptyParcel(ctx, in.name)
		if err != nil {
			return err
		}
		err = reader.Next(&p.chunk)
		last, next := errors.Is(err, io.EOF), bookmark{r.bookmark.Input, reader.Position()}
		if p.last, p.goesOn = last, in.end > 0; last {
			next = bookmark{next.Input + 1, codec.Position{Block: next.Position.Block}}
		} else if err != nil {
			return blame(in.name, err)
		}
		if err := r.dispatch(ctx, p, func() { r.bookmark = next }); err != nil || last {
			return err
		}
	}
}

// dispatch sends a parcel and records the advance that it makes, as one step
// that no checkpoint comes between.
func (r *reading) dispatch(ctx context.Context, p *parcel, advance func()) error {
	r.sending.Lock()
	defer r.sending.Unlock()
	p.turn, p.settled = r.lastSent, make(chan struct{})
	r.lastSent = p.settled
	if err := r.send(p); err != nil {
		return err
	}
	if advance(); r.keeper != nil && r.sorted.SpillDue() {
		return r.checkpoint(ctx)
	}
	return nil
}
