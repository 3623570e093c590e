package pipeline

import (
	"context"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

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
	records, counts := batch.Records, w.counts
	for i := range records {
		counts[records[i].Class]++
	}
	w.hasBoard = w.hasBoard || batch.HasBoard
	p.records += len(records)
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
