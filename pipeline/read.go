package pipeline

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

// A parcel is a chunk on its way from the source, through a worker, to the
// ledger.
type parcel struct {
	chunk  codec.Chunk
	source string
	last   bool // it marks the end of its input, and has no chunk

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

	// These belong to the source stage, whose fetchers share them under sending.
	sending  sync.Mutex
	send     func(*parcel) error
	lastSent chan struct{}
	position codec.Position
}

func (j *job) read(ctx context.Context, intakes []intake) error {
	r := &reading{job: j, parcels: flow.NewPool[parcel](2*len(intakes) + 2), lastSent: make(chan struct{})}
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
			Produce: r.readInputs,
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

func (r *reading) readInputs(ctx context.Context, send func(*parcel) error) error {
	r.send = send
	for _, in := range r.inputs {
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
		Name: in.name, Reader: bytes, ChunkSize: r.budget.chunkSize, Memory: r.budget.codec, From: r.position,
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
		p.last, r.position = errors.Is(err, io.EOF), reader.Position()
		if p.last {
			r.position = codec.Position{Block: r.position.Block}
			return r.dispatch(p)
		}
		if err != nil {
			return blame(in.name, err)
		}
		if err := r.dispatch(p); err != nil {
			return err
		}
	}
}

func (r *reading) dispatch(p *parcel) error {
	p.turn, p.settled = r.lastSent, make(chan struct{})
	r.lastSent = p.settled
	return r.send(p)
}

// A worker decodes and scores chunks.
type worker struct {
	decoder  *codec.Decoder
	intake   intake
	counts   []int64 // by class
	hasBoard bool
}

// maxNotes bounds the memory of a chunk that is nothing but bad records.
const maxNotes = 512

func (r *reading) decode(ctx context.Context, number int, p *parcel) error {
	if p.last {
		return nil
	}
	w := r.workers[number]
	var takeErr error
	err := w.decoder.Decode(&p.chunk, func(batch *codec.Batch) error {
		takeErr = r.take(ctx, w, p, batch)
		return takeErr
	})
	if err != nil && takeErr == nil {
		p.fault = blame(p.source, err)
	}
	return takeErr
}

func (r *reading) take(ctx context.Context, w *worker, p *parcel, batch *codec.Batch) error {
	for i := range batch.Records {
		w.counts[batch.Records[i].Class]++
	}
	w.hasBoard = w.hasBoard || batch.HasBoard
	p.records += len(batch.Records)
	if p.notes = append(p.notes, batch.Notes...); len(p.notes) >= maxNotes {
		// In this parcel's turn the ledger is idle, waiting for it.
		if _, err := flow.Receive(ctx, p.turn); err != nil {
			return err
		}
		if err := r.ledger.enterNotes(p); err != nil {
			return err
		}
	}
	return w.intake.add(ctx, batch)
}

func (r *reading) settle(_ context.Context, p *parcel) error {
	if err := r.ledger.enter(p); err != nil {
		return err
	}
	close(p.settled)
	r.parcels.Put(p)
	return nil
}

// collect takes over what the workers hold. They must be idle.
func (r *reading) collect(ctx context.Context) error {
	r.count()
	for _, w := range r.workers {
		if err := w.intake.flush(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) count() {
	for _, w := range r.workers {
		for class, count := range w.counts {
			if count > 0 {
				r.tally.Categories[r.rules.Category(engine.Class(class))] += count
			}
		}
		clear(w.counts)
		r.tally.HasBoard = r.tally.HasBoard || w.hasBoard
	}
}
